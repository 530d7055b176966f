//! JSON and JSON Lines: boards or records, at any depth, read as a stream.

mod lexer;
mod node;
mod record;
mod shape;
mod tree;
mod walk;

use super::detected::Layout;
use super::faults;
use super::sink::Sink;
use crate::fault::Fault;
use lexer::{Lexer, Token};
use tree::{Spot, Tree};
use walk::Walker;

#[derive(Default)]
pub struct JsonReader {
    lexer: Lexer,
    tree: Tree,
    walker: Walker,
    /// Whether the line has had no token yet.
    is_at_line_start: bool,
    has_ended: bool,
}

impl JsonReader {
    pub fn feed(&mut self, input: &mut &[u8], sink: &mut Sink) -> Result<(), Fault> {
        loop {
            self.walker.run(sink)?;
            if input.is_empty() || sink.is_full() {
                return Ok(());
            }
            if let Some(token) = self.lexer.next(input, sink) {
                self.push(token, sink)?;
            }
            if self.tree.is_barren {
                return Err(self.without_puzzles(&format!("the first {} bytes", self.lexer.offset)));
            }
        }
    }

    pub fn finish(&mut self, sink: &mut Sink) -> Result<bool, Fault> {
        if !std::mem::replace(&mut self.has_ended, true) {
            if let Some(token) = self.lexer.finish(sink) {
                self.push(token, sink)?;
            }
            if self.tree.is_open() {
                let spot = Spot { line: self.lexer.lines + 1, offset: self.lexer.offset };
                self.recover("the file ends before its brackets are closed".to_owned(), spot)?;
            }
            if !self.tree.has_boards() {
                return Err(self.without_puzzles("the JSON"));
            }
            self.tree.finish(&mut self.walker);
        }
        self.note_layout(sink);
        self.walker.run(sink)?;
        match sink.is_full() {
            false if !self.walker.records.has_rows() => Err(faults::no_puzzles("the JSON")),
            is_full => Ok(!is_full),
        }
    }

    pub fn memory(&self) -> usize {
        self.tree.held_bytes
    }

    fn without_puzzles(&self, scope: &str) -> Fault {
        match &self.tree.first_break {
            Some((line, cause)) => faults::broken_json(*line, cause),
            None => faults::no_puzzles(scope),
        }
    }

    fn note_layout(&self, sink: &mut Sink) {
        sink.reading.layout =
            Some(if self.tree.values > 1 { Layout::JsonLines } else { Layout::Json });
    }

    fn push(&mut self, token: Token, sink: &mut Sink) -> Result<(), Fault> {
        self.note_layout(sink);
        let is_line_end = matches!(token, Token::LineEnd);
        let is_first = std::mem::replace(&mut self.is_at_line_start, is_line_end);
        let spot =
            Spot { line: self.lexer.lines + u64::from(!is_line_end), offset: self.lexer.offset };
        let starts_record = is_first && matches!(token, Token::Mark(b'{'));
        let Err(cause) = self.tree.push(token, spot, &mut self.walker) else { return Ok(()) };

        // Only the second line shows that the first was cut short.
        if starts_record && self.tree.open_line() == Some(spot.line - 1) {
            let cause = "the line ends before its brackets are closed".to_owned();
            self.recover(cause, Spot { line: spot.line - 1, ..spot })?;
            self.is_at_line_start = false;
            return self.push(Token::Mark(b'{'), sink);
        }
        if !is_line_end {
            self.lexer.skip_line();
        }
        self.recover(cause, spot)
    }

    fn recover(&mut self, cause: String, spot: Spot) -> Result<(), Fault> {
        if !self.tree.can_recover_on(spot.line) {
            return Err(faults::broken_json(spot.line, &cause));
        }
        self.tree.abandon(cause, spot, &mut self.walker);
        Ok(())
    }
}
