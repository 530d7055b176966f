//! SudokuMaker's JSON, put into our rules.
//!
//! It numbers cells, edges and corners in reading order from 0, and so the ring of places round the
//! board too. A constraint is known by its `type`, a number.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::{Described, about, digit, items, line_from, not, number, once_each, ray};
use crate::model::{
    Along, Cell, Code, Diagonal, Digits, Grouping, MAX_SIZE, MIN_SIZE, ReadError, Relation, Rule,
    Rulebook, Shape, Unapplied, excerpt,
};

const REGIONS: u32 = 1;
const NON_CONSECUTIVE: u32 = 15;
const DIFFERENCES: u32 = 200;
const RATIOS: u32 = 201;
const SUMS: u32 = 202;
const CUSTOM_CODE: u32 = 1000;
const ROWS_AND_COLUMNS: u32 = 2003;

/// No sum of two digits is greater.
const MOST_BARRED: usize = 2 * MAX_SIZE;

type Read<T> = Result<T, String>;

pub fn read(file: &Value) -> Result<Described, ReadError> {
    let puzzle = file.get("puzzle").unwrap_or(&file["sudoku"]);
    let mut unapplied = Unapplied::default();
    let mut entries = Vec::new();
    for entry in items(&puzzle["constraints"]).iter().filter(|it| it["disabled"] != true) {
        match entry["solverIgnored"] == true {
            true => unapplied.add_rule(format!("{}, which its solver ignores", name_of(entry))),
            false => entries.push(entry),
        }
    }
    Rulebook::check_rule_count(entries.len())?;
    if let Some(code) = entries.iter().find(|it| kind_of(it) == Some(CUSTOM_CODE)) {
        return Err(bad(&name_of(code), "is custom code, which is never run".into()));
    }
    let size = size_of(puzzle, &entries).map_err(|why| bad("grid", why))?;
    let shape = shape_of(&entries, size)?;
    let zero_is_none = file["formatVersion"] == "1.0.0";
    let clue = |cell: &Value| match &cell["value"] {
        value if cell["given"] != true || value.is_null() || zero_is_none && value == 0 => Ok(0),
        value => digit(value, size).map_err(|why| bad("grid", why)),
    };
    let clues = items(&puzzle["cells"]).iter().map(clue).collect::<Result<_, _>>()?;

    let (reader, mut rules) =
        (Reader { shape: &shape, entries: &entries, zero_is_none }, Vec::new());
    // Negatives come last, since the signs of all other entries bear on them.
    for is_for_negatives in [false, true] {
        for entry in &entries {
            let more = match is_for_negatives {
                false => reader.rules(entry, &mut unapplied),
                true => reader.negatives(entry, &rules),
            };
            rules.extend(more.map_err(|why| bad(&name_of(entry), why))?);
            Rulebook::check_rule_count(rules.len())?;
        }
    }
    let texts = ["name", "author", "comment"].map(|name| &puzzle[name]);
    let about = about(texts, "comment", &mut unapplied);
    Ok(Described { shape, rules, clues, candidates: None, unapplied, about })
}

fn bad(what: &str, why: String) -> ReadError {
    ReadError::new(Code::BadRule, format!("SudokuMaker's {what} {why}"))
}

fn kind_of(entry: &Value) -> Option<u32> {
    number(&entry["type"])
}

fn name_of(entry: &Value) -> String {
    match entry["name"].as_str().or(entry["definition"]["name"].as_str()) {
        Some(name) => format!("constraint {:?}", excerpt(name)),
        None => format!("constraint of type {}", excerpt(&entry["type"].to_string())),
    }
}

fn size_of(puzzle: &Value, entries: &[&Value]) -> Read<usize> {
    let stated = |name| number(&puzzle[name]).map(|it| it as usize);
    let is_custom = puzzle["type"] == "custom";
    let side = stated("size").filter(|_| !is_custom).unwrap_or(9);
    let [width, height] = ["width", "height"].map(|name| stated(name).unwrap_or(side));
    let digits = (stated("minDigit").unwrap_or(1), stated("maxDigit").unwrap_or(9));
    let mut lines = entries.iter().filter(|it| kind_of(it) == Some(ROWS_AND_COLUMNS));
    let count = items(&puzzle["cells"]).len();
    Err(match () {
        _ if !(is_custom || puzzle["type"].is_null() || puzzle["type"] == "sudoku") => {
            not(&puzzle["type"], "a type of grid that is known")
        }
        _ if width != height => format!("is {width}×{height}, and only a square one is read"),
        _ if !(MIN_SIZE..=MAX_SIZE).contains(&width) => {
            format!("is {width}×{width}, and sizes run from {MIN_SIZE} to {MAX_SIZE}")
        }
        _ if count != width * width => format!("has {count} cells, and needs {}", width * width),
        _ if is_custom && digits != (1, width) => {
            format!(
                "has the digits {} to {}; at its size, only 1 to {width} are read",
                digits.0, digits.1
            )
        }
        _ if is_custom && lines.clone().next().is_none() => {
            "lets digits repeat in a row or a column, which no sudoku does".into()
        }
        _ if lines.any(|it| !it["areas"].is_null()) => {
            "has rows and columns only in some areas, which is not read".into()
        }
        _ => return Ok(width),
    })
}

fn shape_of(entries: &[&Value], size: usize) -> Result<Shape, ReadError> {
    let mut all = entries.iter().filter(|it| kind_of(it) == Some(REGIONS));
    let Some(entry) = all.next() else { return Shape::without_regions(size) };
    let labels: Option<Vec<_>> = items(&entry["regions"]).iter().map(number).collect();
    match labels {
        _ if all.next().is_some() => Err(bad("grid", "has two sets of regions".into())),
        Some(labels) => Shape::with_regions(size, &labels),
        None => Err(bad("grid", "has cells that are in no region".into())),
    }
}

struct Reader<'a> {
    shape: &'a Shape,
    entries: &'a [&'a Value],
    zero_is_none: bool,
}

impl Reader<'_> {
    fn rules(&self, entry: &Value, unapplied: &mut Unapplied) -> Read<Vec<Rule>> {
        let (size, kind) = (self.shape.size(), kind_of(entry).unwrap_or(u32::MAX));
        let of_cells = |rule: fn(Vec<Cell>) -> Rule| -> Read<Vec<Rule>> {
            let cells = once_each(self.cells(&entry["cells"])?);
            Ok(Vec::from_iter((!cells.is_empty()).then(|| rule(cells))))
        };
        let of_lines = |name, shortest, rule: &dyn Fn(Vec<Cell>) -> Rule| -> Read<Vec<Rule>> {
            let lines = self.lists(&entry[name])?.into_iter();
            Ok(lines.filter(|line| line.len() >= shortest).map(rule).collect())
        };
        let of_each = |name, rule: &dyn Fn(&Value) -> Read<Option<Rule>>| -> Read<Vec<Rule>> {
            list(&entry[name])?.iter().filter_map(|item| rule(item).transpose()).collect()
        };
        let one = |rule| Ok(vec![rule]);
        match kind {
            // The givens and the grid are read apart, and fog leaves the solutions as they are.
            0 | REGIONS | NON_CONSECUTIVE | ROWS_AND_COLUMNS | 4000 | 4001 => Ok(Vec::new()),
            10 => one(Rule::Diagonal { which: Some(Diagonal::Main) }),
            11 => one(Rule::Diagonal { which: Some(Diagonal::Anti) }),
            12 => one(Rule::AntiKing),
            13 => one(Rule::AntiKnight),
            14 => Ok(Vec::from_iter(self.shape.regions().map(|_| Rule::DisjointGroups))),
            16 => one(Rule::GroupBlocks { groups: self.groups(entry)? }),
            100 => of_cells(|cells| Rule::Even { cells }),
            101 => of_cells(|cells| Rule::Odd { cells }),
            102 => of_cells(|cells| Rule::Maximum { cells }),
            103 => of_cells(|cells| Rule::Minimum { cells }),
            DIFFERENCES | RATIOS | SUMS => of_each("clues", &|clue| self.sign(kind, clue)),
            300 => {
                let slow = entry["slow"] == true;
                of_lines("thermometers", 2, &|cells| Rule::Thermo { cells, slow })
            }
            301 => of_each("cages", &|cage| {
                let value = optional(&cage["value"])?.filter(|&total| total > 0);
                let cells = once_each(self.cells(&cage["cells"])?);
                Ok((!cells.is_empty()).then_some(Rule::Cage { cells, value }))
            }),
            302 => of_lines("groups", 2, &|cells| Rule::Clone {
                sets: cells.chunks(1).map(Vec::from).collect(),
            }),
            303 => of_each("clues", &|clue| self.quadruple(clue)),
            304 => of_each("cages", &|cage| self.look_and_say(cage)),
            305 => of_cells(|cells| Rule::Distinct { cells }),
            306 => of_cells(|cells| Rule::CountingCircles { cells }),
            400 => {
                let figures = figures(self.lists(&entry["lines"])?).into_iter();
                Ok(figures.map(|it| Rule::Renban { cells: once_each(it.concat()) }).collect())
            }
            401 => {
                let value = optional(&entry["minDifference"])?.unwrap_or(5);
                of_lines("lines", 2, &|cells| Rule::Whisper { cells, value })
            }
            402 => of_lines("lines", 2, &|cells| Rule::Palindrome { cells }),
            403 => of_lines("lines", 3, &|cells| Rule::Between { cells }),
            404 => {
                let figures = figures(self.lists(&entry["lines"])?).into_iter();
                let adds_pieces = entry["singleRegionTotals"] == true;
                Ok(figures.filter_map(|lines| self.region_sum(lines, adds_pieces)).collect())
            }
            405 => of_lines("lines", 3, &|cells| Rule::Sequence { cells }),
            406 => {
                let groups = self.groups(entry)?;
                let is_entropic = size == 9 && groups == Grouping::Entropy.groups(size);
                of_lines("lines", 1, &|cells| match is_entropic {
                    true => Rule::Entropic { cells },
                    false => Rule::GroupLine { cells, groups: groups.clone() },
                })
            }
            407 => of_lines("lines", 2, &|cells| Rule::Lockout { cells, value: size as u32 / 2 }),
            408 => {
                let arrows = list(&entry["bulbsWithArrows"])?.iter().map(|it| self.arrows(it));
                Ok(arrows.collect::<Read<Vec<_>>>()?.concat())
            }
            409 => of_lines("lines", 3, &|cells| Rule::DoubleArrow { cells }),
            500..=504 => of_each("clues", &|clue| self.outside(kind, clue)),
            600 => of_cells(|cells| Rule::Indexer { cells, along: Along::Column }),
            601 => of_cells(|cells| Rule::Indexer { cells, along: Along::Row }),
            2000..=2002 => {
                let drawn = ["lines", "cages", "symbols"][kind as usize - 2000];
                if !items(&entry[drawn]).is_empty() {
                    unapplied.add_rule(format!("drawn {drawn}"));
                }
                Ok(Vec::new())
            }
            _ => Err("is one that ninefold does not have".into()),
        }
    }

    fn sign(&self, kind: u32, clue: &Value) -> Read<Option<Rule>> {
        let (cells, value) = (self.edge(&clue["edge"])?, optional(&clue["value"])?);
        Ok(match kind {
            DIFFERENCES => Some(Rule::Difference { cells, value: value.unwrap_or(1) }),
            RATIOS => Some(Rule::Ratio { cells, value: value.unwrap_or(2) }),
            _ => value.filter(|it| [5, 10].contains(it)).map(|value| Rule::Sum { cells, value }),
        })
    }

    /// What the entry bars on the edges that have no sign. `others` are the rules so far.
    fn negatives(&self, entry: &Value, others: &[Rule]) -> Read<Vec<Rule>> {
        let listed =
            || list(&entry["negative"])?.iter().map(required).collect::<Read<BTreeSet<_>>>();
        let (of, values) = match kind_of(entry) {
            Some(NON_CONSECUTIVE) => (Relation::Difference, [1].into()),
            Some(DIFFERENCES) => (Relation::Difference, listed()?),
            Some(RATIOS) => (Relation::Ratio, listed()?),
            Some(SUMS) => (Relation::Sum, listed()?),
            _ => return Ok(Vec::new()),
        };
        if values.len() > MOST_BARRED {
            return Err(format!("bars more than {MOST_BARRED} values"));
        }
        let size = self.shape.size() as u32;
        let frees = |other: &Value, clue: &Value| match (kind_of(other), of, number(&clue["value"]))
        {
            _ if std::ptr::eq(other, entry) => true,
            (Some(DIFFERENCES), Relation::Ratio, _) => other["overrideNegativeRatios"] != false,
            (Some(DIFFERENCES), Relation::Difference, value) => {
                value.unwrap_or(1) == 1 && values.contains(&1)
            }
            (Some(RATIOS), Relation::Difference, ratio) => {
                let ratio = ratio.unwrap_or(2).max(1);
                other["overrideNegativeDifferences"] != false
                    && (1..=size / ratio).any(|low| values.contains(&(low * (ratio - 1))))
            }
            _ => false,
        };
        let mut free = BTreeSet::new();
        for other in self.entries.iter().filter(|_| !values.is_empty()) {
            for clue in items(&other["clues"]).iter().filter(|clue| frees(other, clue)) {
                free.insert(self.edge(&clue["edge"])?);
            }
        }
        // Our usual negatives are lifted by every sign of their sort, and say so more briefly.
        let lifts = |rule: &&Rule| match (rule, rule.cells()) {
            (Rule::Sum { .. }, [a, b]) => of == Relation::Sum && (a.row == b.row || a.col == b.col),
            (Rule::Difference { .. } | Rule::Ratio { .. }, _) => of != Relation::Sum,
            _ => false,
        };
        let is_usual = free == others.iter().filter(lifts).map(|it| it.cells().to_vec()).collect();
        if is_usual && of == Relation::Sum && values == [5, 10].into() {
            return Ok(vec![Rule::NoXv]);
        }
        let rule = |&value: &u32| match (of, is_usual && (1..=size).contains(&value)) {
            (Relation::Difference, true) => Rule::no_difference_of(value),
            (Relation::Ratio, true) => Rule::no_ratio_of(value),
            _ => Rule::Negative { of, value, except: free.iter().cloned().collect() },
        };
        Ok(values.iter().map(rule).collect())
    }

    fn quadruple(&self, clue: &Value) -> Read<Option<Rule>> {
        let size = self.shape.size();
        let digits =
            list(&clue["digits"])?.iter().map(|it| digit(it, size)).collect::<Read<Vec<_>>>()?;
        let (row, col) = place(&clue["corner"], size + 1, size + 1, "a corner of the board")?;
        let around =
            [(0, 0), (0, 1), (1, 0), (1, 1)].map(|it| Cell { row: row + it.0, col: col + it.1 });
        let cells = around.into_iter().filter(|&cell| self.shape.contains(cell)).collect();
        Ok((!digits.is_empty()).then_some(Rule::Contains { cells, digits }))
    }

    fn look_and_say(&self, cage: &Value) -> Read<Option<Rule>> {
        let text = cage["value"].as_str().map_or_else(|| cage["value"].to_string(), String::from);
        let cells = once_each(self.cells(&cage["cells"])?);
        if text.is_empty() || cage["value"].is_null() || cells.is_empty() {
            return Ok(None);
        }
        let (pairs, rest) = text.as_bytes().as_chunks();
        if !rest.is_empty() || !text.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(not(&cage["value"], "pairs of a count and a digit"));
        }
        let (counts, digits) =
            pairs.iter().map(|[count, digit]| (count - b'0', digit - b'0')).unzip();
        Ok(Some(Rule::LookAndSay { cells, digits, counts }))
    }

    /// Borders cut a figure into pieces. With `adds_pieces`, those in one region count as one.
    fn region_sum(&self, lines: Vec<Vec<Cell>>, adds_pieces: bool) -> Option<Rule> {
        let regions = self.shape.regions()?;
        let region = |cell: &Cell| regions[self.shape.index(*cell)];
        let stretches = lines.iter().flat_map(|line| line.chunk_by(|a, b| region(a) == region(b)));
        let mut sets: Vec<_> = stretches.map(Vec::from).collect();
        let stretch_count = sets.len();
        sets = figures(sets).into_iter().map(|piece| once_each(piece.concat())).collect();
        if adds_pieces {
            let mut by_region = BTreeMap::<_, Vec<_>>::new();
            sets.into_iter()
                .for_each(|set| by_region.entry(region(&set[0])).or_default().extend(set));
            sets = by_region.into_values().collect();
        }
        match &lines[..] {
            _ if sets.len() < 2 => None,
            [line] if sets.len() == stretch_count && sets.concat().len() == line.len() => {
                Some(Rule::RegionSum { cells: line.clone() })
            }
            _ => Some(Rule::EqualSums { sets }),
        }
    }

    fn arrows(&self, item: &Value) -> Read<Vec<Rule>> {
        let mut bulb = once_each(self.cells(&item["bulbCells"])?);
        bulb.sort_unstable();
        let shafts = self.lists(&item["arrows"])?.into_iter().filter(|line| line.len() > 1);
        Ok(shafts.map(|line| Rule::Arrow { bulb: bulb.clone(), cells: line[1..].into() }).collect())
    }

    fn outside(&self, kind: u32, clue: &Value) -> Read<Option<Rule>> {
        let is_value = |&value: &u32| value > 0 || !self.zero_is_none || kind == 501;
        let Some(value) = optional(&clue["value"])?.filter(is_value) else { return Ok(None) };
        let (ring, expected) = (self.shape.size() + 2, "a place beside the board");
        let (row, col) = place(&clue["outerCell"], ring, ring, expected)?;
        let start = Cell { row, col };
        let directions = match (clue["diagonal"].as_i64().unwrap_or(0), kind) {
            (0, _) => None,
            (1, 500) => Some([(1, -1), (-1, 1)]),
            (-1, 500) => Some([(1, 1), (-1, -1)]),
            _ => return Err("has a clue along a diagonal, which only a little killer may".into()),
        };
        let aslant = |directions: [_; 2]| {
            directions.map(|it| ray(self.shape, start, it)).into_iter().find(|it| !it.is_empty())
        };
        let cells = directions.map_or_else(|| line_from(self.shape, start), aslant);
        let cells = cells.filter(|_| !self.shape.contains(start));
        let cells = cells.ok_or_else(|| not(&clue["outerCell"], expected))?;
        Ok(Some(match kind {
            500 => Rule::Sum { cells, value },
            501 => Rule::Sandwich { cells, value },
            502 => Rule::XSum { cells, value },
            503 => Rule::Skyscraper { cells, value },
            _ => Rule::NumberedRoom { cells, value },
        }))
    }

    /// In order, and without the digits that this size lacks.
    fn groups(&self, entry: &Value) -> Read<Vec<Vec<u8>>> {
        let all = Digits::all(self.shape.size());
        let group = |mask| Ok((Digits(required(mask)? >> 1) & all).iter().collect());
        let mut groups =
            list(&entry["groups"])?.iter().map(group).collect::<Read<Vec<Vec<_>>>>()?;
        groups.sort_unstable();
        Ok(groups)
    }

    /// Each row has a number for the left edge of each cell, and then for its lower edge.
    fn edge(&self, id: &Value) -> Read<Vec<Cell>> {
        let (size, expected) = (self.shape.size(), "an edge between two cells");
        let (row, at) = place(id, size, 2 * size, expected)?;
        let cells = match at.checked_sub(size as u8) {
            None => [(row + 1, at), (row + 1, at + 1)],
            Some(col) => [(row + 1, col + 1), (row + 2, col + 1)],
        };
        let cells = cells.map(|(row, col)| Cell { row, col });
        cells
            .iter()
            .all(|&it| self.shape.contains(it))
            .then(|| cells.into())
            .ok_or_else(|| not(id, expected))
    }

    fn cells(&self, ids: &Value) -> Read<Vec<Cell>> {
        let size = self.shape.size();
        let cell = |id| {
            place(id, size, size, "a cell of the board")
                .map(|it| Cell { row: it.0 + 1, col: it.1 + 1 })
        };
        list(ids)?.iter().map(cell).collect()
    }

    fn lists(&self, lists: &Value) -> Read<Vec<Vec<Cell>>> {
        list(lists)?.iter().map(|ids| self.cells(ids)).collect()
    }
}

/// The lines that share cells, gathered.
fn figures(lines: Vec<Vec<Cell>>) -> Vec<Vec<Vec<Cell>>> {
    let mut figures: Vec<(BTreeSet<Cell>, Vec<Vec<Cell>>)> = Vec::new();
    for line in lines.into_iter().filter(|line| !line.is_empty()) {
        let (mut cells, mut joined) = (BTreeSet::from_iter(line.iter().copied()), Vec::new());
        let met: Vec<_> =
            figures.extract_if(.., |(others, _)| !others.is_disjoint(&cells)).collect();
        for (others, lines) in met {
            cells.extend(others);
            joined.extend(lines);
        }
        joined.push(line);
        figures.push((cells, joined));
    }
    figures.into_iter().map(|(_, lines)| lines).collect()
}

/// The row and column, from 0, of a number that counts places in reading order.
fn place(id: &Value, rows: usize, columns: usize, expected: &str) -> Read<(u8, u8)> {
    let at = number(id).map(|it| it as usize).filter(|&it| it < rows * columns);
    at.map(|it| ((it / columns) as u8, (it % columns) as u8)).ok_or_else(|| not(id, expected))
}

/// A list that is left out is empty.
fn list(value: &Value) -> Read<&[Value]> {
    (value.is_array() || value.is_null()).then(|| items(value)).ok_or_else(|| not(value, "a list"))
}

fn required(value: &Value) -> Read<u32> {
    number(value).ok_or_else(|| not(value, "a whole number"))
}

fn optional(value: &Value) -> Read<Option<u32>> {
    (!value.is_null() && value != "").then(|| required(value)).transpose()
}
