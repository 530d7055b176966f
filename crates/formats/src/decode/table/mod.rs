//! Files with one puzzle on each line, alone or among other columns.

mod header;
mod join;
mod plan;
mod regular;
mod row;
mod split;
mod spread;
mod survey;

pub use survey::Survey;

use super::lines::Line;
use super::sink::Sink;
use crate::fault::Fault;
use join::Joiner;
use plan::Plan;
use split::Field;

pub struct TableReader {
    plan: Plan,
    joiner: Joiner,
    /// Scratch space.
    fields: Vec<Field>,
}

impl TableReader {
    /// `None` if nothing in the survey resembles a puzzle.
    pub fn new(survey: &Survey, sink: &mut Sink) -> Result<Option<Self>, Fault> {
        let joiner = Joiner::new(survey.separator, sink.options.max_record_bytes);
        Ok(Plan::new(survey, sink)?.map(|plan| Self { plan, joiner, fields: Vec::new() }))
    }

    pub fn push(&mut self, line: Line, sink: &mut Sink) {
        let Self { plan, joiner, fields } = self;
        joiner.push(line, &mut |record| row::read(plan, &record, fields, sink));
    }

    pub fn finish(&mut self, sink: &mut Sink) {
        let Self { plan, joiner, fields } = self;
        joiner.release(&mut |record| row::read(plan, &record, fields, sink));
    }

    /// Reads whole rows straight from `input` for as long as they are regular, and counts them in
    /// `lines`. [`Self::push`] would give the same rows.
    pub fn read_regular_rows(&mut self, input: &mut &[u8], lines: &mut u64, sink: &mut Sink) {
        if self.joiner.is_idle()
            && self.plan.spread.is_empty()
            && self.plan.roles.prediction.is_none()
        {
            regular::read(&self.plan, input, lines, sink);
        }
    }
}
