//! Takes longer and longer samples of a text file, until one shows its plan. At each size that is
//! tried, the sample is JSON, a table, or free text.

use std::cell::OnceCell;

use ninefold_core::unstable::{Notation, is_row_of_marks};

use super::delimited::{Split, Survey, TableReader};
use super::free_text::FreeTextReader;
use super::lines::{BOM, Cursor, Line};
use super::{Phase, Reader};
use crate::fault::Fault;
use crate::read::json::{ColumnSpool, JsonReader};
use crate::read::table::plan::{best_trial, first_trial, trial};
use crate::read::table::sink::{BITE, Sink};
use crate::read::table::value::{is_comment, resembles_board};
use crate::read::{faults, sniff};

/// The first sample has at most this much, and each later one twice as much as the last.
const FIRST_LINES: usize = 4;
const FIRST_BYTES: usize = 2 << 10;
/// At either of these, the plan is settled on whatever evidence there is.
pub const SAMPLE_LINES: usize = 2048;
pub const SAMPLE_BYTES: usize = 128 << 10;
/// It grows on to this, and by the room for a reply, while its first records are too long to show any.
const LONGEST_SAMPLE: usize = 1 << 20;
/// What seems to be free text has this many lines in which to show a table after all.
const LONGEST_PREAMBLE: usize = 128;
/// This many puzzles that leave no doubt settle the plan early.
pub const CLEAR_ROWS: usize = 3;

#[derive(Default)]
pub struct Sampler {
    doublings: u32,
    was_spooled: bool,
}

/// The start of a file.
struct Sample<'a> {
    /// `is_all` only if that is the whole file.
    text: Cursor<'a>,
    /// The same for a reader of lines, which must come to an end unless more may be asked for.
    whole_lines: Cursor<'a>,
    lines: Vec<Line<'a>>,
    splits: OnceCell<Vec<Split<'a>>>,
}

impl Sampler {
    pub fn after_spool() -> Self {
        Self { doublings: 0, was_spooled: true }
    }

    /// `None` if it takes more text. It reads nothing but a long run of comments at the top.
    pub fn read(&mut self, cursor: &mut Cursor, sink: &mut Sink) -> Result<Option<Phase>, Fault> {
        loop {
            let bytes = FIRST_BYTES << self.doublings;
            let most_lines = match bytes.cmp(&SAMPLE_BYTES) {
                std::cmp::Ordering::Less => FIRST_LINES << self.doublings,
                std::cmp::Ordering::Equal => SAMPLE_LINES,
                std::cmp::Ordering::Greater => usize::MAX,
            };
            let Some(text) = cursor.start(most_lines, bytes) else { return Ok(None) };
            let is_full = text.is_all || bytes >= SAMPLE_BYTES;
            let is_last = text.is_all || bytes > sink.options.with_room_for_reply(LONGEST_SAMPLE);
            // The lines of a reply are not the file's, so its record must be seen to its end.
            let is_ended = is_last || is_full && !sink.options.has_predictions();
            let (sample, after) = Sample::new(text, is_ended, sink)?;
            let is_remark = |line: &Line| line.text.trim().is_empty() || is_comment(&line.text);
            if is_full
                && !text.is_all
                && after.rest.len() < text.rest.len()
                && sample.lines.iter().all(is_remark)
            {
                sample.lines.iter().for_each(|line| sink.note_text(&line.text));
                sink.detected.lines_skipped += sample.lines.len() as u64;
                cursor.advance(text.rest.len() - after.rest.len(), after.line - text.line);
                cursor.is_skipping = after.is_skipping;
                return Ok(Some(Phase::Sampling(Self { doublings: 0, ..*self })));
            } else if is_full && !self.was_spooled && ColumnSpool::suits(text, sink) {
                return Ok(Some(Phase::Spooling(Box::new(ColumnSpool::new(text.line, sink)?))));
            }
            // A sample of megabytes is too dear to try at every size, each time that it grows.
            let tried = match is_last || bytes == SAMPLE_BYTES {
                true => best_trial(sink, text.rest.len(), |sink| sample.read(sink)),
                false if self.doublings <= 1 => first_trial(sink, |sink| sample.read(sink)),
                false => trial(sink, sink.notation, BITE, |sink| sample.read(sink)),
            };
            let may_grow = sink.options.has_predictions()
                || matches!(text.rest.trim_ascii_start().first(), Some(b'{' | b'['))
                || sample.lines.last().is_none_or(|line| line.is_too_long);
            let is_settled = match &tried {
                _ if is_last || is_full && !may_grow => true,
                Ok(it) if is_full => it.evidence.boards() > 0,
                Ok(it) => it.reader.1 && it.lawful_puzzles() > 0 && it.detected.warnings.is_empty(),
                Err(_) => false,
            };
            if is_settled {
                sample.check_line_ends(
                    tried.as_ref().map_or(sink.notation, |it| it.detected.notation),
                    sink,
                )?;
                return Ok(Some(Phase::Reading(tried?.adopt(sink)?.0)));
            }
            self.doublings += 1;
        }
    }
}

impl<'a> Sample<'a> {
    /// Also gives the place after its lines.
    fn new(text: Cursor<'a>, is_ended: bool, sink: &Sink) -> Result<(Self, Cursor<'a>), Fault> {
        if text.is_all || text.rest.len() >= sniff::HEADER_BYTES {
            sniff::check_is_text(text.rest)?;
        }
        let end = memchr::memrchr2(b'\n', b'\r', text.rest).filter(|_| is_ended && !text.is_all);
        let end = end.filter(|end| text.rest.len() - end <= sink.options.limits.max_record_bytes);
        let is_all = text.is_all || end.is_some();
        let whole_lines =
            Cursor { rest: end.map_or(text.rest, |end| &text.rest[..=end]), is_all, ..text };
        let mut after = whole_lines;
        let read = |sink: &mut Sink| {
            Ok(std::iter::from_fn(|| after.next_line(sink)).take(SAMPLE_LINES).collect())
        };
        let lines = trial(sink, sink.notation, BITE, read)?.reader;
        after.rest = &text.rest[whole_lines.rest.len() - after.rest.len()..];
        Ok((Self { text, whole_lines, lines, splits: OnceCell::new() }, after))
    }

    /// Reads it on trial. Gives its reader, and whether more of the file would add nothing.
    fn read(&self, sink: &mut Sink) -> Result<(Reader, bool), Fault> {
        if let Some(json) = JsonReader::of(self.text, &self.lines, sink) {
            let (json, is_clear) = json.read_sample(self.text, sink)?;
            return Ok((Reader::Json(Box::new(json)), is_clear));
        }
        let (reader, is_clear) = self.reader_of_lines(sink)?;
        self.read_lines(reader.clone(), sink)?;
        Ok((reader, is_clear))
    }

    fn read_lines(&self, mut reader: Reader, sink: &mut Sink) -> Result<(), Fault> {
        let mut cursor = self.whole_lines;
        while !sink.is_full() && reader.read(&mut cursor, sink)? {}
        if let Reader::FreeText(free_text) = &mut reader {
            free_text.close(sink);
        }
        Ok(())
    }

    fn reader_of_lines(&self, sink: &mut Sink) -> Result<(Reader, bool), Fault> {
        let (notation, is_markup) = (sink.notation, starts_markup(self.text.rest));
        // A short line costs as much as one of a board.
        let lines = &self.lines[..self.lines.len().min(sink.bytes_left / 64)];
        let free_text = |sink: &mut Sink| {
            let reader = FreeTextReader::new(if is_markup { &[] } else { lines }, is_markup, sink)?;
            Ok(Reader::FreeText(Box::new(reader)))
        };
        let found = OnceCell::new();
        let found = |sink: &Sink| {
            let read = |sink: &mut Sink| self.read_lines(free_text(sink)?, sink);
            let count = || {
                trial(sink, notation, sink.bytes_left, read)
                    .map(|it| (it.evidence.boards(), it.evidence.damaged))
            };
            found.get_or_init(count).clone()
        };
        if is_markup {
            return Ok((free_text(sink)?, self.lines.len() >= LONGEST_PREAMBLE));
        }
        let splits = self.splits.get_or_init(|| Split::all(self.whole_lines, &self.lines, sink));
        let survey = Survey::best(splits, sink);
        let has_rows = survey.rows().next().is_some();
        let rows_of_marks = lines.iter().filter(|it| is_row_of_marks(&it.text, &notation)).count();
        let is_free_text = match has_rows {
            true if sink.options.chooses_columns() => false,
            true => {
                rows_of_marks * 2 > notation.size()
                    || survey.is_free_text(|| found(sink).map_or(0, |it| it.0), sink)
            }
            false => {
                found(sink)? != (0, 0) && !lines.iter().any(|line| line.is_too_long)
                    || found(sink)?.0 > 0
            }
        };
        if is_free_text {
            // The sample may end inside a table's quoted field.
            let is_clear = found(sink)?.0 >= 2
                && (!has_rows || lines.len() >= LONGEST_PREAMBLE)
                && memchr::memchr_iter(b'"', self.text.rest).count().is_multiple_of(2);
            return Ok((free_text(sink)?, is_clear));
        } else if has_rows || lines.iter().any(|line| line.is_too_long) {
            let table = Box::new(TableReader::new(&survey, sink)?);
            return Ok((Reader::Table(table), survey.is_clear() && rows_of_marks == 0));
        }
        Err(match self.lines.last() {
            _ if self.text.line == 1 && self.lines.iter().all(|it| it.text.trim().is_empty()) => {
                faults::empty_file()
            }
            Some(last) if !self.text.is_all => {
                faults::no_puzzles(format_args!("the file's first {} lines", last.number))
            }
            _ => faults::no_puzzles("the file"),
        })
    }

    fn check_line_ends(&self, notation: Notation, sink: &Sink) -> Result<(), Fault> {
        if let ([line], 1) = (&self.lines[..], self.text.line)
            && (line.is_too_long || !self.text.rest.ends_with(b"\n"))
            && has_lost_line_ends(&notation, line)
        {
            let passed_limit = line.is_too_long.then_some(sink.options.limits.max_record_bytes);
            return Err(faults::line_ends_stripped(passed_limit));
        }
        Ok(())
    }
}

fn starts_markup(text: &[u8]) -> bool {
    text.strip_prefix(BOM).unwrap_or(text).trim_ascii_start().starts_with(b"<")
}

/// Whether a file's only line is a table or a list whose rows run into each other.
fn has_lost_line_ends(notation: &Notation, line: &Line) -> bool {
    let (text, cells) = (&*line.text, notation.cell_count());
    // Code and markup need no line ends, and pencil marks are one long run by right.
    if text.contains(['[', '{', '(', '<']) || text.len() == cells * notation.size() {
        return false;
    }
    let is_cell = |symbol| Notation::NINE.code_of_char(symbol).is_some();
    let boards_in =
        |word: &str| word.split(|it| !is_cell(it)).map(|run| run.len() / cells).sum::<usize>();
    let words = || text.split(|symbol: char| !is_cell(symbol) && !symbol.is_alphabetic());
    let boards: usize = words().map(boards_in).sum();
    let is_glued = words().any(|word| boards_in(word) > 0 && word.len() > cells);
    // A puzzle with a cell too many, beside its solution.
    let is_one_row = boards == 2
        && text.len() < 2 * cells + notation.size()
        && text.contains([',', ';', ' ', '\t']);
    // Without line ends, only the separators within rows are left: 72 or 80 for each board.
    let separators = text.matches([',', ';']).count();
    let is_grid = separators > 0
        && (separators.is_multiple_of(cells - notation.size())
            || separators >= cells && separators.is_multiple_of(cells - 1))
        && text.split([',', ';']).all(|field| field.trim().len() <= 2);
    // No row has more boards than a puzzle, its solution and a prediction.
    is_grid
        || boards > 3 && !text.contains(' ')
        || is_glued && boards >= 2 && !is_one_row
        || line.is_too_long && resembles_board(notation, text)
}
