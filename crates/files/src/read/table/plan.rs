//! Settles a file's plan, by reading its start on trial and weighing what that finds.
//!
//! A trial runs the file's real reader, whose sink only notes the boards. The rules of sudoku then
//! say which size explains most of them, which boxes they keep, and whether the full grids and maps
//! among them belong to their neighbours. The plan is kept as a `DetectedFormat`.

use ninefold_core::unstable::{AnyBoard, Code, Notation};
use ninefold_core::{Grid, Terms};

use super::value::{lost_clues, region_map};
use super::{BITE, Sink};
use crate::read::detected::Maps;
use crate::read::{Fault, faults};

/// The others are tried only if the file has no boards of these sizes.
const COMMON_SIZES: [usize; 6] = [4, 6, 8, 12, 16, 25];
/// One slip of the finger repeats a digit in a box or two.
const FEWEST_REPEATS_OF_OTHER_BOXES: usize = 3;

/// What a trial has found.
#[derive(Default)]
pub struct Evidence {
    pub puzzles: Vec<AnyBoard>,
    /// The boards that nothing declares to be puzzles, in their order.
    pub undeclared: Vec<Grid>,
    pub solutions: Vec<Grid>,
    /// How many puzzles can't be read, and whether one of those still has the size's shape.
    pub damaged: usize,
    pub has_shaped: bool,
    has_regions: bool,
    /// Whether rules stand beside the boards, which then need no clues.
    has_rules: bool,
}

pub struct Trial<Reader> {
    /// As it was before it read anything.
    pub reader: Reader,
    pub sink: Sink,
}

/// What reads a sample into a sink, and gives the reader for the whole file.
pub type Attempt<'a, Reader> = &'a dyn Fn(&mut Sink) -> Result<Reader, Fault>;
pub type Tried<Reader> = Result<Trial<Reader>, Fault>;

pub fn trial<Reader>(mut sink: Sink, read: Attempt<Reader>) -> Tried<Reader> {
    Ok(Trial { reader: read(&mut sink)?, sink })
}

/// The trial of a file's very first lines: at the usual size, or at a larger one if only that finds
/// puzzles. So many lawful cells are no chance, as those of a smaller board may be.
pub fn first_trial<Reader>(sink: &Sink, read: Attempt<Reader>) -> Tried<Reader> {
    let usual = trial(sink.on_trial(sink.notation, BITE), read);
    if sink.options.stated_notation().is_some()
        || usual.as_ref().is_ok_and(|it| it.lawful_puzzles() > 0)
    {
        return usual;
    }
    let larger = COMMON_SIZES.into_iter().filter(|&size| size > 9);
    let mut trials =
        larger.flat_map(|it| trial(sink.on_trial(Notation::new(it, None), BITE), read));
    trials.find(|it| it.lawful_puzzles() > 0 && it.sink.evidence.damaged == 0).map_or(usual, Ok)
}

/// The trial at the size that the caller gave, or else at the one that explains most of the
/// sample, which has so many `bytes`.
pub fn best_trial<Reader>(sink: &Sink, bytes: usize, read: Attempt<Reader>) -> Tried<Reader> {
    let at_size = |size, bytes| trial(sink.on_trial(Notation::new(size, None), bytes), read);
    let mut usual = trial(sink.on_trial(sink.notation, BITE), read);
    let is_convincing = match &usual {
        Ok(trial) => trial.lawful_puzzles() * 2 > trial.sink.evidence.damaged,
        Err(fault) => fault.choices.is_some(),
    };
    if is_convincing || sink.options.stated_notation().is_some() {
        return usual;
    }
    let (mut most, mut sizes) = (usual.as_ref().map_or(0, Trial::weight), vec![9]);
    let rare = Notation::SIZES.filter(|size| *size != 9 && !COMMON_SIZES.contains(size));
    for (index, size) in COMMON_SIZES.into_iter().chain(rare).enumerate() {
        if index == COMMON_SIZES.len() && most > 1 {
            break;
        } else if size * (size - 1) > bytes {
            continue;
        }
        let found_none = usual.as_ref().is_err_and(|it| it.code == Code::NoPuzzles);
        // Room for a few boards, even with a line for each cell.
        match at_size(size, (8 << 10) + 96 * size * size) {
            Ok(trial) if trial.weight() > most => (most, sizes) = (trial.weight(), vec![size]),
            Ok(trial) if trial.weight() == most && trial.lawful_puzzles() > 0 => sizes.push(size),
            Err(fault) if fault.choices.is_some() => usual = Err(fault),
            Err(fault) if found_none && fault.code != Code::NoPuzzles => usual = Err(fault),
            _ => {}
        }
    }
    match sizes[..] {
        [9, ..] => usual,
        [size] => at_size(size, BITE),
        _ => Err(faults::two_plans("size", sizes.iter().map(usize::to_string).collect())),
    }
}

impl Evidence {
    pub fn add(&mut self, puzzle: AnyBoard, terms: &Terms) {
        self.has_regions |= terms.has_regions();
        self.has_rules |= terms.can_replace_board();
        self.puzzles.push(puzzle);
    }

    pub fn boards(&self) -> usize {
        self.puzzles.len() + self.solutions.len()
    }

    /// Whether the full grids are solutions: half the puzzles have one after them, and that is a
    /// habit, or the one grid keeps most of its puzzle's clues.
    fn solutions_follow(&self) -> bool {
        let boards: Vec<_> = self.undeclared.iter().filter(|it| region_map(it).is_none()).collect();
        let pairs = boards.windows(2).filter(|it| !it[0].is_complete() && it[1].is_complete());
        let is_near =
            |it: &[&Grid]| lost_clues(it[0].digits(), it[1].digits()) * 3 <= it[0].clue_count();
        pairs.clone().count() * 2 >= boards.iter().filter(|it| !it.is_complete()).count()
            && (pairs.clone().count() > 1 || pairs.clone().any(is_near))
    }

    fn maps(&self) -> Option<Maps> {
        let are_maps: Vec<_> = self.undeclared.iter().map(|it| region_map(it).is_some()).collect();
        let is_mixed = are_maps.contains(&true) && are_maps.contains(&false);
        is_mixed.then(|| if are_maps[0] { Maps::Before } else { Maps::After })
    }

    /// The boxes that the boards keep, if they break the usual ones.
    fn boxes(&self, size: usize) -> Result<Option<[usize; 2]>, Fault> {
        let cells = self.puzzles.iter().filter(|it| matches!(it, AnyBoard::Cells(_)));
        let mut grids: Vec<_> = cells.map(AnyBoard::clues).chain(self.solutions.clone()).collect();
        grids.retain(|grid| grid.size() == size && grid.repeats_in_lines() == 0);
        let repeats = |&[rows, columns]: &[usize; 2]| -> usize {
            let box_of = |row, column| row / rows * rows + column / columns;
            grids.iter().map(|grid| grid.repeats(box_of)).sum()
        };
        let shapes = (2..size).filter(|&rows| size.is_multiple_of(rows)).map(|it| [it, size / it]);
        let usual = shapes.clone().rfind(|[rows, columns]| rows <= columns);
        let broken = usual.as_ref().map_or(0, repeats);
        if broken < FEWEST_REPEATS_OF_OTHER_BOXES.max(grids.len() / 2) {
            return Ok(None);
        }
        let kept: Vec<_> = shapes.filter(|shape| repeats(shape) * 8 < broken).collect();
        let values = kept.iter().map(|[rows, columns]| format!("{rows}x{columns}")).collect();
        if kept.len() > 1 {
            Err(faults::two_plans("box", values))
        } else {
            Ok(kept.first().copied())
        }
    }
}

impl<Reader> Trial<Reader> {
    /// Those that have the trial's size or their own, and break no more rules than a slip does.
    /// Sixteen lines of 4×4 boards are also a 16×16 one, but a lawless one.
    pub fn lawful_puzzles(&self) -> usize {
        let (size, evidence) = (self.sink.notation.size(), &self.sink.evidence);
        let is_lawful = |board: &&AnyBoard| {
            let (clues, is_marks) = (board.clues(), matches!(board, AnyBoard::Marks(_)));
            let is_puzzle = clues.clue_count() > 0 || evidence.has_rules || is_marks;
            matches!(board, AnyBoard::Described(_))
                || clues.size() == size && is_puzzle && clues.repeats_in_lines() <= size / 2
        };
        evidence.puzzles.iter().filter(is_lawful).count()
    }

    /// How many cells it explains. A damaged board is the faintest of hints.
    fn weight(&self) -> usize {
        self.lawful_puzzles() * self.sink.notation.cell_count()
            + usize::from(self.sink.evidence.has_shaped)
    }

    /// Makes it the file's plan.
    pub fn adopt(self, sink: &mut Sink) -> Result<Reader, Fault> {
        let Sink { mut detected, evidence, notation, .. } = self.sink;
        detected.maps = evidence.maps();
        detected.solutions_follow = sink.options.seeks_solution() && evidence.solutions_follow();
        if detected.maps.is_none() && !evidence.has_regions {
            detected.boxes = evidence.boxes(notation.size())?;
        }
        // The reader will come to these again.
        detected.lines_skipped = sink.detected.lines_skipped;
        detected.members_skipped = std::mem::take(&mut sink.detected.members_skipped);
        detected.warnings = std::mem::take(&mut sink.detected.warnings);
        (sink.notation, sink.detected, sink.terms.is_current) = (notation, detected, false);
        Ok(self.reader)
    }
}
