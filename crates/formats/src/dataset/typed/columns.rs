//! Gives the values of a row their roles.

use crate::Fault;
use crate::decode::columns::{Column, Names, choose, numbered};
use crate::decode::value::{as_solution, find_board, is_empty};
use crate::decode::{DecodeOptions, DetectedFormat, Layout, ValueKind, faults};
use crate::rows::{FieldName, Rows, Written};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    Puzzle,
    Solution,
    Column(usize),
}

pub struct Columns {
    slots: Vec<Slot>,
    puzzle: usize,
    solution: Option<usize>,
    prediction: Option<usize>,
}

impl Columns {
    pub fn new(
        names: &[String],
        sample: &[Vec<String>],
        options: &DecodeOptions,
        detected: &mut DetectedFormat,
    ) -> Result<Self, Fault> {
        let mut taken = Names::default();
        let name = |(index, name): (usize, &String)| {
            taken.claim(&if name.is_empty() { numbered(index) } else { name.clone() }, index)
        };
        let names: Vec<_> = names.iter().enumerate().map(name).collect();
        let column = |position: usize| Column {
            name: &names[position],
            position,
            kinds: sample.iter().map(|row| ValueKind::of(&row[position])).collect(),
        };
        let columns: Vec<_> = (0..names.len()).map(column).collect();
        let roles = choose(&columns, options)?.ok_or_else(|| faults::no_puzzles("the file"))?;
        let mut slots = Vec::new();
        for (index, column) in columns.iter().enumerate() {
            slots.push(if index == roles.puzzle {
                Slot::Puzzle
            } else if Some(index) == roles.solution {
                Slot::Solution
            } else {
                if Some(index) != roles.prediction {
                    column.kinds.iter().for_each(|&kind| detected.note_unread(column.name, kind));
                }
                detected.columns.push(column.name.to_owned());
                Slot::Column(detected.columns.len() - 1)
            });
        }
        detected.layout = Some(if names.len() == 1 { Layout::List } else { Layout::Table });
        detected.puzzle_column = Some(names[roles.puzzle].clone());
        detected.solution_column = roles.solution.map(|index| names[index].clone());
        detected.prediction_column = roles.prediction.map(|index| names[index].clone());
        Ok(Self {
            slots,
            puzzle: roles.puzzle,
            solution: roles.solution,
            prediction: roles.prediction,
        })
    }

    pub fn slots(&self) -> &[Slot] {
        &self.slots
    }

    pub fn push(
        &mut self,
        line: u64,
        values: &[&str],
        rows: &mut Rows,
        options: &DecodeOptions,
        _: &mut DetectedFormat,
    ) {
        if values.iter().map(|value| value.len()).sum::<usize>() > options.max_record_bytes {
            return rows.push(line, Err(faults::record_too_long(options.max_record_bytes)));
        }
        let (puzzle, solution) = (values[self.puzzle], self.solution.map_or("", |it| values[it]));
        let is_plain = match (puzzle.as_bytes().as_array(), solution.as_bytes().as_array()) {
            (Some(puzzle), cells) if cells.is_some() || solution.is_empty() => {
                rows.push_text(line, puzzle, cells)
            }
            _ => false,
        };
        if !is_plain {
            let board = match is_empty(puzzle) {
                true => Err(faults::missing_puzzle("the puzzle's field is empty")),
                false => find_board(puzzle, "puzzle", false).board,
            };
            rows.push(line, board);
            if !is_empty(solution) {
                rows.set_solution(as_solution(
                    find_board(solution, "solution", false).board,
                    solution,
                ));
            }
        }
        if options.keep_input || !is_plain {
            rows.set_written(Written::Puzzle, puzzle);
            rows.set_written(Written::Solution, solution);
        }
        if let Some(prediction) = self.prediction {
            rows.set_written(Written::Prediction, values[prediction]);
        }
        for (slot, value) in self.slots.iter().zip(values) {
            if let Slot::Column(column) = *slot {
                rows.push_field(FieldName::Column(column), value);
            }
        }
    }
}
