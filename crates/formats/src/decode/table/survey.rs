//! Tries each separator on a file's first lines, and keeps the one that lays most boards bare.

use std::collections::BTreeMap;

use super::join::Joiner;
use super::split::{Separator, split};
use super::spread::Spread;
use crate::decode::DecodeOptions;
use crate::decode::lines::Line;
use crate::decode::value::{ValueKind, is_comment};

/// This many regular rows in a row settle the layout. Boards over many columns take more.
const CLEAR_ROWS: usize = 3;
const CLEAR_SPREAD_ROWS: usize = 12;

/// The first lines, as one separator splits them.
pub struct Survey {
    pub(super) separator: Separator,
    pub(super) spread: Spread,
    pub records: Vec<Record>,
}

pub struct Record {
    pub line: Line<'static>,
    pub(super) values: Vec<String>,
    pub(super) looks: Vec<ValueKind>,
}

impl Record {
    /// Whether it is a row for certain, good or bad.
    pub fn is_row(&self) -> bool {
        self.looks.iter().any(|look| look.is_meant_as_board())
    }
}

impl Survey {
    pub fn of(lines: &[Line], options: &DecodeOptions) -> Self {
        let survey = |separator| Self::with(separator, lines, options);
        if let Some(separator) = lines.first().and_then(|line| declared_separator(&line.text)) {
            return survey(separator);
        }
        let occurs = |separator: &Separator| {
            separator.symbol().is_none_or(|it| lines.iter().any(|line| line.text.contains(it)))
        };
        let mut best: Option<Self> = None;
        for separator in Separator::ALL.into_iter().filter(occurs) {
            // One field holds at most one board.
            if separator == Separator::None
                && best.as_ref().is_some_and(Self::has_board_in_every_row)
            {
                break;
            }
            let next = survey(separator);
            if best.as_ref().is_none_or(|best| next.score() > best.score()) {
                best = Some(next);
            }
        }
        best.unwrap_or_else(|| survey(Separator::None))
    }

    pub(super) fn with(separator: Separator, lines: &[Line], options: &DecodeOptions) -> Self {
        let mut joiner = Joiner::new(separator, options.max_record_bytes);
        let mut joined = Vec::with_capacity(lines.len());
        let mut keep = |line: Line| {
            let mut fields = Vec::new();
            if !line.is_too_long {
                split(&line.text, separator, &mut fields);
            }
            joined.push((line.into_owned(), fields));
        };
        lines.iter().for_each(|line| joiner.push(line.borrowed(), &mut keep));
        joiner.release(&mut keep);

        let wide =
            joined.iter().filter(|(line, fields)| fields.len() >= 9 && !is_comment(&line.text));
        let wide: Vec<_> = wide.map(|(line, fields)| (&*line.text, &fields[..])).collect();
        let spread = Spread::find(&wide);
        let record = |(line, mut fields): (Line<'static>, Vec<_>)| {
            let is_data =
                !is_comment(&line.text) && !is_rule(&line.text) && !is_numbering(&line.text);
            let fits = spread.gather(&line.text, &mut fields).is_ok();
            let values = fields.iter().map(|it| it.value(&line.text).into_owned()).collect();
            let looks = match (is_data, fits) {
                (false, _) => Vec::new(),
                (true, true) => {
                    fields.iter().map(|it| ValueKind::of(&it.text(&line.text))).collect()
                }
                (true, false) => match ValueKind::of(&line.text).is_meant_as_board() {
                    true => vec![ValueKind::Damaged { is_full: false }],
                    false => Vec::new(),
                },
            };
            Record { line, values, looks }
        };
        let records = joined.into_iter().map(record).collect();
        Self { separator, spread, records }
    }

    fn score(&self) -> (usize, usize) {
        let looks = || self.records.iter().flat_map(|record| &record.looks);
        let boards = looks().filter(|look| look.is_board()).count();
        (boards, looks().filter(|look| look.is_meant_as_board()).count())
    }

    fn has_board_in_every_row(&self) -> bool {
        let has_board = |record: &Record| record.looks.iter().any(|look| look.is_board());
        self.records.iter().all(|record| has_board(record) || record.line.text.len() < 40)
            && self.records.iter().any(has_board)
    }

    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &Record> + Clone {
        self.records.iter().filter(|record| record.is_row())
    }

    /// Whether each row has a numbered name, such as `Puzzle 7`, on the line before it.
    pub fn has_name_lines(&self) -> bool {
        let is_written =
            |it: &&Record| !it.line.text.trim().is_empty() && !is_comment(&it.line.text);
        let written: Vec<_> = self.records.iter().filter(is_written).collect();
        let titles = written.iter().take_while(|it| !it.is_row()).count();
        let Some(titles) = titles.checked_sub(1) else { return false };
        let pairs = written[titles..].as_chunks().0;
        let is_named = |[name, row]: &[&Record; 2]| {
            let text = &name.line.text;
            let is_name = text.starts_with(char::is_alphabetic)
                && text.contains(|it: char| it.is_ascii_digit() || it == ':');
            is_name && !name.is_row() && row.is_row() && row.values.len() <= 2
        };
        pairs.len() >= 2 && pairs.iter().all(is_named)
    }

    /// Whether the last records agree so well that more of them would add nothing.
    pub fn is_clear(&self) -> bool {
        let needed = if self.spread.is_empty() { CLEAR_ROWS } else { CLEAR_SPREAD_ROWS };
        let written = self.records.iter().rev().filter(|it| !it.line.text.trim().is_empty());
        let last: Vec<_> = written.take(needed).collect();
        let shape = |record: &Record| -> Vec<_> {
            record.looks.iter().map(|it| (it.is_unsolved(), it.is_complete())).collect()
        };
        let is_regular = |record: &&Record| {
            record.looks.iter().filter(|look| look.is_unsolved()).count() == 1
                && record.looks.iter().all(|look| !matches!(look, ValueKind::Damaged { .. }))
                && shape(record) == shape(last[0])
        };
        last.len() == needed && last.iter().all(is_regular)
    }
}

/// Excel's `sep=;` line.
fn declared_separator(line: &str) -> Option<Separator> {
    match line.trim_matches(['"', ' ']).as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', byte, rest @ ..]
            if (byte.is_ascii_punctuation() || *byte == b'\t')
                && !b".-_*\"#".contains(byte)
                && rest.iter().all(|other| other == byte) =>
        {
            Some(Separator::Byte(*byte))
        }
        _ => None,
    }
}

/// The line under the header of a table in Markdown or from a database shell.
pub(super) fn is_rule(line: &str) -> bool {
    line.bytes().all(|byte| b"-=+|: ".contains(&byte))
        && (line.contains("---") || line.contains("==="))
        && line.trim().contains(['+', '|', '=', ' '])
}

/// A header that only numbers many columns.
fn is_numbering(line: &str) -> bool {
    let numbers = line.split(|it: char| !it.is_ascii_digit()).filter(|word| !word.is_empty());
    let first = || numbers.clone().take(81).map(|word| word.parse().unwrap_or(usize::MAX));
    line.len() > 200 && (first().eq(0..81) || first().eq(1..=81))
}

/// The value that comes most often, and the largest of several such.
pub(super) fn commonest(values: impl Iterator<Item = usize>) -> Option<usize> {
    let mut counts = BTreeMap::new();
    values.for_each(|value| *counts.entry(value).or_insert(0) += 1);
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(value, _)| value)
}
