//! A large table that is stored column by column, as pandas writes it by default.
//!
//! Its first row is whole only at the file's end. So the file goes to a temporary one, which is
//! read at one place for each column and written out again as records. An object that turns out to
//! be no table is given back as it came.

use std::io::{BufReader, Read, Take, Write};

use super::node::{Holds, Node};
use super::parse::{HELD_BYTES, LONG_LIST, Parser};
use super::shape::{is_numbered, puzzle_column_of};
use crate::read::faults::{broken_json, unwritten};
use crate::read::text::{BITE, Cursor, layout::SAMPLE_BYTES};
use crate::read::{Fault, Sink, parser::Input};

const MOST_COLUMNS: usize = 256;
/// The rows that show whether the columns are a table.
const ROWS_JUDGED: usize = 16;

/// Appends the next of the text to read in the file's place, and says whether there is more.
pub type Replay = Box<dyn FnMut(&mut Vec<u8>) -> Result<bool, Fault> + Send>;

pub struct ColumnSpool {
    file: std::fs::File,
    length: u64,
    first_line: u64,
    line: u64,
    nesting: Nesting,
    members: Vec<Member>,
    /// How many values the file has.
    values: usize,
}

/// A member of the file's object: where its name and its cells start, and where it ends.
#[derive(Default)]
struct Member {
    start: u64,
    cells: u64,
    end: u64,
    line: u64,
    commas: u64,
    is_object: bool,
}

#[derive(Default)]
struct Nesting {
    depth: isize,
    quote: Option<u8>,
    is_escaped: bool,
}

impl Nesting {
    /// Returns whether the byte is a comma or a bracket, outside any string.
    #[inline]
    fn step(&mut self, byte: u8) -> bool {
        match (self.quote, byte) {
            (Some(_), _) if self.is_escaped => self.is_escaped = false,
            (Some(_), b'\\') => self.is_escaped = true,
            (Some(quote), _) if byte == quote => self.quote = None,
            (None, b'"' | b'\'') => self.quote = Some(byte),
            (None, b'[' | b'{') => self.depth += 1,
            (None, b']' | b'}') => self.depth -= 1,
            _ => {}
        }
        self.quote.is_none() && b",[]{}".contains(&byte)
    }
}

impl ColumnSpool {
    /// Whether `sample` ends inside an object that has long columns and no records.
    pub fn suits(sample: Cursor, sink: &Sink) -> bool {
        let is_column = |it: &Node| {
            let is_cell = |cell: &Node| {
                cell.holds != Holds::Boards && (it.is_array() || is_numbered(&cell.key))
            };
            it.holds != Holds::Board && it.children().iter().all(is_cell)
        };
        let is_long =
            |it: &Node| it.children().len() >= LONG_LIST || it.raw.len() > SAMPLE_BYTES / 2;
        let mut parser = Parser::new(sample, &sink.on_trial(sink.notation, BITE));
        let Ok(Some(b'{')) = parser.skip_space() else { return false };
        let Ok(object) = parser.value("".into(), 1) else { return false };
        let members = || object.children().iter();
        parser.is_cut
            && members().all(|it| it.key != "columns" && (!it.has_boards() || is_column(it)))
            && members().any(|it| it.children().len() > 1 && is_column(it) && is_long(it))
    }

    pub fn new(line: u64, sink: &Sink) -> Result<Self, Fault> {
        let file = sink.options.host().temporary_file().map_err(unwritten)?;
        let (nesting, members) = Default::default();
        Ok(Self { file, length: 0, first_line: line, line, nesting, members, values: 0 })
    }

    /// Takes all that has come, and so returns false.
    pub fn read(&mut self, cursor: &mut Cursor, sink: &mut Sink) -> Result<bool, Fault> {
        sink.options.host().take_disk(cursor.rest.len() as u64)?;
        self.file.write_all(cursor.rest).map_err(unwritten)?;
        for &byte in cursor.rest {
            (self.length, self.line) = (self.length + 1, self.line + u64::from(byte == b'\n'));
            if !self.nesting.step(byte) || self.members.len() > MOST_COLUMNS {
                continue;
            }
            match (byte, self.nesting.depth, self.members.last_mut()) {
                (b'[' | b'{', 2, Some(it)) => {
                    (it.cells, it.line, it.is_object) = (self.length, self.line, byte == b'{')
                }
                (b',', 2, Some(member)) => member.commas += 1,
                (b'{' | b',', 1, last) | (b'}', 0, last) => {
                    last.into_iter().for_each(|member| member.end = self.length - 1);
                    let next = Member { start: self.length, ..Member::default() };
                    self.members.extend((byte != b'}').then_some(next));
                    self.values += usize::from(byte == b'{');
                }
                _ => {}
            }
        }
        sink.spend(cursor.rest.len());
        cursor.advance(cursor.rest.len(), 0);
        Ok(false)
    }

    /// The text to read now that the file has ended, and the line that it starts on.
    pub fn replay(&self, sink: &Sink) -> Result<(u64, Replay), Fault> {
        let file = self.file.try_clone().and_then(Input::new).map_err(unwritten)?;
        let mut all = file.clone();
        let copy = move |text: &mut _| {
            Ok(all.by_ref().take(BITE as u64).read_to_end(text).map_err(unwritten)? > 0)
        };
        Ok(self.as_table(&file, sink)?.unwrap_or((self.first_line, Box::new(copy))))
    }

    fn as_table(&self, file: &Input, sink: &Sink) -> Result<Option<(u64, Replay)>, Fault> {
        let section = |start, end: u64| file.at(start).take(end.saturating_sub(start));
        let text = |start, end| {
            let mut text = Vec::new();
            section(start, end).read_to_end(&mut text).map_err(unwritten)?;
            Ok::<_, Fault>(Vec::from_iter(text.trim_ascii().iter().map(on_one_line)))
        };
        let commas = self.members.iter().map(|it| it.commas).max().unwrap_or(0);
        let (members, others): (Vec<_>, Vec<_>) =
            self.members.iter().partition(|it| it.commas == commas);
        let held = members.iter().map(|it| it.cells.saturating_sub(it.start));
        let held: u64 = held.chain(others.iter().map(|it| it.end.saturating_sub(it.start))).sum();
        let is_whole =
            self.values == 1 && self.nesting.depth == 0 && self.members.len() <= MOST_COLUMNS;
        if !is_whole || commas == 0 || members.len() < 2 || held > HELD_BYTES as u64 / 4 {
            return Ok(None);
        }
        let column = |it: &&Member| {
            let cells = BufReader::new(section(it.cells, it.end));
            Ok(Column {
                name: text(it.start, it.cells.saturating_sub(1))?,
                cells,
                has_keys: it.is_object,
            })
        };
        let mut head = b"{".to_vec();
        for member in &members {
            let mut column = column(member)?;
            head.extend([&column.name[..], b"["].concat());
            for _ in 0..=commas.min(ROWS_JUDGED as u64) {
                column.next_cell(HELD_BYTES / ROWS_JUDGED / members.len(), &mut head)?;
                head.push(b',');
            }
            head.extend(b"],");
        }
        head.push(b'}');
        let Some(head) = Parser::whole(&head, sink) else { return Ok(None) };
        let leader = match puzzle_column_of(&head, sink) {
            Some(puzzles) => head.children().element_offset(puzzles).unwrap_or(0),
            None if head.children().iter().filter(|it| it.has_boards()).count() > 1 => {
                return Ok(None);
            }
            None => 0,
        };
        let mut start =
            others.iter().map(|it| text(it.start, it.end)).collect::<Result<Vec<_>, _>>()?;
        start.retain(|member| !member.is_empty());
        start.push(b"\"rows\":[".into());
        let mut start = [&b"{"[..], &start.join(&b',')].concat();
        let mut columns = members.iter().map(column).collect::<Result<Vec<_>, Fault>>()?;
        let (mut rows, limit) = (0..=commas, sink.options.longest_record());
        let transpose = move |text: &mut Vec<u8>| {
            text.append(&mut start);
            let enough = text.len() + BITE / 2;
            while text.len() < enough
                && let Some(row) = rows.next()
            {
                write_row(&mut columns, leader, limit, text)?;
                text.extend(if row == commas { &b"]}"[..] } else { b"," });
            }
            Ok(!rows.is_empty())
        };
        Ok(Some((members[leader].line, Box::new(transpose))))
    }
}

/// Writes the next cell of each column as a record, on the line of the `leader`'s.
fn write_row(
    row: &mut [Column],
    leader: usize,
    limit: usize,
    text: &mut Vec<u8>,
) -> Result<(), Fault> {
    let (start, mut first_key, mut lines) = (text.len(), None, 0);
    for (index, column) in row.iter_mut().enumerate() {
        text.push(if index == 0 { b'{' } else { b',' });
        text.extend(&column.name);
        let (key, passed) = column.next_cell(limit.saturating_sub(text.len() - start), text)?;
        if *first_key.get_or_insert(key) != key {
            return Err(broken_json(1, "its columns do not have the same keys in the same order"));
        }
        lines = if index == leader { passed } else { lines };
    }
    text.push(b'}');
    text.splice(start..start, std::iter::repeat_n(b'\n', lines.min(BITE)));
    Ok(())
}

struct Column {
    /// With its quotes and its colon.
    name: Vec<u8>,
    cells: BufReader<Take<Input>>,
    has_keys: bool,
}

impl Column {
    /// Writes the next cell on one line. One that is over `limit` becomes a string that is too.
    /// Gives a digest of its key, and how many lines it passed.
    fn next_cell(&mut self, limit: usize, text: &mut Vec<u8>) -> Result<(u64, usize), Fault> {
        let (start, mut nesting, mut is_in_key) = (text.len(), Nesting::default(), self.has_keys);
        let (mut key, mut lines) = (0_u64, 0);
        for byte in self.cells.by_ref().bytes() {
            let byte = byte.map_err(unwritten)?;
            lines += usize::from(byte == b'\n');
            if nesting.step(byte) && (nesting.depth < 0 || nesting.depth == 0 && byte == b',') {
                break;
            } else if is_in_key {
                is_in_key = byte != b':' || nesting.quote.is_some();
                key = if byte > b' ' { key.wrapping_mul(257) ^ u64::from(byte) } else { key };
            } else if text.len() - start <= limit {
                text.push(on_one_line(&byte));
            }
        }
        if text.len() - start > limit {
            text.truncate(start);
            text.extend(format!("\"{}\"", " ".repeat(limit + 1)).bytes());
        }
        Ok((key, lines))
    }
}

fn on_one_line(&byte: &u8) -> u8 {
    byte.max(b' ')
}
