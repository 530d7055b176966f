//! Tells a file's layout from its first lines: JSON, a table, or free text.

use std::cell::LazyCell;

use ninefold_core::unstable::{AnyBoard, GivenRef, Notation, is_row_of_marks, likely_sizes};

use super::delimited::{Survey, TableReader};
use super::free_text::{self, FreeTextReader};
use super::lines::{BOM, Cursor, Line};
use crate::fault::Fault;
use crate::read::abridged::Abridged;
use crate::read::json;
use crate::read::table::sink::Sink;
use crate::read::table::size::common_notation;
use crate::read::table::value::{is_comment, resembles_board};
use crate::read::text::Reader;
use crate::read::{DecodeOptions, faults, sniff};

/// The layout is first judged at this many lines, and again each time they double.
const FIRST_JUDGEMENT: usize = 4;
/// What seems to be free text has this many lines in which to show a table after all.
const LONGEST_PREAMBLE: usize = 128;
/// Past either of these, the layout is chosen on whatever evidence there is.
const SAMPLE_LINES: usize = 2048;
const SAMPLE_BYTES: usize = 128 << 10;
/// Enough for a drawn 25×25 board, and little enough to try at every size.
const SIZING_LINES: usize = 128;
const SIZING_BYTES: usize = 12 << 10;
/// Lines over the limit for a record tell nothing, but take up room.
const MOST_LONG_LINES: usize = 8;

/// The first lines, kept to be read again once their layout is known.
#[derive(Default)]
pub struct Sample {
    pub text: Vec<u8>,
    /// What is judged in its place, in a file that has a model's replies.
    abridged: Option<Abridged>,
    pub first_line: u64,
    lines: usize,
    long_lines: usize,
    short_bytes: usize,
    has_started: bool,
    due: Option<Extent>,
}

/// How much of the file a judgement rests on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Extent {
    /// More may be asked for.
    Growing,
    Full,
    WholeFile,
}

impl Sample {
    /// Takes lines until the layout is clear.
    pub fn read(&mut self, cursor: &mut Cursor, sink: &mut Sink) -> Result<Option<Reader>, Fault> {
        if !self.has_started {
            self.first_line = cursor.line;
            let Some(is_json) = json::starts_file(*cursor, sink) else { return Ok(None) };
            if is_json {
                return Ok(Some(Reader::Json(Box::default())));
            }
            if starts_markup(cursor.rest) {
                if cursor.rest.len() < sniff::HEADER_BYTES && !cursor.is_all {
                    return Ok(None);
                }
                sniff::check_is_text(cursor.rest)?;
                return Ok(Some(Reader::FreeText(Box::new(FreeTextReader::for_markup(sink)?))));
            }
            self.has_started = true;
        }
        while !sink.is_full() && (!cursor.is_skipping || cursor.skip_line(sink)) {
            if let Some(extent) = self.due.take()
                && let Some(reader) = self.judge(extent, sink)?
            {
                return Ok(Some(reader));
            }
            let start = cursor.rest;
            let Some(line) = cursor.next_line(sink) else {
                return if cursor.is_all { self.judge(Extent::WholeFile, sink) } else { Ok(None) };
            };
            self.keep(&line, &start[..start.len() - cursor.rest.len()], start, sink.options);
            // The lines of a reply are not the file's, so the sample ends only where a record does.
            let open_quote = self.abridged.as_ref().and_then(Abridged::open_quote);
            if open_quote.is_some_and(|length| length <= sink.options.longest_record()) {
                continue;
            }
            self.lines += 1;
            let is_full = self.lines >= SAMPLE_LINES
                || self.short_bytes >= SAMPLE_BYTES
                || self.long_lines > MOST_LONG_LINES;
            let is_due = self.lines >= FIRST_JUDGEMENT && self.lines.is_power_of_two();
            self.due = is_full.then_some(Extent::Full).or(is_due.then_some(Extent::Growing));
        }
        Ok(None)
    }

    /// `start` is the text from the line on, of which `read` has been passed.
    fn keep(&mut self, line: &Line, read: &[u8], start: &[u8], options: &DecodeOptions) {
        let bytes = if line.is_too_long { &start[..=options.longest_record()] } else { read };
        self.text.extend_from_slice(bytes);
        if options.has_predictions() {
            self.abridged.get_or_insert_default().push(bytes, options.limits.max_record_bytes);
        }
        if line.is_too_long {
            self.long_lines += 1;
            self.text.push(b'\n');
            self.abridged.iter_mut().for_each(|it| it.cut_line(options.limits.max_record_bytes));
        } else {
            self.short_bytes += line.text.len();
        }
    }

    fn judge(&mut self, extent: Extent, sink: &mut Sink) -> Result<Option<Reader>, Fault> {
        let text = self.abridged.as_ref().map_or(&self.text, |it| &it.text);
        let sample = Cursor::over(text, self.first_line);
        let mut cursor = sample;
        let lines: Vec<_> = std::iter::from_fn(|| cursor.next_line(sink)).collect();
        let is_remark = |line: &Line| line.text.trim().is_empty() || is_comment(&line.text);
        if extent != Extent::WholeFile && lines.iter().all(is_remark) {
            if extent == Extent::Full {
                lines.iter().for_each(|line| sink.note_comment(&line.text));
                sink.detected.lines_skipped += lines.len() as u64;
                *self = Self { first_line: cursor.line, has_started: true, ..Self::default() };
            }
            return Ok(None);
        }
        sniff::check_is_text(text)?;
        if extent != Extent::Growing && sink.options.leaves_size_open() {
            let notation = notation_of(sample, &lines, sink);
            sink.set_notation(notation);
        }
        if let ([line], Extent::WholeFile, 1) = (&lines[..], extent, self.first_line)
            && (line.is_too_long || !self.text.ends_with(b"\n"))
            && has_lost_line_ends(&sink.notation, line)
        {
            let passed_limit = line.is_too_long.then_some(sink.options.limits.max_record_bytes);
            return Err(faults::line_ends_stripped(passed_limit));
        }
        if json::are_records(&lines, sink) {
            return Ok(Some(Reader::Json(Box::default())));
        }

        // The sample may end inside a quoted field.
        let is_quote_open = || memchr::memchr_iter(b'"', text).count() % 2 == 1;
        if extent == Extent::Growing && is_quote_open() {
            return Ok(None);
        }
        let (survey, notation) = (Survey::of(sample, &lines, sink), sink.notation);
        let found = LazyCell::new(|| {
            free_text::scan(&notation, lines.iter().map(|line| &*line.text), false)
        });
        let boards = || found.iter().filter(|it| it.board.is_ok()).count();
        let has_rows = survey.rows().next().is_some();
        let rows_of_marks = lines.iter().filter(|it| is_row_of_marks(&it.text, &notation)).count();
        let is_free_text = rows_of_marks * 2 > notation.size()
            || if has_rows { survey.is_free_text(boards, sink) } else { !found.is_empty() };
        let is_sure = survey.is_clear() && rows_of_marks == 0
            || is_free_text && boards() >= 2 && (!has_rows || lines.len() >= LONGEST_PREAMBLE);
        if extent == Extent::Growing && !is_sure {
            return Ok(None);
        }
        if is_free_text {
            return Ok(Some(Reader::FreeText(Box::new(FreeTextReader::new(&lines, sink)?))));
        }
        if has_rows || self.long_lines > 0 {
            return Ok(Some(Reader::Table(Box::new(TableReader::new(&survey, sink)?))));
        }
        Err(match lines.last() {
            _ if self.first_line == 1 && lines.iter().all(|it| it.text.trim().is_empty()) => {
                faults::empty_file()
            }
            Some(last) if extent == Extent::Full => {
                faults::no_puzzles(format_args!("the file's first {} lines", last.number))
            }
            _ => faults::no_puzzles("the file"),
        })
    }
}

/// The size that the boards of `sample`, whose lines are `lines`, have in common.
fn notation_of(sample: Cursor, lines: &[Line], sink: &mut Sink) -> Notation {
    let bytes = &sample.rest[..sample.rest.len().min(SIZING_BYTES)];
    let head = Cursor::over(bytes, sample.line);
    let mut cursor = head;
    let head_lines = std::iter::from_fn(|| cursor.next_line(sink)).take(SIZING_LINES);
    let head_lines: Vec<_> = head_lines.collect();
    let likely = likely_sizes(GivenRef::Text(&String::from_utf8_lossy(bytes)));
    common_notation(&likely, |notation| match notation.is_nine() {
        true => boards_among(sample, lines, notation, sink),
        false => boards_among(head, &head_lines, notation, sink),
    })
}

/// The boards that lines have in `notation`, as free text and as a table.
fn boards_among(
    sample: Cursor,
    lines: &[Line],
    notation: &Notation,
    sink: &mut Sink,
) -> Vec<AnyBoard> {
    let found = free_text::scan(notation, lines.iter().map(|line| &*line.text), false);
    let boards: Vec<_> = found.into_iter().filter_map(|it| it.board.ok()).collect();
    if !boards.is_empty() {
        return boards;
    }
    sink.notation = *notation;
    Survey::of(sample, lines, sink).boards(notation).collect()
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
