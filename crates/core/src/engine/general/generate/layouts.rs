//! Draws regions or cages around a full grid.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use crate::model::{Digits, Rule, Shape};
use crate::pace::{Cancelled, Pace};

/// Trades to try for each cell. More would only undo earlier ones.
const TRADES_PER_CELL: usize = 8;

/// The sizes that cages grow to, mostly small, as in printed killers.
const CAGE_SIZES: [usize; 8] = [2, 2, 2, 3, 3, 3, 4, 5];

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

/// Connected cages that cover the grid, in reading order.
pub fn cages(shape: &Shape, grid: &[u8], random: &mut ChaCha8Rng) -> Vec<Rule> {
    let mut starts: Vec<_> = (0..grid.len()).collect();
    starts.shuffle(random);
    let mut cages: Vec<Vec<usize>> = Vec::new();
    let mut cage_of = vec![None; grid.len()];
    let digits = |cage: &[usize]| cage.iter().map(|&cell| grid[cell]).collect::<Digits>();
    for start in starts {
        if cage_of[start].is_some() {
            continue;
        }
        let mut cage = vec![start];
        let wanted = CAGE_SIZES[random.random_range(0..CAGE_SIZES.len())];
        while cage.len() < wanted.min(shape.size() - 1) {
            let fits =
                |&cell: &usize| cage_of[cell].is_none() && !digits(&cage).contains(grid[cell]);
            let free: Vec<_> =
                cage.iter().flat_map(|&cell| beside(shape, cell)).filter(fits).collect();
            let Some(&next) = free.choose(random) else { break };
            cage.push(next);
        }
        // A cell alone would be a clue, so it joins a neighbour if it can.
        let neighbours = beside(shape, start).into_iter().filter_map(|cell| cage_of[cell]);
        let hosts = neighbours.filter(|&host: &usize| !digits(&cages[host]).contains(grid[start]));
        let host = hosts.min_by_key(|&host| cages[host].len()).filter(|_| cage.len() == 1);
        let number = host.unwrap_or_else(|| {
            cages.push(Vec::new());
            cages.len() - 1
        });
        cage.iter().for_each(|&cell| cage_of[cell] = Some(number));
        cages[number].extend(cage);
    }
    cages.iter_mut().for_each(|cage| cage.sort_unstable());
    cages.sort_unstable();
    let rule = |cage: &Vec<usize>| Rule::Cage {
        cells: cage.iter().map(|&cell| shape.cell(cell)).collect(),
        value: Some(cage.iter().map(|&cell| u32::from(grid[cell])).sum()),
    };
    cages.iter().map(rule).collect()
}

fn beside(shape: &Shape, cell: usize) -> Vec<usize> {
    let steps = [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter();
    let cells = steps.filter_map(|(down, right)| shape.step(shape.cell(cell), down, right));
    cells.map(|cell| shape.index(cell)).collect()
}
