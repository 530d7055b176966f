//! Reads one record of a table, however irregular.

use ninefold_core::ReadError;
use ninefold_core::internals::text::syntax::run_of_cells;

use super::header::gist;
use super::plan::{Plan, Slot};
use super::split::{Field, Separator, merge, split};
use super::survey::is_rule;
use crate::decode::columns::numbered;
use crate::decode::faults;
use crate::decode::lines::Line;
use crate::decode::sink::Sink;
use crate::decode::value::{
    Found, ValueKind, as_solution, find_board, is_comment, is_empty, resembles_board,
};
use crate::rows::{FieldName, Written};

pub fn read(plan: &Plan, record: &Line, fields: &mut Vec<Field>, sink: &mut Sink) {
    let text = &*record.text;
    if record.is_too_long && !is_comment(text) {
        let error = faults::record_too_long(sink.options.max_record_bytes);
        return sink.rows.push(record.number, Err(error));
    }
    if plan.header_line == Some(record.number) {
        return;
    }
    if record.number < plan.first_row_line
        || is_comment(text)
        || is_blank(text, plan)
        || is_rule(text)
    {
        sink.reading.lines_skipped += 1;
        return;
    }

    split(text, plan.separator, fields);
    let shape = plan.spread.gather(text, fields);
    let shift = if shape.is_ok() { shift_of(plan, text, fields) } else { 0 };
    if plan.separator == Separator::Spaces {
        let last = (plan.slots.len() - 1).saturating_add_signed(shift);
        let has_board = |field: &Field| plan.seeks_solution && field.span.len() == 81;
        if matches!(plan.slots.last(), Some(Slot::Column(_)))
            && !fields.iter().skip(last).any(has_board)
        {
            merge(fields, last..fields.len());
        }
    }
    let puzzle = fields.get(plan.roles.puzzle.saturating_add_signed(shift));
    let found = match &shape {
        Ok(()) => read_puzzle(plan, text, puzzle),
        Err(error) => failed(error.clone()),
    };
    if found.board.is_err() && plan.headings.contains(&gist(text)) {
        sink.reading.lines_skipped += 1;
        return;
    }
    sink.rows.push(record.number, found.board);
    if shape.is_ok() {
        let mut rest = Rest { plan, has_solution: found.solution.is_some(), note: found.note };
        if let Some(solution) = found.solution {
            sink.rows.set_solution(solution);
        }
        rest.read(text, fields, shift, sink);
    }
}

/// Nothing but separators, empty quotes and brackets.
fn is_blank(text: &str, plan: &Plan) -> bool {
    let is_filler = |symbol: char| {
        symbol.is_whitespace()
            || matches!(symbol, ',' | ';' | '"' | '\0' | '[' | ']')
            || Some(symbol) == plan.separator.symbol()
    };
    text.chars().all(is_filler)
}

/// How far the puzzle is from its column, in a row whose earlier text has a separator too many or
/// too few.
fn shift_of(plan: &Plan, text: &str, fields: &[Field]) -> isize {
    let expected = plan.roles.puzzle;
    let is_in_place = || fields.get(expected).is_some_and(|it| resembles_board(&it.text(text)));
    let is_ragged = fields.len() != plan.usual_width || plan.separator == Separator::Spaces;
    if !is_ragged || is_in_place() {
        return 0;
    }
    let is_unsolved = |&index: &usize| ValueKind::of(&fields[index].text(text)).is_unsolved();
    let mut unsolved = (0..fields.len()).filter(is_unsolved);
    let has_rival =
        plan.board_columns.iter().any(|&it| it != expected && Some(it) != plan.roles.solution);
    match (unsolved.next(), unsolved.next()) {
        (Some(index), None) if !has_rival => index as isize - expected as isize,
        _ => 0,
    }
}

fn failed(error: ReadError) -> Found {
    Found::alone(Err(error))
}

fn read_puzzle(plan: &Plan, record: &str, field: Option<&Field>) -> Found {
    let Some(field) = field else {
        let position = plan.spread.position(plan.roles.puzzle) + 1;
        let detail = format!("the row ends before column {position}, which holds the puzzle");
        return failed(faults::missing_puzzle(detail));
    };
    let text = field.text(record);
    if is_empty(&text) {
        return failed(faults::missing_puzzle("the puzzle's field is empty"));
    }
    if !field.is_quoted && text.matches('"').count() % 2 == 1 {
        return failed(faults::broken_record("the puzzle has a stray quote"));
    }
    // A file that was joined to one with another separator has whole rows in this field.
    let is_whole_row = field.span.len() == record.len() && plan.roles.solution.is_some();
    find_board(&text, "puzzle", plan.seeks_solution || is_whole_row)
}

/// The fields of a row other than its puzzle.
struct Rest<'a> {
    plan: &'a Plan,
    has_solution: bool,
    /// Text that shared a field with a board.
    note: String,
}

impl Rest<'_> {
    fn read(&mut self, text: &str, fields: &[Field], shift: isize, sink: &mut Sink) {
        let puzzle = self.plan.roles.puzzle;
        let found_at = puzzle.saturating_add_signed(shift);
        for (index, field) in fields.iter().enumerate() {
            let place = match index {
                _ if index >= found_at => index - found_at + puzzle,
                _ if index < puzzle => index,
                _ => usize::MAX,
            };
            match self.plan.slots.get(place) {
                Some(Slot::Puzzle) => {}
                Some(Slot::Solution) => self.read_solution(&field.text(text), sink),
                _ => self.pass_through(place, index, &field.value(text), sink),
            }
        }
        if !self.note.is_empty() {
            let name = self.plan.names.unclaimed("note".to_owned());
            sink.rows.push_field(FieldName::Extra(&name), &self.note);
        }
    }

    fn read_solution(&mut self, text: &str, sink: &mut Sink) {
        if !is_empty(text) {
            let found = find_board(text, "solution", false);
            sink.rows.set_solution(as_solution(found.board, text));
            if !self.note.is_empty() && !found.note.is_empty() {
                self.note.push(' ');
            }
            self.note += &found.note;
        }
    }

    /// `place` is the field's slot, if it has one, and `index` where it stands in the row.
    fn pass_through(&mut self, place: usize, index: usize, value: &str, sink: &mut Sink) {
        if self.plan.roles.prediction == Some(place) {
            sink.rows.set_written(Written::Prediction, value);
        } else if self.plan.seeks_solution
            && !self.has_solution
            && let Some(solution) = run_of_cells(value).filter(|board| board.is_complete())
        {
            self.has_solution = true;
            return sink.rows.set_solution(Ok(solution));
        }
        match self.plan.slots.get(place) {
            Some(&Slot::Column(column)) => sink.rows.push_field(FieldName::Column(column), value),
            _ if value.is_empty() => {}
            Some(_) => sink.rows.push_field(FieldName::Extra(&self.plan.titles[place]), value),
            None => {
                let name = self.plan.names.unclaimed(numbered(self.plan.spread.position(index)));
                sink.rows.push_field(FieldName::Extra(&name), value);
            }
        }
    }
}
