//! Reads a file of lines: holds the first ones until their layout is clear, then streams the rest.

use std::collections::VecDeque;

use ninefold_core::internals::text::syntax::cell_of_char;

use super::grids::{self, GridReader};
use super::lines::{Line, Splitter};
use super::sink::Sink;
use super::table::{Survey, TableReader};
use super::value::{is_comment, resembles_board};
use super::{faults, sniff};
use crate::fault::Fault;

/// The layout is first judged at this many lines, and again each time they double.
const FIRST_JUDGEMENT: usize = 4;
const SAMPLE_LINES: usize = 2048;
const SAMPLE_BYTES: usize = 128 << 10;

#[derive(Default)]
pub struct TextReader {
    splitter: Splitter,
    /// Lines that wait for the layout, and then for their turn.
    held: VecDeque<Line<'static>>,
    held_bytes: usize,
    reader: Option<Reader>,
}

enum Reader {
    Table(TableReader),
    Grids(GridReader),
}

/// How much of the file a judgement rests on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sample {
    /// More may be asked for.
    Growing,
    Full,
    WholeFile,
}

impl TextReader {
    pub fn feed(&mut self, input: &mut &[u8], sink: &mut Sink) -> Result<(), Fault> {
        while !sink.is_full() {
            let Some(reader) = &mut self.reader else {
                if input.is_empty() {
                    break;
                }
                if let Some(line) = self.splitter.next(input, sink) {
                    self.hold(line.into_owned(), sink)?;
                }
                continue;
            };
            if let Some(line) = self.held.pop_front() {
                reader.push(line, sink);
                continue;
            }
            if let Reader::Table(table) = reader
                && self.splitter.is_at_line_start(input)
            {
                table.read_regular_rows(input, &mut self.splitter.count, sink);
            }
            if input.is_empty() || sink.is_full() {
                break;
            }
            if let Some(line) = self.splitter.next(input, sink) {
                reader.push(line, sink);
            }
        }
        Ok(())
    }

    pub fn finish(&mut self, sink: &mut Sink) -> Result<bool, Fault> {
        if let Some(line) = self.splitter.rest(sink) {
            if line.number == 1
                && (has_lost_line_ends(&line.text)
                    || line.is_too_long && resembles_board(&line.text))
            {
                let passed_limit = line.is_too_long.then_some(sink.options.max_record_bytes);
                return Err(faults::line_ends_stripped(passed_limit));
            }
            self.held.push_back(line);
        }
        if self.reader.is_none() {
            self.judge(Sample::WholeFile, sink)?;
        }
        self.feed(&mut &[][..], sink)?;
        match &mut self.reader {
            _ if sink.is_full() => return Ok(false),
            Some(Reader::Table(table)) => table.finish(sink),
            Some(Reader::Grids(grids)) => grids.finish(sink),
            None => {}
        }
        Ok(true)
    }

    pub fn memory(&self) -> usize {
        self.held.iter().map(|line| size_of::<Line>() + line.text.len()).sum()
    }

    fn hold(&mut self, line: Line<'static>, sink: &mut Sink) -> Result<(), Fault> {
        if self.held.is_empty() && line.text.is_empty() && !line.is_too_long {
            sink.reading.lines_skipped += 1;
            return Ok(());
        }
        self.held_bytes += if line.is_too_long { 0 } else { line.text.len() };
        self.held.push_back(line);
        let count = self.held.len();
        let too_long = || self.held.iter().filter(|line| line.is_too_long).count();
        if count >= SAMPLE_LINES
            || self.held_bytes >= SAMPLE_BYTES
            || self.held[count - 1].is_too_long && too_long() > 8
        {
            self.judge(Sample::Full, sink)
        } else if count >= FIRST_JUDGEMENT && count.is_power_of_two() {
            self.judge(Sample::Growing, sink)
        } else {
            Ok(())
        }
    }

    fn judge(&mut self, sample: Sample, sink: &mut Sink) -> Result<(), Fault> {
        let lines = &*self.held.make_contiguous();
        let is_remark = |line: &Line| line.text.trim().is_empty() || is_comment(&line.text);
        if sample != Sample::WholeFile && lines.iter().all(is_remark) {
            if sample == Sample::Full {
                sink.reading.lines_skipped += lines.len() as u64;
                self.held.clear();
                self.held_bytes = 0;
            }
            return Ok(());
        }

        let survey = Survey::of(lines, sink.options);
        if are_grids(&survey, sample) {
            let sample: Vec<_> = lines.iter().map(|line| &*line.text).collect();
            self.reader = Some(Reader::Grids(GridReader::new(&sample, sink)?));
            return Ok(());
        }
        if sample == Sample::Growing && !survey.is_clear() {
            return Ok(());
        }
        let table = TableReader::new(&survey, sink)?;
        let table = table.ok_or_else(|| without_puzzles(lines, sample, sink))?;
        self.reader = Some(Reader::Table(table));
        Ok(())
    }
}

impl Reader {
    fn push(&mut self, line: Line, sink: &mut Sink) {
        match self {
            Self::Table(table) => table.push(line, sink),
            Self::Grids(grids) => grids.push(line, sink),
        }
    }
}

fn are_grids(survey: &Survey, sample: Sample) -> bool {
    // A long rule in a drawing looks like a damaged row of a table.
    let has_digit = |text: &str| text.contains(|symbol: char| symbol.is_ascii_digit());
    let (table_rows, others): (Vec<_>, Vec<_>) =
        survey.records.iter().partition(|it| it.is_row() && has_digit(&it.line.text));
    let others: Vec<_> = others.iter().map(|record| &*record.line.text).collect();
    if others.len() < 2 {
        return false;
    }
    let grid_rows = grids::count_rows(&others);
    match (sample, table_rows.len()) {
        (Sample::Growing, table_rows) => grid_rows >= 16 && table_rows == 0,
        (_, 0) => {
            grid_rows >= 3
                && grid_rows * 8
                    >= others.iter().filter(|it| has_digit(it) && !is_comment(it)).count()
        }
        (_, table_rows) => grid_rows >= 9 && grid_rows * 2 >= table_rows || survey.has_name_lines(),
    }
}

fn without_puzzles(lines: &[Line], sample: Sample, sink: &Sink) -> Fault {
    if let Some(fault) = lines.iter().take(4).find_map(|line| sniff::not_text(&line.text)) {
        return fault;
    }
    match lines.last() {
        _ if lines.iter().all(|line| line.text.trim().is_empty())
            && sink.reading.lines_skipped < SAMPLE_LINES as u64 =>
        {
            faults::empty_file()
        }
        Some(last) if sample == Sample::Full => {
            faults::no_puzzles(format_args!("the file's first {} lines", last.number))
        }
        _ => faults::no_puzzles("the file"),
    }
}

/// Whether a file's only line has boards that run into each other or into other text.
fn has_lost_line_ends(line: &str) -> bool {
    let is_cell = |symbol| cell_of_char(symbol).is_some();
    let words = line.split(|symbol: char| !is_cell(symbol) && !symbol.is_alphabetic());
    let (mut boards, mut is_glued) = (0, false);
    for word in words {
        let runs = word.split(|symbol| !is_cell(symbol));
        let inside: usize = runs.map(|run| run.len() / 81).sum();
        boards += inside;
        is_glued |= inside > 0 && word.len() > 81;
    }
    // Without line ends, only the separators within rows are left: 72 or 80 for each board.
    let separators = line.matches([',', ';']).count();
    let is_grid = separators > 0
        && (separators.is_multiple_of(72) || separators > 80 && separators.is_multiple_of(80))
        && line.split([',', ';']).all(|field| field.trim().len() <= 2);
    let is_one_long_board = boards == 2 && line.len() < 170 && line.contains([',', ';', ' ', '\t']);
    is_grid || boards >= 4 || is_glued && boards >= 2 && !is_one_long_board
}
