//! Tries each separator on a file's first lines, and keeps the one that lays most boards bare.

use std::collections::BTreeMap;

use super::header::Heading;
use super::split::{Field, Separator, Splitter};
use super::spread::Spread;
use crate::read::table::{BITE, Mention, Sink, Value, ValueKind, is_comment};
use crate::read::table::{names_board, names_puzzle, names_solution};
use crate::read::text::layout::{CLEAR_ROWS, SAMPLE_LINES};
use crate::read::text::{Cursor, Line};

/// In order of preference, where several read a file equally well.
const SEPARATORS: &[u8] = b",;\t|:";

/// Boards over many columns take more rows to settle the plan.
const CLEAR_SPREAD_ROWS: usize = 12;

/// Fewer words before a board are columns, as in `17 easy`, and no sentence or log message.
const SENTENCE_WORDS: usize = 3;

/// The first records, as one separator splits them.
pub struct Split<'a> {
    separator: Separator,
    records: Vec<(Line<'a>, Vec<Field>)>,
}

impl<'a> Split<'a> {
    /// One for each separator that `sample`, whose lines are `lines`, may have.
    pub fn all(sample: Cursor<'a>, lines: &[Line], sink: &Sink) -> Vec<Self> {
        let occurs = |symbol| lines.iter().any(|line| line.text.contains(symbol));
        let all = SEPARATORS
            .iter()
            .map(|&it| Separator::Byte(it))
            .chain([Separator::Spaces, Separator::None]);
        let first = lines.iter().find(|line| !line.text.is_empty()).map_or("", |line| &line.text);
        let mut separators: Vec<_> = match declared_separator(first) {
            Some(declared) => vec![declared],
            None => all.filter(|it| it.symbol().is_none_or(occurs)).collect(),
        };
        // With any but the header's separator, the lines of a long reply would be judged as records.
        let replies = sink.options.asked.prediction_column.as_ref();
        let is_name =
            |title: &str| replies.is_some_and(|it| it.is_name(title.trim_matches([' ', '"'])));
        let parts_name = |symbol| first.contains(symbol) && first.split(symbol).any(is_name);
        let sets_name_apart = |separator: &Separator| separator.symbol().is_some_and(parts_name);
        if separators.iter().any(sets_name_apart) {
            separators.retain(sets_name_apart);
        }
        let sink = &mut sink.on_trial(sink.notation, BITE);
        let split = |separator| {
            let (mut splitter, mut sample) = (Splitter::new(separator), sample);
            let next = || splitter.next(&mut sample, sink).map(|it| (it, splitter.fields.clone()));
            Self { separator, records: std::iter::from_fn(next).take(SAMPLE_LINES).collect() }
        };
        separators.into_iter().map(split).collect()
    }
}

/// What they hold, at one size.
pub struct Survey {
    pub(super) separator: Separator,
    pub(super) spread: Spread,
    pub(super) records: Vec<Sampled>,
    /// Whether spaces set the fields out, and so are no part of their values.
    pub(super) is_padded: bool,
}

/// A record among the first lines.
pub struct Sampled {
    pub line: u64,
    pub text: String,
    pub is_too_long: bool,
    /// Without their padding, unless that may be a board's blanks.
    pub values: Vec<String>,
    /// Empty for a comment or a rule.
    pub kinds: Vec<ValueKind>,
}

impl Sampled {
    /// Whether it is a row for certain, good or bad.
    pub fn is_row(&self) -> bool {
        self.count(ValueKind::is_meant_as_board) > 0
    }

    fn count(&self, test: fn(ValueKind) -> bool) -> usize {
        self.kinds.iter().filter(|&&kind| test(kind)).count()
    }

    fn is_written(&self) -> bool {
        !self.kinds.is_empty() && self.text.contains(char::is_alphanumeric)
    }
}

impl Survey {
    pub fn best(splits: &[Split], sink: &Sink) -> Self {
        let tests = [ValueKind::is_bare_board, ValueKind::is_meant_as_board];
        let score = |it: &Self| (it.is_regular(), tests.map(|test| it.count(test)));
        // A whole line holds at most one board.
        let shortest = sink.notation.telling_cells();
        let is_bare =
            |it: &Sampled| it.text.len() < shortest || it.count(ValueKind::is_bare_board) > 0;
        let mut best = Self::of(&splits[0], sink);
        for split in &splits[1..] {
            if split.separator != Separator::None || !best.records.iter().all(is_bare) {
                let next = Self::of(split, sink);
                best = if score(&next) > score(&best) { next } else { best };
            }
        }
        best
    }

    /// Judges as many records as the sink has room for. A model's long reply takes none.
    fn of(Split { separator, records }: &Split, sink: &Sink) -> Self {
        let (separator, notation, mut room) = (*separator, &sink.notation, sink.bytes_left);
        let longest = sink.options.limits.max_record_bytes;
        let fits = |(_, fields): &&(Line, Vec<Field>)| {
            let searched = fields.iter().map(|it| it.span.len() + 1).filter(|&it| it <= longest);
            let left = room.saturating_sub(searched.sum::<usize>().max(64));
            std::mem::replace(&mut room, left) > 0
        };
        let split: Vec<_> = records.iter().take_while(fits).collect();
        let all = split.iter().map(|(line, fields)| (&*line.text, &fields[..]));
        let wide =
            all.filter(|(text, fields)| fields.len() >= notation.size() && !is_comment(text));
        let (spread, mut is_padded) = (Spread::find(notation, &Vec::from_iter(wide)), true);
        let cells = notation.cell_count();
        let record = |(line, fields): &(Line, Vec<Field>)| {
            let (text, mut fields) = (&*line.text, fields.clone());
            let kind = |field: &Field| Value::of(field.text(text), &sink.options).kind(notation);
            let is_other =
                line.is_too_long || is_comment(text) || is_rule(text) || is_numbering(text, cells);
            let is_damaged = || ValueKind::of(notation, text).is_meant_as_board();
            let kinds: Vec<_> = match spread.gather(text, &mut fields) {
                _ if is_other => Vec::new(),
                Ok(()) => fields.iter().map(kind).collect(),
                Err(_) => is_damaged().then_some(ValueKind::Damaged).into_iter().collect(),
            };
            let value = |it: &Field| match it.span.len() {
                length if length > longest => "…".to_owned(),
                length => it.value(text, length != cells).into_owned(),
            };
            let values: Vec<_> = fields.iter().map(value).collect();
            let has_padding = |at: usize| fields[at].value(text, true) != fields[at].text(text);
            is_padded &= !kinds.iter().any(|kind| kind.is_board())
                || (0..kinds.len()).any(|it| kinds[it].is_bare_board() && has_padding(it))
                || (1..kinds.len()).all(|it| has_padding(it) || values[it].is_empty());
            let text = text[..text.floor_char_boundary(longest)].to_owned();
            Sampled { line: line.number, text, is_too_long: line.is_too_long, values, kinds }
        };
        let records = split.into_iter().map(record).collect();
        is_padded |= separator == Separator::Byte(b'|');
        Self { separator, spread, records, is_padded }
    }

    /// Whether it is a header and rows of the same width, as RFC 4180 has them.
    fn is_regular(&self) -> bool {
        let mut written = self.records.iter().filter(|it| it.is_written());
        let width = written.next().filter(|it| !it.is_row()).map_or(0, |it| it.values.len());
        self.is_delimited()
            && width > 1
            // A drawing's long level line looks like a damaged row, but has nothing written in it.
            && self.rows().any(Sampled::is_written)
            && written.all(|it| it.values.len() == width)
    }

    /// Whether every line is like `The first one: 53..7…`, which is a table of two columns.
    fn is_named_list(&self) -> bool {
        let is_named_board = |it: &Sampled| {
            matches!(&it.kinds[..], [_, board] if board.is_bare_board())
                && it.values[0].chars().all(|it| it.is_alphanumeric() || " #_".contains(it))
                && names_solution(&it.values[0]) == Mention::None
        };
        self.separator == Separator::Byte(b':')
            && self.records.iter().filter(|it| it.is_written()).all(is_named_board)
    }

    fn is_delimited(&self) -> bool {
        matches!(self.separator, Separator::Byte(byte) if byte != b':')
    }

    fn count(&self, test: fn(ValueKind) -> bool) -> usize {
        self.records.iter().map(|record| record.count(test)).sum()
    }

    /// The records before the first row.
    pub fn above(&self) -> &[Sampled] {
        self.records.split(Sampled::is_row).next().unwrap_or_default()
    }

    pub fn rows(&self) -> impl Iterator<Item = &Sampled> + Clone {
        self.records.iter().filter(|record| record.is_row())
    }

    /// Whether the last records agree so well that more of them would add nothing.
    pub fn is_clear(&self) -> bool {
        let needed = if self.spread.is_empty() { CLEAR_ROWS } else { CLEAR_SPREAD_ROWS };
        let written = self.records.iter().filter(|it| !it.text.trim().is_empty());
        let last: Vec<_> = written.rev().take(needed).collect();
        let shape = |it: &Sampled| it.kinds.iter().map(|it| it.is_board()).collect::<Vec<_>>();
        // In a list, a row may be the solution of the one before.
        let is_regular = |record: &&Sampled| {
            let boards = record.count(ValueKind::is_board);
            (boards == 1 || record.count(ValueKind::is_unsolved) == 1)
                && record.count(ValueKind::is_meant_as_board) == boards
                && shape(record) == shape(last[0])
        };
        last.len() == needed
            && last.iter().all(is_regular)
            && last.iter().any(|it| it.count(ValueKind::is_unsolved) > 0)
    }

    /// Whether the rows only stand in other text, in which `boards` were found. In doubt it is a
    /// table, where no line is passed over in silence.
    pub fn is_free_text(&self, boards: impl FnOnce() -> usize, sink: &Sink) -> bool {
        let heading = Heading::of(self, &sink.options);
        let (above, below) = self.records.split_at(self.above().len());
        let width = commonest(self.rows().map(|row| row.values.len())).unwrap_or(1);
        let is_stray = |it: &&Sampled| {
            it.is_written() && !it.is_row() && (width == 1 || it.values.len() != width)
        };
        let last_row = below.iter().rposition(Sampled::is_row).unwrap_or(0);
        let between: Vec<_> = below[..last_row].iter().filter(is_stray).collect();

        let is_headed = heading.is_telling || self.is_regular();
        // `Puzzle 1` was no header if `Solution` or `Puzzle 2` follows.
        let is_label = |it: &Sampled| {
            let word = it.text.trim_end_matches(|it: char| !it.is_alphabetic());
            names_solution(word) == Mention::Alone
                || word != it.text && names_puzzle(word) == Mention::Alone
        };
        let has_labels =
            self.records[heading.records.len()..].iter().filter(is_stray).any(is_label);
        if is_headed && !has_labels || self.is_named_list() {
            return false;
        }
        let opens_code = |it: &Sampled| {
            it.text.trim_end().ends_with(['[', '{', '(', '=']) || it.text.starts_with(['<', '\\'])
        };
        let is_in_sentence = |row: &&Sampled| {
            let is_field = self.is_delimited()
                && (heading.header.is_some() || row.count(ValueKind::is_bare_board) > 0);
            let start = sink.notation.boards_on(&row.text).first().map_or(0, |board| board.start);
            let lead = &row.text[..start];
            let is_in_list = lead.contains("= [")
                || lead.starts_with("[(")
                || lead.rfind(" (") > lead.rfind(')');
            is_in_list || !is_field && leads_in(lead)
        };
        // A line before each puzzle is its name, where one here and there is a row gone wrong.
        let has_names = heading.records.iter().any(Sampled::is_written)
            && !between.is_empty()
            && between.len() + 1 >= self.count(ValueKind::is_unsolved).max(2)
            && between.iter().all(|it| {
                it.text.trim().contains([' ', ':']) || names_board(&it.text) > Mention::None
            });
        let is_all_rows =
            self.records.iter().all(|it| it.count(ValueKind::is_board) > 0 || !it.is_written());
        has_names
            || above.iter().any(opens_code)
            || self.rows().filter(is_in_sentence).count() * 2 > self.rows().count()
            || !is_all_rows && boards() > self.count(ValueKind::is_board)
    }
}

/// Whether the text before a board is code, a bullet, a label or a sentence.
fn leads_in(text: &str) -> bool {
    let is_worded = |word: &&str| word.contains(char::is_alphabetic) || word.contains(':');
    matches!(text.trim_matches([' ', '"', '\'']), "-" | "*")
        || text.contains(char::is_alphabetic) && text.contains(['=', '<', '(', '/'])
        || text.ends_with(": ") && names_board(text) > Mention::None
        || text.split_whitespace().count() >= SENTENCE_WORDS
            && text.split_whitespace().filter(is_worded).count() > 1
}

/// Excel's `sep=;` line.
fn declared_separator(line: &str) -> Option<Separator> {
    let (key, marks) = line.trim_matches(['"', ' ']).split_once('=')?;
    let byte =
        *marks.as_bytes().first().filter(|&byte| marks.bytes().all(|other| other == *byte))?;
    let is_mark = (byte.is_ascii_punctuation() || byte == b'\t') && !b".-_*?\"#".contains(&byte);
    (key.eq_ignore_ascii_case("sep") && is_mark).then_some(Separator::Byte(byte))
}

/// The line under the header of a table in Markdown or from a database shell.
pub(super) fn is_rule(line: &str) -> bool {
    line.bytes().all(|byte| b"-=+|: ".contains(&byte))
        && (line.contains("---") || line.contains("==="))
        && line.trim().contains(['+', '|', '=', ' '])
}

/// A header that only numbers a board's columns.
fn is_numbering(line: &str, cells: usize) -> bool {
    let numbers = line.split(|it: char| !it.is_ascii_digit()).filter(|word| !word.is_empty());
    numbers.clone().count() >= cells && counts_up(numbers.take(cells))
}

/// Whether the words are the numbers from 0, or from 1.
pub(super) fn counts_up<'a>(words: impl Iterator<Item = &'a str> + Clone) -> bool {
    (0..=1).any(|first| {
        words.clone().zip(first..).all(|(word, it)| word.parse() == Ok::<usize, _>(it))
    })
}

/// The value that comes most often, and the largest of several such.
pub(super) fn commonest(values: impl Iterator<Item = usize>) -> Option<usize> {
    let mut counts = BTreeMap::new();
    values.for_each(|value| *counts.entry(value).or_insert(0) += 1);
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(value, _)| value)
}
