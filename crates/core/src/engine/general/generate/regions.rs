//! Draws a jigsaw's regions.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::beside;
use crate::model::{Shape, Symmetry};
use crate::pace::{Cancelled, Pace};

/// Trades to try for each cell. More would only undo earlier ones.
const TRADES_PER_CELL: usize = 8;

/// Lets two regions trade their cells of one digit, again and again. Each stays connected, and
/// still holds every digit of `grid`.
pub fn traded(
    shape: &Shape,
    grid: &[u8],
    random: &mut ChaCha8Rng,
    pace: &dyn Pace,
) -> Result<Shape, Cancelled> {
    let size = shape.size();
    let beside: Vec<_> = (0..grid.len()).map(|cell| beside(shape, cell)).collect();
    let mut regions = shape.regions().expect("trading starts from boxes").to_vec();
    for _ in 0..TRADES_PER_CELL {
        pace.pause()?;
        for _ in 0..grid.len() {
            let cell = random.random_range(0..grid.len());
            let own = regions[cell];
            let other = regions[*beside[cell].choose(random).expect("a cell has neighbours")];
            if own == other {
                continue;
            }
            let is_twin = |&twin: &usize| regions[twin] == other && grid[twin] == grid[cell];
            let twin = (0..grid.len()).find(is_twin).expect("a region has every digit");
            regions.swap(cell, twin);
            if [twin, cell].iter().any(|&start| reach(start, &regions, &beside) < size) {
                regions.swap(cell, twin);
            }
        }
    }
    Ok(Shape::with_regions(size, &regions).expect("trades keep the regions' sizes"))
}

/// Makes a few trades, each with its image under the symmetry. Those seldom keep one grid valid, so
/// the regions need a new one, and may have none.
pub fn traded_symmetrically(
    shape: &Shape,
    symmetry: Symmetry,
    random: &mut ChaCha8Rng,
    pace: &dyn Pace,
) -> Result<Shape, Cancelled> {
    let (size, count) = (shape.size(), shape.cell_count());
    let beside: Vec<_> = (0..count).map(|cell| beside(shape, cell)).collect();
    let twin = |cell| symmetry.twin_at(size, cell);
    let mut regions = shape.regions().expect("trading starts from boxes").to_vec();
    let mut trades = 0;
    for _ in 0..count {
        pace.pause()?;
        let cell = random.random_range(0..count);
        let neighbour = *beside[cell].choose(random).expect("a cell has neighbours");
        let (own, other) = (regions[cell], regions[neighbour]);
        let borders_own = |&it: &usize| {
            regions[it] == other && beside[it].iter().any(|&next| regions[next] == own)
        };
        let Some(given) = (0..count).filter(|_| own != other).filter(borders_own).choose(random)
        else {
            continue;
        };
        let mut next = regions.clone();
        next.swap(cell, given);
        (next[twin(cell)], next[twin(given)]) = (regions[twin(given)], regions[twin(cell)]);
        let is_whole = |start| reach(start, &next, &beside) == size;
        let has_image = |start: usize| {
            (0..count).all(|it| (next[it] == next[start]) == (next[twin(it)] == next[twin(start)]))
        };
        let keeps_sizes =
            |&start: &usize| next.iter().filter(|&&it| it == next[start]).count() == size;
        let changed = [cell, given, twin(cell), twin(given)];
        if changed.iter().all(keeps_sizes)
            && changed.into_iter().all(|it| is_whole(it) && has_image(it))
        {
            (regions, trades) = (next, trades + 1);
        }
        if trades == size / 3 {
            break;
        }
    }
    Ok(Shape::with_regions(size, &regions).expect("trades keep the regions' sizes"))
}

/// Whether at least half of the regions are not among the boxes.
pub fn is_irregular(shape: &Shape, boxes: &Shape) -> bool {
    let regions = |shape: &Shape| {
        shape.units().split_off(2 * shape.size()).into_iter().map(|(_, cells)| cells)
    };
    let boxes: Vec<_> = regions(boxes).collect();
    let changed = regions(shape).filter(|region| !boxes.contains(region)).count();
    shape.box_size().is_none() && 2 * changed >= shape.size()
}

/// How many cells of its region can be reached from `start`.
fn reach(start: usize, regions: &[u8], beside: &[Vec<usize>]) -> usize {
    let (mut reached, mut done) = (vec![start], 0);
    while let Some(&cell) = reached.get(done) {
        done += 1;
        for &next in &beside[cell] {
            if regions[next] == regions[start] && !reached.contains(&next) {
                reached.push(next);
            }
        }
    }
    done
}
