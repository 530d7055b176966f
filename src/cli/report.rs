//! What the command line makes of each question's reply.

use std::fmt::Display;

use ninefold_core::unstable::{self as core, FromOptions, Question};
use ninefold_core::{Cell, Change, Status, Step, Warning};

use super::draw::{draw, draw_on};

pub trait Report: FromOptions + Question {
    /// The reply, for a person at a terminal.
    fn describe(&self, reply: &Self::Reply) -> String;

    /// Whether the exit status is 0.
    fn is_well(reply: &Self::Reply) -> bool;
}

impl Report for core::ValidateRequest {
    fn describe(&self, found: &Self::Reply) -> String {
        let cells = self.game.board.size().pow(2);
        let verdict = match (found.valid, found.complete) {
            (true, true) => "valid and complete\n".to_owned(),
            (true, false) => format!("valid, with {} of {cells} cells filled\n", found.clues),
            (false, _) => format!("invalid:\n{}", lines("  ", &found.conflicts)),
        };
        let changed = lines("a given was changed at ", found.changed_givens.iter().flatten());
        let mistakes = lines("a mistake at ", found.mistakes.iter().flatten());
        warn(&found.warnings) + &draw(&self.game.board) + &verdict + &changed + &mistakes
    }

    fn is_well(found: &Self::Reply) -> bool {
        found.valid && found.changed_givens.iter().chain(&found.mistakes).all(Vec::is_empty)
    }
}

impl Report for core::SolveRequest {
    fn describe(&self, found: &Self::Reply) -> String {
        let verdict = match found.status {
            Status::Unique => "unique: this is the only solution".to_owned(),
            Status::Multiple => {
                let bound = if found.count_exact == Some(true) { "" } else { "at least " };
                format!("multiple: two of {bound}{} solutions", found.count.unwrap_or_default())
            }
            Status::Unsolvable => "unsolvable: it breaks no rule, but has no solution".to_owned(),
            Status::Invalid => format!("invalid:\n{}", lines("  ", &found.conflicts)),
            Status::Undecided => "undecided: the work limit ran out; --work-limit raises it".into(),
        };
        let first = found.solution.clone().unwrap_or_else(|| self.board.grid());
        let grids = [&first].into_iter().chain(&found.other_solution);
        let drawings: String = grids.map(|grid| draw_on(&self.board, grid)).collect();
        let listed = lines("", found.solutions.iter().flatten());
        warn(&found.warnings) + &drawings + &verdict + "\n" + &listed
    }

    fn is_well(found: &Self::Reply) -> bool {
        found.status == Status::Unique
    }
}

impl Report for core::HintRequest {
    fn describe(&self, hint: &Self::Reply) -> String {
        let is_solved = !self.game.board.digits().contains(&0);
        let advice = match (&hint.mistakes, hint.steps.as_deref()) {
            (Some(cells), _) => lines("a mistake at ", cells),
            (_, None) => not_unique(hint.status),
            (_, Some([])) if is_solved => "the board is solved".to_owned(),
            (_, Some([])) => "no step follows from this draft".to_owned(),
            (_, Some(steps)) => lines("", steps.iter().map(describe_step)),
        };
        warn(&hint.warnings) + &draw(&self.game.board) + &advice
    }

    fn is_well(hint: &Self::Reply) -> bool {
        hint.steps.is_some()
    }
}

impl Report for core::RateRequest {
    fn describe(&self, found: &Self::Reply) -> String {
        let top =
            warn(&found.warnings) + &draw(self.game.givens.as_ref().unwrap_or(&self.game.board));
        let Some(level) = found.level else { return top + &not_unique(found.status) };
        let steps = lines("", found.steps.iter().flatten().map(describe_step));
        let bound = if found.lower_bound == Some(true) { "at least " } else { "" };
        let uses =
            found.techniques.iter().flatten().map(|(name, count)| format!("{count:>4} {name}"));
        let rating = found.rating.map(|rating| format!(": rated {bound}{rating:.1}"));
        let open =
            found.candidates.as_ref().map(|all| all.iter().filter(|it| it.len() > 1).count());
        let open = open.map(|open| format!(", as far as logic goes; it leaves {open} cells open"));
        format!("{top}{steps}{level}{}\n{}", rating.or(open).unwrap_or_default(), lines("", uses))
    }

    fn is_well(found: &Self::Reply) -> bool {
        found.level.is_some()
    }
}

impl Report for core::RepairRequest {
    fn describe(&self, found: &Self::Reply) -> String {
        let repairs = found.repairs.iter().map(|repair| {
            let changes: Vec<_> = repair.changes.iter().map(describe_change).collect();
            format!("{}: {}", changes.join("; "), repair.status)
        });
        let advice =
            format!("{}:\n{}", found.status, lines("  ", repairs.chain(found.detail.clone())));
        warn(&found.warnings) + &draw(&self.game.board) + &advice
    }

    fn is_well(found: &Self::Reply) -> bool {
        found.status == Status::Unique && found.repairs.is_empty()
    }
}

impl Report for core::RenderRequest {
    fn describe(&self, picture: &Self::Reply) -> String {
        picture.svg.clone()
    }

    fn is_well(picture: &Self::Reply) -> bool {
        picture.status.is_none_or(|status| status == Status::Unique)
    }
}

impl Report for core::ShareRequest {
    fn describe(&self, links: &Self::Reply) -> String {
        let (warnings, status) = (warn(&links.warnings), links.status);
        format!("{warnings}{status}\n\n{}\n\n{}", links.sudokupad, links.fpuzzles)
    }

    fn is_well(links: &Self::Reply) -> bool {
        links.status == Status::Unique
    }
}

impl Report for core::AnalyzeRequest {
    fn describe(&self, analysis: &Self::Reply) -> String {
        let mut text = warn(&analysis.warnings);
        let has_solutions = matches!(analysis.status, Status::Unique | Status::Multiple);
        if let Some(cells) = analysis.true_candidates.as_ref().filter(|_| has_solutions) {
            let width = cells.iter().map(String::len).max().unwrap_or_default();
            for row in cells.chunks(cells.len().isqrt()) {
                let row: Vec<_> = row.iter().map(|digits| format!("{digits:width$}")).collect();
                text += &format!("{}\n", row.join(" ").trim_end());
            }
        }
        text += &format!("{}\n{}", analysis.status, lines("  ", &analysis.conflicts));
        match analysis.redundant_clues.as_deref() {
            Some([]) => text += "minimal: every clue is needed\n",
            Some(cells) => {
                let names: Vec<_> =
                    cells.iter().map(|it| format!("r{}c{}", it.row, it.col)).collect();
                text += &format!("any one of these clues can go: {}\n", names.join(" "));
            }
            None => {}
        }
        text + &analysis.canonical.map(|form| format!("canonical: {form}")).unwrap_or_default()
    }

    fn is_well(analysis: &Self::Reply) -> bool {
        analysis.status == Status::Unique
    }
}

/// A line for each item.
fn lines(lead: &str, items: impl IntoIterator<Item: Display>) -> String {
    items.into_iter().map(|item| format!("{lead}{item}\n")).collect()
}

fn warn(warnings: &[Warning]) -> String {
    lines("warning: ", warnings)
}

fn not_unique(status: Status) -> String {
    let draft = if status == Status::Multiple { "--draft, or " } else { "" };
    format!("{status}: this needs a board with one solution; try {draft}`ninefold repair`")
}

fn describe_step(step: &Step) -> String {
    let rating = step.rating.map(|rating| format!("{rating:.1} ")).unwrap_or_default();
    format!("{rating}{}: {}", step.technique, step.explanation)
}

fn describe_change(&Change { row, col, from, to }: &Change) -> String {
    let cell = Cell { row, col };
    match (from, to) {
        (0, _) => format!("add {to} at {cell}"),
        (_, 0) => format!("remove {from} at {cell}"),
        _ => format!("change {from} to {to} at {cell}"),
    }
}
