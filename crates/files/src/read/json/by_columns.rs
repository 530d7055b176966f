//! A large table that is stored column by column, as pandas writes it by default.
//!
//! Its first row is whole only at the file's end. So the file goes to a temporary one, which is
//! read at one place for each column and written out again as records. An object that turns out to
//! be no table is given back as it came.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::os::unix::fs::FileExt;
use std::sync::Arc;

use super::node::{Holds, Node};
use super::parse::{HELD_BYTES, LONG_LIST, Parser};
use super::shape::{is_numbered, puzzle_column_of};
use crate::fault::Fault;
use crate::read::faults::{self, unwritten};
use crate::read::table::plan::trial;
use crate::read::table::sink::{BITE, Sink};
use crate::read::text::layout::SAMPLE_BYTES;
use crate::read::text::lines::Cursor;

const MOST_COLUMNS: usize = 256;
/// The rows that show whether the columns are a table.
const ROWS_JUDGED: usize = 16;

/// The text to read in the file's place, in pieces.
pub type Replay = Box<dyn Iterator<Item = Result<Vec<u8>, Fault>> + Send>;

pub struct ColumnSpool {
    file: Arc<File>,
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
        let judge = |sink: &mut Sink| {
            let mut parser = Parser::new(sample, sink);
            let object =
                matches!(parser.skip_space(), Ok(Some(b'{'))).then(|| parser.value("".into(), 1));
            let members = object.iter().flatten().flat_map(Node::children);
            Ok(parser.is_cut
                && members
                    .clone()
                    .all(|it| it.key != "columns" && (!it.has_boards() || is_column(it)))
                && members
                    .clone()
                    .any(|it| it.children().len() > 1 && is_column(it) && is_long(it)))
        };
        trial(sink, sink.notation, BITE, judge).is_ok_and(|it| it.reader)
    }

    pub fn new(line: u64, sink: &Sink) -> Result<Self, Fault> {
        let file = Arc::new(sink.options.host.temporary_file().map_err(unwritten)?);
        let (nesting, members) = Default::default();
        Ok(Self { file, length: 0, first_line: line, line, nesting, members, values: 0 })
    }

    /// Takes all that has come, and so returns false.
    pub fn read(&mut self, cursor: &mut Cursor, sink: &mut Sink) -> Result<bool, Fault> {
        sink.options.host.take_disk(cursor.rest.len() as u64)?;
        (&*self.file).write_all(cursor.rest).map_err(unwritten)?;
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
                    self.members.extend(
                        (byte != b'}').then(|| Member { start: self.length, ..Member::default() }),
                    );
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
        if let Some(table) = self.as_table(sink)? {
            return Ok(table);
        }
        let mut file = self.section(0, self.length);
        let next = move || {
            let mut piece = Vec::new();
            let length = file.by_ref().take(BITE as u64).read_to_end(&mut piece).map_err(unwritten);
            length.map(|length| (length > 0).then_some(piece)).transpose()
        };
        Ok((self.first_line, Box::new(std::iter::from_fn(next))))
    }

    fn section(&self, start: u64, end: u64) -> io::Take<Section> {
        Section { file: self.file.clone(), at: start }.take(end.saturating_sub(start))
    }

    fn text(&self, start: u64, end: u64) -> Result<Vec<u8>, Fault> {
        let mut text = Vec::new();
        self.section(start, end).read_to_end(&mut text).map_err(unwritten).map(|_| text)
    }

    fn as_table(&self, sink: &Sink) -> Result<Option<(u64, Replay)>, Fault> {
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
        let limit = sink.options.longest_record();
        let column = |it: &&Member| {
            let mut name = self.text(it.start, it.cells - 1)?.trim_ascii().to_vec();
            name.retain(|&byte| byte >= b' ');
            let cells = BufReader::new(self.section(it.cells, it.end));
            Ok(Column { name, cells, has_keys: it.is_object })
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
        let Ok(head) = Parser::new(Cursor::over(&head, 1), sink).value("".into(), 1) else {
            return Ok(None);
        };
        let puzzles = puzzle_column_of(&head, sink);
        if puzzles.is_none() && head.children().iter().filter(|it| it.has_boards()).count() > 1 {
            return Ok(None);
        }
        let leader = head
            .children()
            .iter()
            .position(|it| puzzles.is_some_and(|puzzles| std::ptr::eq(it, puzzles)));
        let (leader, mut start) = (leader.unwrap_or(0), b"{".to_vec());
        for other in others.iter().map(|it| self.text(it.start, it.end)) {
            let other = other?;
            start.extend(
                other
                    .iter()
                    .map(on_one_line)
                    .chain((!other.trim_ascii().is_empty()).then_some(b',')),
            );
        }
        start.extend(b"\"rows\":[");
        let mut columns = members.iter().map(column).collect::<Result<Vec<_>, Fault>>()?;
        let mut rows = 0..=commas;
        let next = move || {
            let mut piece = Vec::new();
            while piece.len() < BITE / 2
                && let Some(row) = rows.next()
            {
                if let Err(fault) = write_row(&mut columns, leader, limit, &mut piece) {
                    return Some(Err(fault));
                }
                piece.extend(if row == commas { &b"]}"[..] } else { b"," });
            }
            (!piece.is_empty()).then_some(Ok(piece))
        };
        Ok(Some((
            members[leader].line,
            Box::new([Ok(start)].into_iter().chain(std::iter::from_fn(next))),
        )))
    }
}

/// Writes the next cell of each column as a record, on the line of the `leader`'s.
fn write_row(
    columns: &mut [Column],
    leader: usize,
    limit: usize,
    text: &mut Vec<u8>,
) -> Result<(), Fault> {
    let (start, mut first_key, mut lines) = (text.len(), None, 0);
    for (index, column) in columns.iter_mut().enumerate() {
        text.push(if index == 0 { b'{' } else { b',' });
        text.extend(&column.name);
        let (key, passed) = column.next_cell(limit.saturating_sub(text.len() - start), text)?;
        if *first_key.get_or_insert(key) != key {
            return Err(faults::broken_json(
                1,
                "its columns do not have the same keys in the same order",
            ));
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
    cells: BufReader<io::Take<Section>>,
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
                key =
                    if byte > b' ' { key.wrapping_mul(257).wrapping_add(byte.into()) } else { key };
            } else if text.len() - start <= limit {
                text.push(on_one_line(&byte));
            }
        }
        if text.len() - start > limit {
            text[start..].fill(b' ');
            text.insert(start, b'"');
            text.push(b'"');
        }
        Ok((key, lines))
    }
}

fn on_one_line(&byte: &u8) -> u8 {
    byte.max(b' ')
}

/// Reads a file from a place of its own.
struct Section {
    file: Arc<File>,
    at: u64,
}

impl Read for Section {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.read_at(buffer, self.at).inspect(|&length| self.at += length as u64)
    }
}
