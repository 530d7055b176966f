//! f-puzzles' JSON, put into our rules.

use std::collections::{BTreeSet, HashSet};

use serde_json::Value;

use super::{Described, about, digit, items, line_from, not, number, once_each, ray};
use crate::model::{
    Along, Cell, Code, Diagonal, Digits, MAX_SIZE, MIN_SIZE, ReadError, Rule, Rulebook, Shape,
    Unapplied, excerpt,
};

/// Members that say nothing of the solution, or that are read apart from the constraints.
const OTHER_MEMBERS: [&str; 14] = [
    "size",
    "grid",
    "title",
    "author",
    "ruleset",
    "solution",
    "successMessage",
    "highlightConflicts",
    "disabledlogic",
    "truecandidatesoptions",
    "fogofwar",
    "foglight",
    "triggereffect",
    "metadata",
];

/// A cage with such a value only lifts the fog from its cells.
const FOG_VALUES: [&str; 2] = ["FOW", "FOGLIGHT"];

const DRAWINGS: [&str; 5] = ["line", "text", "circle", "rectangle", "cage"];

/// Our own links keep here, in our form, the rules that f-puzzles can't state.
pub const OWN_MEMBER: &str = "ninefold";

pub fn read(puzzle: &Value) -> Result<Described, ReadError> {
    let rows = puzzle["grid"].as_array().map_or(&[][..], Vec::as_slice);
    let size = rows.len();
    let cells: Vec<_> = rows.iter().flat_map(items).collect();
    let is_square = rows.iter().all(|row| items(row).len() == size)
        && cells.iter().all(|cell| cell.is_object())
        && (puzzle["size"].is_null() || number(&puzzle["size"]) == Some(size as u32));
    if !is_square || !(MIN_SIZE..=MAX_SIZE).contains(&size) {
        return Err(bad(
            "grid",
            format!("needs `size` rows of `size` cells, {MIN_SIZE} to {MAX_SIZE}"),
        ));
    }
    let shape = shape_of(&cells, size)?;
    let (clues, candidates) = digits_of(&cells, &shape)?;

    let (mut rules, mut unapplied) = (Vec::new(), Unapplied::default());
    for (name, value) in constraints(puzzle) {
        let constraint = Constraint { puzzle, shape: &shape, name, value };
        constraint.add_to(&mut rules, &mut unapplied).map_err(|why| bad(name, why))?;
        Rulebook::check_rule_count(rules.len())?;
    }
    note_drawings(puzzle, &rules, &mut unapplied);
    let either = |own, name| {
        Some(&puzzle[own])
            .filter(|it: &&Value| it.as_str() > Some(""))
            .unwrap_or(&puzzle["metadata"][name])
    };
    let texts = [either("title", "title"), either("author", "author"), either("ruleset", "rules")];
    let name =
        if std::ptr::eq(texts[2], &puzzle["ruleset"]) { "ruleset" } else { "metadata.rules" };
    let about = about(texts, name, &mut unapplied);
    // SudokuPad keeps switches such as `antiknight` there too.
    for (name, value) in puzzle["metadata"].as_object().into_iter().flatten() {
        if value == true && puzzle[name] != true {
            unapplied.add_rule(format!("metadata.{}", excerpt(name)));
        }
    }
    Ok(Described { shape, rules, clues, candidates, unapplied, about })
}

/// The rules that one member would state, beside those that `puzzle` has.
pub fn rules_of(name: &str, value: &Value, puzzle: &Value, shape: &Shape) -> Option<Vec<Rule>> {
    let (constraint, mut rules) = (Constraint { puzzle, shape, name, value }, Vec::new());
    constraint.add_to(&mut rules, &mut Unapplied::default()).ok().map(|()| rules)
}

/// The members that state rules, and are in use.
fn constraints(puzzle: &Value) -> impl Iterator<Item = (&str, &Value)> {
    let members = puzzle.as_object().into_iter().flatten();
    members.map(|(name, value)| (name.as_str(), value)).filter(|(name, value)| {
        let is_unused = matches!(value, Value::Null | Value::Bool(false))
            || value.as_array().is_some_and(Vec::is_empty);
        !is_unused && !OTHER_MEMBERS.contains(name) && !DRAWINGS.contains(name)
    })
}

/// Names each kind of drawing that has one which pictures none of `rules`.
fn note_drawings(puzzle: &Value, rules: &[Rule], unapplied: &mut Unapplied) {
    fn lines(item: &Value) -> impl Iterator<Item = Vec<Cell>> {
        items(&item["lines"]).iter().map(|line| items(line).iter().filter_map(place).collect())
    }
    let names: Vec<_> = constraints(puzzle).map(|(name, _)| name).collect();
    let ruled_lines: HashSet<_> =
        constraints(puzzle).flat_map(|(_, list)| items(list)).flat_map(lines).collect();
    let ruled_cells: HashSet<_> = rules.iter().flat_map(Rule::listed_cells).collect();
    let pictures_a_rule = |drawing: &Value| {
        let mut cells = items(&drawing["cells"]).iter().filter_map(place).peekable();
        match drawing["fromConstraint"].as_str().map(|it| it.to_lowercase().replace(' ', "")) {
            // An export may keep the picture of a constraint and drop the constraint.
            Some(source) if names.iter().any(|name| source.contains(name)) => true,
            source if source.is_some() || drawing["isNewConstraint"] == true => {
                cells.chain(lines(drawing).flatten()).all(|cell| ruled_cells.contains(&cell))
            }
            _ => cells.peek().is_none() && lines(drawing).all(|line| ruled_lines.contains(&line)),
        }
    };
    for kind in DRAWINGS {
        if !items(&puzzle[kind]).iter().all(pictures_a_rule) {
            unapplied.add_rule(kind);
        }
    }
}

fn bad(member: &str, why: String) -> ReadError {
    ReadError::new(Code::BadRule, format!("f-puzzles' `{}` {why}", excerpt(member)))
}

/// A cell names its region only if that is not its usual box, which at a prime size is its row.
fn shape_of(cells: &[&Value], size: usize) -> Result<Shape, ReadError> {
    let boxes = Shape::new(size).ok();
    let boxes = boxes.as_ref().and_then(Shape::regions);
    let label = |(index, cell): (usize, &&Value)| match cell.get("region") {
        Some(region) => number(region),
        None => Some(boxes.map_or(index / size, |boxes| boxes[index].into()) as u32),
    };
    let labels: Vec<_> = cells.iter().enumerate().map(label).collect();
    let adds_nothing = labels.chunks(size).all(|row| row.iter().all(|label| *label == row[0]));
    if adds_nothing { Shape::without_regions(size) } else { Shape::with_regions(size, &labels) }
}

fn digits_of(cells: &[&Value], shape: &Shape) -> Result<(Vec<u8>, Option<Vec<Digits>>), ReadError> {
    let (size, all) = (shape.size(), Digits::all(shape.size()));
    let (mut clues, mut candidates) = (vec![0; cells.len()], vec![all; cells.len()]);
    for (index, cell) in cells.iter().enumerate() {
        let fault = |why| bad("grid", format!("{why}, at {}", shape.cell(index)));
        if cell["given"] == true && !cell["value"].is_null() && cell["value"] != 0 {
            clues[index] = digit(&cell["value"], size).map_err(fault)?;
        }
        if let marks @ [_, ..] = items(&cell["givenPencilMarks"]) {
            let marks: Result<_, _> = marks.iter().map(|mark| digit(mark, size)).collect();
            candidates[index] = marks.map_err(fault)?;
        }
    }
    let has_marks = candidates.iter().any(|&marks| marks != all);
    Ok((clues, has_marks.then_some(candidates)))
}

/// One member of the puzzle: a switch, or a list of things of one kind.
struct Constraint<'a> {
    puzzle: &'a Value,
    shape: &'a Shape,
    name: &'a str,
    value: &'a Value,
}

impl Constraint<'_> {
    fn add_to(&self, rules: &mut Vec<Rule>, unapplied: &mut Unapplied) -> Result<(), String> {
        let switch = match self.name {
            "diagonal+" => Rule::Diagonal { which: Some(Diagonal::Anti) },
            "diagonal-" => Rule::Diagonal { which: Some(Diagonal::Main) },
            "antiknight" => Rule::AntiKnight,
            "antiking" => Rule::AntiKing,
            "disjointgroups" => Rule::DisjointGroups,
            "nonconsecutive" => Rule::NonConsecutive,
            "maximum" | "minimum" => return self.add_extremes(rules),
            OWN_MEMBER => {
                let own = Rule::list_from_json(&self.value["rules"], self.shape.size());
                rules.extend(own.map_err(|error| format!("is damaged: {}", error.detail))?);
                let names = items(&self.value["not_applied"]).iter().filter_map(Value::as_str);
                names.for_each(|name| unapplied.add_rule(excerpt(name)));
                return Ok(());
            }
            _ => {
                // What is no list fails as its own only item would.
                let list = self.value.as_array().map_or(std::slice::from_ref(self.value), |it| it);
                return list.iter().try_for_each(|item| self.add_item(item, rules, unapplied));
            }
        };
        self.value.as_bool().ok_or_else(|| not(self.value, "true or false"))?;
        rules.push(switch);
        Ok(())
    }

    fn add_item(
        &self,
        item: &Value,
        rules: &mut Vec<Rule>,
        unapplied: &mut Unapplied,
    ) -> Result<(), String> {
        let size = self.shape.size();
        let cells = || self.cells(&item["cells"]);
        // An outside clue or a sign that was placed and never given a value says nothing.
        let value = || match &item["value"] {
            value if value.is_null() || value == "" => Ok(None),
            value => number(value).map(Some).ok_or_else(|| not(value, "a whole number")),
        };
        // A total of `?` is for the player to find. Other text, such as `<7`, is a rule of its own.
        let mut total = || match item["value"].as_str().map(str::trim) {
            Some(text) if !text.bytes().all(|byte| byte.is_ascii_digit()) => {
                if text.contains(|symbol| symbol != '?') {
                    unapplied.add_rule(format!("{}: {}", self.name, excerpt(text)));
                }
                Ok(None)
            }
            _ => value(),
        };
        let mut outside = |rule: fn(Vec<Cell>, u32) -> Rule| -> Result<_, String> {
            let line = self.line_from(&item["cell"])?;
            Ok(total()?.map(|value| rule(line, value)))
        };
        let lines = |rule: &dyn Fn(Vec<Cell>) -> Rule| -> Result<Vec<Rule>, String> {
            let lines = item["lines"].as_array().ok_or("has an item without `lines`")?;
            lines.iter().map(|line| self.cells(line).map(rule)).collect()
        };
        let is_fog = |value: &str| FOG_VALUES.iter().any(|fog| value.eq_ignore_ascii_case(fog));
        match self.name {
            "negative" if item == "ratio" => {
                rules.extend(self.dots("ratio", 2).map(Rule::no_ratio_of))
            }
            "negative" if item == "difference" => {
                rules.extend(self.dots("difference", 1).map(Rule::no_difference_of));
            }
            "negative" if item == "foglight" => {}
            "negative" if item == "xv" => rules.push(Rule::NoXv),
            "negative" => return Err(not(item, "a constraint that ninefold has")),
            "odd" => rules.push(Rule::Odd { cells: vec![self.cell(&item["cell"])?] }),
            "even" => rules.push(Rule::Even { cells: vec![self.cell(&item["cell"])?] }),
            "extraregion" => rules.push(Rule::Distinct { cells: cells()? }),
            "killercage" if item["value"].as_str().is_some_and(is_fog) => {}
            "killercage" => {
                rules.push(Rule::Cage { cells: cells()?, value: total()?.filter(|&sum| sum > 0) });
            }
            "littlekillersum" => {
                let cells = if items(&item["cells"]).is_empty() {
                    self.diagonal_from(item)
                } else {
                    cells()
                }?;
                rules.extend(total()?.map(|value| Rule::Sum { cells, value }));
            }
            "xv" => match item["value"].as_str().unwrap_or_default() {
                "X" | "x" => rules.push(Rule::Sum { cells: cells()?, value: 10 }),
                "V" | "v" => rules.push(Rule::Sum { cells: cells()?, value: 5 }),
                _ if value() == Ok(None) => {}
                _ => return Err(not(&item["value"], "X or V")),
            },
            "difference" => {
                rules.push(Rule::Difference { cells: cells()?, value: value()?.unwrap_or(1) });
            }
            "ratio" => rules.push(Rule::Ratio { cells: cells()?, value: value()?.unwrap_or(2) }),
            "quadruple" => {
                let digits = items(&item["values"]).iter().map(|value| digit(value, size));
                let digits = digits.collect::<Result<_, _>>()?;
                rules.push(Rule::Contains { cells: cells()?, digits });
            }
            "clone" => {
                let (cells, clones) = (cells()?, self.cells(&item["cloneCells"])?);
                if cells.len() != clones.len() {
                    return Err("has two shapes of different sizes".into());
                }
                rules.push(Rule::Clone { sets: vec![cells, clones] });
            }
            "columnindexer" => rules.push(Rule::Indexer { cells: cells()?, along: Along::Row }),
            "rowindexer" => rules.push(Rule::Indexer { cells: cells()?, along: Along::Column }),
            "sandwichsum" => rules.extend(outside(|cells, value| Rule::Sandwich { cells, value })?),
            "skyscraper" => {
                rules.extend(outside(|cells, value| Rule::Skyscraper { cells, value })?)
            }
            "xsum" => rules.extend(outside(|cells, value| Rule::XSum { cells, value })?),
            "arrow" => {
                // A bulb of several cells reads like print, however it was drawn.
                let mut bulb = cells()?;
                bulb.sort_unstable();
                bulb.dedup();
                let arrow =
                    |line| Rule::Arrow { bulb: bulb.clone(), cells: opened(line).split_off(1) };
                rules.extend(lines(&arrow)?.into_iter().filter(|arrow| !arrow.cells().is_empty()));
            }
            "thermometer" | "slowthermometer" | "betweenline" => {
                let rule = |cells| match self.name {
                    "betweenline" => Rule::Between { cells },
                    name => Rule::Thermo { cells, slow: name == "slowthermometer" },
                };
                for rule in lines(&rule)? {
                    // These run from one end to the other, and a loop has none.
                    match is_loop(rule.cells()) {
                        true => unapplied.add_rule(format!("{}: loop", self.name)),
                        false => rules.push(rule),
                    }
                }
            }
            "palindrome" => rules.extend(lines(&|cells| Rule::Palindrome { cells })?),
            "renban" => rules.extend(lines(&|cells| Rule::Renban { cells: once_each(cells) })?),
            "entropicline" => rules.extend(lines(&|cells| Rule::Entropic { cells })?),
            "zipperline" => rules.extend(lines(&|cells| Rule::Zipper { cells })?),
            "regionsumline" => {
                rules.extend(lines(&|cells| Rule::RegionSum { cells: self.cut_at_border(cells) })?)
            }
            "whispers" => {
                let value = value()?.unwrap_or(size.div_ceil(2) as u32);
                rules.extend(lines(&|cells| Rule::Whisper { cells, value })?);
            }
            _ => return Err("is a constraint that ninefold does not have".into()),
        }
        Ok(())
    }

    /// The values that the dots of this kind have, or the usual one if there is no dot.
    fn dots(&self, kind: &str, usual: u32) -> impl Iterator<Item = u32> {
        let dots = items(&self.puzzle[kind]).iter();
        let mut values: BTreeSet<_> =
            dots.map(|dot| number(&dot["value"]).unwrap_or(usual)).collect();
        if values.is_empty() {
            values.insert(usual);
        }
        values.into_iter().filter(|value| (1..=self.shape.size() as u32).contains(value))
    }

    /// Opens a loop where it enters a region, so that no stretch within one is cut in two.
    fn cut_at_border(&self, line: Vec<Cell>) -> Vec<Cell> {
        let (true, Some(regions)) = (is_loop(&line), self.shape.regions()) else { return line };
        let region = |cell: &Cell| regions[self.shape.index(*cell)];
        let mut line = opened(line);
        let border = line.iter().position(|cell| region(cell) != region(&line[0]));
        line.rotate_left(border.unwrap_or(0));
        line
    }

    fn add_extremes(&self, rules: &mut Vec<Rule>) -> Result<(), String> {
        let list = self.value.as_array().ok_or_else(|| not(self.value, "a list"))?;
        let cells =
            once_each(list.iter().map(|it| self.cell(&it["cell"])).collect::<Result<_, _>>()?);
        rules.push(if self.name == "maximum" {
            Rule::Maximum { cells }
        } else {
            Rule::Minimum { cells }
        });
        Ok(())
    }

    fn cell(&self, name: &Value) -> Result<Cell, String> {
        let cell = place(name).filter(|&cell| self.shape.contains(cell));
        cell.ok_or_else(|| not(name, "a cell of the board"))
    }

    /// Never empty.
    fn cells(&self, names: &Value) -> Result<Vec<Cell>, String> {
        match items(names) {
            [] => Err(not(names, "a list of cells")),
            names => names.iter().map(|name| self.cell(name)).collect(),
        }
    }

    /// The row or column that a clue outside the board looks along.
    fn line_from(&self, clue: &Value) -> Result<Vec<Cell>, String> {
        let line = place(clue).and_then(|clue| line_from(self.shape, clue));
        line.ok_or_else(|| not(clue, "a place beside a row or column"))
    }

    /// The cells that a little killer's `direction` leads through from its `cell`.
    fn diagonal_from(&self, clue: &Value) -> Result<Vec<Cell>, String> {
        let direction = match clue["direction"].as_str() {
            Some("UL") => (-1, -1),
            Some("UR") => (-1, 1),
            Some("DL") => (1, -1),
            Some("DR") => (1, 1),
            _ => return Err(not(&clue["direction"], "UL, UR, DL or DR")),
        };
        let outside = place(&clue["cell"]).filter(|&cell| !self.shape.contains(cell));
        let cells =
            outside.map(|cell| ray(self.shape, cell, direction)).filter(|it| !it.is_empty());
        cells.ok_or_else(|| not(&clue["cell"], "a place from which that leads onto the board"))
    }
}

/// A loop is written with its first cell again at the end.
fn is_loop(line: &[Cell]) -> bool {
    line.len() > 2 && line.first() == line.last()
}

fn opened(mut line: Vec<Cell>) -> Vec<Cell> {
    line.truncate(line.len() - usize::from(is_loop(&line)));
    line
}

/// `R0C4` is above the fourth column.
fn place(name: &Value) -> Option<Cell> {
    let (row, col) = name.as_str()?.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
    Some(Cell { row: row.parse().ok()?, col: col.parse().ok()? })
}
