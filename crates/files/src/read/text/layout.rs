//! Takes longer and longer samples of a text file, until one shows its plan. At each size that is
//! tried, the sample is JSON, a table, or free text.

use std::cell::{LazyCell, OnceCell};

use ninefold_core::unstable::{Code, Notation, is_row_of_marks};

use super::delimited::{Split, Survey};
use super::{
    BOM, ColumnSpool, Cursor, FreeTextReader, JsonReader, Line, Phase, Reader, TableReader,
};
use crate::read::table::plan::{best_trial, first_trial, trial};
use crate::read::table::{BITE, is_comment, resembles_board};
use crate::read::{Fault, Sink, faults, sniff};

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
    pub doublings: u32,
    pub was_spooled: bool,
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
    /// `None` if it takes more text. It reads nothing but a long run of comments at the top.
    pub fn read(&mut self, cursor: &mut Cursor, sink: &mut Sink) -> Result<Option<Phase>, Fault> {
        loop {
            let bytes = FIRST_BYTES << self.doublings;
            let most_lines = match bytes {
                ..SAMPLE_BYTES => FIRST_LINES << self.doublings,
                SAMPLE_BYTES => SAMPLE_LINES,
                _ => usize::MAX,
            };
            let Some(text) = cursor.start(most_lines, bytes) else { return Ok(None) };
            let is_full = text.is_all || bytes >= SAMPLE_BYTES;
            let is_last = text.is_all || bytes > sink.options.with_room_for_reply(LONGEST_SAMPLE);
            // The lines of a reply are not the file's, so its record must be seen to its end.
            let is_ended = is_last || is_full && !sink.options.asked.has_predictions();
            let (sample, after) = Sample::new(text, is_ended, sink)?;
            let is_remark = |line: &Line| line.text.trim().is_empty() || is_comment(&line.text);
            let goes_on = is_full && !text.is_all && after.rest.len() < text.rest.len();
            if goes_on && sample.lines.iter().all(is_remark) {
                sample.lines.iter().for_each(|line| sink.note_text(&line.text));
                sink.detected.lines_skipped += sample.lines.len() as u64;
                cursor.advance(text.rest.len() - after.rest.len(), after.line - text.line);
                cursor.is_skipping = after.is_skipping;
                return Ok(Some(Phase::Sampling(Self { doublings: 0, ..*self })));
            } else if is_full && !self.was_spooled && ColumnSpool::suits(text, sink) {
                return Ok(Some(Phase::Spooling(Box::new(ColumnSpool::new(text.line, sink)?))));
            }
            // A sample of megabytes is too dear to try at every size, each time that it grows.
            let read = &|sink: &mut Sink| sample.read(sink);
            let tried = match is_last || bytes == SAMPLE_BYTES {
                true => best_trial(sink, text.rest.len(), read),
                false if self.doublings <= 1 => first_trial(sink, read),
                false => trial(sink.on_trial(sink.notation, BITE), read),
            };
            let may_grow = sink.options.asked.has_predictions()
                || matches!(text.rest.trim_ascii_start().first(), Some(b'{' | b'['))
                || sample.lines.last().is_none_or(|line| line.is_too_long);
            let is_settled = match &tried {
                _ if is_last || is_full && !may_grow => true,
                Ok(it) if is_full => it.sink.evidence.boards() > 0,
                Ok(it) => {
                    it.reader.1 && it.lawful_puzzles() > 0 && it.sink.detected.warnings.is_empty()
                }
                Err(_) => false,
            };
            if is_settled {
                let notation = tried.as_ref().map_or(sink.notation, |it| it.sink.notation);
                sample.check_line_ends(notation, sink.options.limits.max_record_bytes)?;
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
        let rest = end.map_or(text.rest, |end| &text.rest[..=end]);
        let whole_lines = Cursor { rest, is_all, ..text };
        let (mut after, mut scratch) = (whole_lines, sink.on_trial(sink.notation, BITE));
        let lines =
            std::iter::from_fn(|| after.next_line(&mut scratch)).take(SAMPLE_LINES).collect();
        after.rest = &text.rest[whole_lines.rest.len() - after.rest.len()..];
        Ok((Self { text, whole_lines, lines, splits: OnceCell::new() }, after))
    }

    /// Reads it on trial. Gives its reader, and whether more of the file would add nothing.
    fn read(&self, sink: &mut Sink) -> Result<(Reader, bool), Fault> {
        if let Some(json) = JsonReader::of(self.text, &self.lines, sink) {
            let (json, is_clear) = json.try_on(self.text, sink)?;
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
        let start = self.text.rest.strip_prefix(BOM).unwrap_or(self.text.rest).trim_ascii_start();
        let (notation, is_markup) = (sink.notation, start.starts_with(b"<"));
        // A short line costs as much as one of a board.
        let lines = &self.lines[..self.lines.len().min(sink.bytes_left / 64)];
        let free_text = |sink: &mut Sink| {
            let reader = FreeTextReader::new(if is_markup { &[] } else { lines }, is_markup, sink);
            reader.map(|it| Reader::FreeText(Box::new(it)))
        };
        // How many boards it has as free text, and how many damaged ones.
        let scratch = sink.on_trial(notation, sink.bytes_left);
        let found = LazyCell::new(|| {
            let tried = trial(scratch, &|sink| self.read_lines(free_text(sink)?, sink));
            tried.map(|it| (it.sink.evidence.boards(), it.sink.evidence.damaged))
        });
        let has_long_line = lines.iter().any(|line| line.is_too_long);
        if is_markup {
            return Ok((free_text(sink)?, self.lines.len() >= LONGEST_PREAMBLE));
        }
        let splits = self.splits.get_or_init(|| Split::all(self.whole_lines, &self.lines, sink));
        let survey = Survey::best(splits, sink);
        let has_rows = survey.rows().next().is_some();
        let rows_of_marks = lines.iter().filter(|it| is_row_of_marks(&it.text, &notation)).count();
        let is_free_text = match has_rows {
            true if sink.options.chooses_columns() => false,
            true if rows_of_marks * 2 > notation.size() => true,
            true => survey.is_free_text(|| found.clone().map_or(0, |it| it.0), sink),
            false => found
                .clone()
                .map(|(boards, damaged)| boards > 0 || damaged > 0 && !has_long_line)?,
        };
        if is_free_text {
            // The sample may end inside a table's quoted field.
            let is_clear = found.clone()?.0 >= 2
                && (!has_rows || lines.len() >= LONGEST_PREAMBLE)
                && memchr::memchr_iter(b'"', self.text.rest).count().is_multiple_of(2);
            return Ok((free_text(sink)?, is_clear));
        } else if has_rows || has_long_line {
            let table = Box::new(TableReader::new(&survey, sink)?);
            return Ok((Reader::Table(table), survey.is_clear() && rows_of_marks == 0));
        }
        let is_empty = self.text.line == 1 && self.lines.iter().all(|it| it.text.trim().is_empty());
        Err(match self.lines.last().filter(|_| !self.text.is_all) {
            _ if is_empty => Fault::new(Code::EmptyFile, "the file is empty"),
            Some(last) => faults::no_puzzles(format!("the file's first {} lines", last.number)),
            None => faults::no_puzzles("the file"),
        })
    }

    fn check_line_ends(&self, notation: Notation, limit: usize) -> Result<(), Fault> {
        if let ([line], 1) = (&self.lines[..], self.text.line)
            && (line.is_too_long || !self.text.rest.ends_with(b"\n"))
            && has_lost_line_ends(&notation, line)
        {
            let over =
                line.is_too_long.then(|| format!(", over the limit of {limit} bytes for a record"));
            let detail = format!(
                "the file is one long line{}, as if its line ends were stripped; \
                 `curl -d @file` does that, so use `curl --data-binary @file`",
                over.unwrap_or_default()
            );
            return Err(Fault::new(Code::LineEndsStripped, detail));
        }
        Ok(())
    }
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
