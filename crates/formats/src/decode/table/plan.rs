//! What each column of a table is for.

use std::collections::HashSet;

use super::header::{Heading, used_width};
use super::split::Separator;
use super::spread::Spread;
use super::survey::{Survey, commonest};
use crate::decode::columns::{Column, Names, Roles, choose, numbered};
use crate::decode::detected::Layout;
use crate::decode::sink::Sink;
use crate::decode::value::{ValueKind, is_comment};
use crate::fault::Fault;

/// Any further fields pass through without a column.
const MOST_COLUMNS: usize = 1024;

/// The columns are judged on no more values than this.
const MOST_VALUES: usize = 64 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    Puzzle,
    Solution,
    /// Passes through, as this column of the answer.
    Column(usize),
    /// Has no name and seemed empty, as after a trailing separator.
    Unused,
}

pub struct Plan {
    pub separator: Separator,
    pub spread: Spread,
    pub slots: Vec<Slot>,
    pub roles: Roles,
    /// How many fields most rows have.
    pub usual_width: usize,
    /// The columns that held boards at the start, whether or not they were chosen.
    pub board_columns: Vec<usize>,
    /// Whether a full grid in any other field is taken as the row's solution.
    pub seeks_solution: bool,
    pub header_line: Option<u64>,
    /// Records that start on an earlier line are no rows.
    pub first_row_line: u64,
    /// The gist of each line above the first row, since joined files repeat them.
    pub headings: HashSet<String>,
    /// The name of each slot.
    pub titles: Vec<String>,
    pub names: Names,
}

impl Plan {
    /// `None` if nothing resembles a puzzle.
    pub fn new(survey: &Survey, sink: &mut Sink) -> Result<Option<Self>, Fault> {
        let heading = Heading::of(survey, sink.options);
        let width = width_of(survey, &heading);
        let rows: Vec<_> = survey.rows().take(MOST_VALUES / width).collect();
        let has_long_line = survey
            .records
            .iter()
            .any(|record| record.line.is_too_long && !record.line.text.contains('\0'));
        if rows.is_empty() && !has_long_line {
            return Ok(None);
        }
        let title = |index: usize| {
            let header = heading.header?;
            let title = header.values.get(index)?.trim();
            let is_marked = index == 0 && title != "#" && is_comment(&header.line.text);
            let title =
                if is_marked { title.trim_start_matches(['#', '/', '!', ' ']) } else { title };
            let is_gathered = survey.spread.position(index + 1) > survey.spread.position(index) + 1;
            let title =
                if is_gathered { title.split([',', ';', '\t', ' ']).next()? } else { title };
            Some(title).filter(|title| !title.is_empty())
        };
        let mut names = Names::default();
        let name = |index| {
            let position = survey.spread.position(index);
            names.claim(&title(index).map_or_else(|| numbered(position), str::to_owned), position)
        };
        let titles: Vec<_> = (0..width).map(name).collect();
        let column = |index: usize| Column {
            name: &titles[index],
            position: survey.spread.position(index),
            kinds: rows
                .iter()
                .map(|row| *row.looks.get(index).unwrap_or(&ValueKind::Empty))
                .collect(),
        };
        let columns: Vec<_> = (0..width).map(column).collect();
        let roles = choose(&columns, sink.options)?.unwrap_or(Roles {
            puzzle: 0,
            solution: None,
            prediction: None,
        });

        let reading = &mut *sink.reading;
        let is_blank = |index: usize| {
            rows.iter().all(|row| row.values.get(index).is_none_or(|value| value.is_empty()))
        };
        let slot = |index| match index {
            _ if index == roles.puzzle => Slot::Puzzle,
            _ if Some(index) == roles.solution => Slot::Solution,
            _ if title(index).is_none() && is_blank(index) => Slot::Unused,
            _ => {
                reading.columns.push(titles[index].clone());
                Slot::Column(reading.columns.len() - 1)
            }
        };
        let slots = (0..width).map(slot).collect();
        let is_list = width == 1 && survey.spread.is_empty();
        let separator = if is_list { Separator::None } else { survey.separator };
        reading.layout = Some(if width == 1 { Layout::List } else { Layout::Table });
        reading.separator = separator.symbol();
        reading.header_line = heading.header.map(|header| header.line.number);
        reading.puzzle_column = Some(titles[roles.puzzle].clone());
        reading.solution_column = roles.solution.map(|index| titles[index].clone());
        reading.prediction_column = roles.prediction.map(|index| titles[index].clone());

        let holds_boards = |&index: &usize| {
            columns[index].kinds.iter().filter(|it| it.is_board()).count() * 2 > rows.len()
        };
        let board_columns = (0..width).filter(holds_boards).collect();
        Ok(Some(Self {
            separator,
            spread: survey.spread.clone(),
            slots,
            roles,
            usual_width: commonest(rows.iter().map(|row| row.values.len())).unwrap_or(width),
            board_columns,
            seeks_solution: roles.solution.is_none() && sink.options.seeks_solution(),
            header_line: reading.header_line,
            first_row_line: heading.records.last().map_or(0, |record| record.line.number + 1),
            headings: heading.gists(),
            titles,
            names,
        }))
    }
}

fn width_of(survey: &Survey, heading: &Heading) -> usize {
    let rows = || survey.rows().filter(|row| row.looks.len() == row.values.len());
    let widest = rows().map(|row| row.values.len()).max().unwrap_or(1);
    let last_board = commonest(
        rows().filter_map(|row| row.looks.iter().rposition(|look| look.is_meant_as_board())),
    );
    let boards_end = last_board.map_or(1, |index| index + 1);
    let width = match (heading.header, survey.separator) {
        (Some(header), Separator::Spaces) => used_width(header).max(boards_end),
        (Some(header), _) => header.values.len().max(boards_end),
        // Words after the boards are one note, unless they are figures in columns.
        (None, Separator::Spaces) => {
            let is_regular = rows().all(|row| {
                row.values.len() == widest
                    && row
                        .looks
                        .iter()
                        .skip(boards_end)
                        .filter(|it| **it == ValueKind::Other)
                        .count()
                        < 2
            });
            if is_regular { widest } else { widest.min(boards_end + 1) }
        }
        (None, _) => widest,
    };
    width.clamp(1, MOST_COLUMNS)
}
