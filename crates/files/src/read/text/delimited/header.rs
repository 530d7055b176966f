//! Sorts the lines above the first board into titles, the header, and rows gone wrong.

use std::collections::HashSet;

use ninefold_core::unstable::Notation;

use super::spread::Spread;
use super::survey::{Sampled, Survey, commonest, counts_up, is_rule};
use crate::read::DecodeOptions;
use crate::read::table::{Mention, ValueKind, is_comment, names_board};

/// Enough to show what each column holds.
const COMPARED_ROWS: usize = 64;

/// The weight of a name such as `puzzle`, which alone makes its line the header.
const TELLING: usize = 4;

pub struct Heading<'a> {
    pub header: Option<&'a Sampled>,
    /// Whether the header names the puzzle or the solution.
    pub is_telling: bool,
    /// The titles, the header and whatever else stands above the first row.
    pub records: &'a [Sampled],
}

impl<'a> Heading<'a> {
    pub fn of(survey: &'a Survey, options: &DecodeOptions) -> Self {
        let (above, body) = (survey.above(), Body::of(survey));
        let merit = |record| body.merit_as_header(record, options);

        // Of two equal candidates the first is the header, so that the second is not lost.
        let merits = above.iter().enumerate().rev().filter_map(|(at, it)| Some((at, merit(it)?)));
        let best = merits.max_by_key(|&(_, merit)| merit);
        let titles = || above.iter().take_while(|record| !body.has_as_bad_row(record)).count();
        Self {
            header: best.map(|(place, _)| &above[place]),
            is_telling: best.is_some_and(|(_, (named, _))| named >= TELLING),
            records: &above[..best.map_or_else(titles, |(place, _)| place + 1)],
        }
    }

    /// What the header calls a column, or the first of those that a board is spread over.
    pub fn title(&self, index: usize, spread: &Spread) -> &'a str {
        let Some(header) = self.header else { return "" };
        let title = header.values.get(index).map_or("", |title| title.trim());
        let is_marked = index == 0 && title != "#" && is_comment(&header.text);
        let title = if is_marked { title.trim_start_matches(['#', '/', '!', ' ']) } else { title };
        let is_gathered = spread.position(index + 1) > spread.position(index) + 1;
        title.split(|it| is_gathered && ",;\t ".contains(it)).next().unwrap_or_default()
    }

    /// The gist of each title and of the header, since joined files repeat them.
    pub fn gists(&self) -> HashSet<String> {
        let titles = self.records.iter().filter(|record| !is_comment(&record.text));
        let gists = titles.chain(self.header).map(|record| gist(&record.text));
        gists.filter(|gist| !gist.is_empty()).collect()
    }
}

/// The rows below the heading, which the lines in it are compared with.
struct Body<'a> {
    rows: Vec<&'a Sampled>,
    width: usize,
    board_columns: Vec<usize>,
    is_spread: bool,
}

impl<'a> Body<'a> {
    fn of(survey: &'a Survey) -> Self {
        let rows: Vec<_> = survey.rows().take(COMPARED_ROWS).collect();
        let width = commonest(rows.iter().map(|row| row.values.len())).unwrap_or(0);
        let board_columns =
            (0..width).filter(|&it| holds(&rows, it, ValueKind::is_meant_as_board)).collect();
        Self { rows, width, board_columns, is_spread: !survey.spread.is_empty() }
    }

    /// Whether a line without a board is nevertheless more like the rows than like a title.
    fn has_as_bad_row(&self, record: &Sampled) -> bool {
        let is_like_data = |(index, value): (usize, &String)| match record.kinds.get(index) {
            _ if self.board_columns.contains(&index) => is_piece_of_board(value),
            Some(ValueKind::Figure) if !value.starts_with(char::is_alphabetic) => {
                holds(&self.rows, index, |kind| kind == ValueKind::Figure)
            }
            Some(ValueKind::Figure | ValueKind::Other) => {
                self.rows.iter().any(|row| row.values.get(index) == Some(value))
            }
            _ => false,
        };
        // The header of a data frame whose columns have no names is `0,1,2`.
        let is_numbered =
            counts_up(record.values.iter().map(|it| &**it).skip_while(|it| it.is_empty()));
        match record.kinds.len() {
            0 => record.is_too_long,
            1 => is_piece_of_board(&record.values[0]),
            width if width != self.width || is_numbered => false,
            _ => record.values.iter().enumerate().any(is_like_data),
        }
    }

    /// How telling its names are and how many it has, or `None` if it cannot be the header.
    fn merit_as_header(&self, record: &Sampled, options: &DecodeOptions) -> Option<(usize, usize)> {
        let name = |&index: &usize| record.values.get(index).map_or("", String::as_str);
        let weight = |name: &str| match names_board(name) {
            // `puzzles:` and `puzzles = [` start YAML and code.
            _ if name.ends_with([':', '[', '(', '{']) => 0,
            Mention::Alone => TELLING,
            // A title may well mention puzzles.
            _ if name.split(' ').count() > 2 || self.width == 1 => 0,
            mention => usize::from(mention > Mention::None),
        };
        let chosen = record.values.iter().filter(|it| options.chooses(it)).count();
        let named =
            self.board_columns.iter().map(name).map(weight).sum::<usize>() + 2 * TELLING * chosen;
        let filled = record.values.iter().filter(|value| !value.is_empty()).count();

        let has_enough_names = filled > 1
            || self.is_spread && record.values.concat().len() > 2 * Notation::NINE.cell_count();
        let fits = has_enough_names
            && self.board_columns.iter().all(|index| !name(index).is_empty())
            && used_width(record) <= self.width
            && record.values.len() + 1 >= self.width;
        let is_header = match is_comment(&record.text) {
            true => named >= TELLING && record.values.len() == self.width && self.width > 1,
            false => named >= TELLING || fits && !self.has_as_bad_row(record),
        };
        (is_header && !is_rule(&record.text)).then_some((named, filled))
    }
}

/// How many fields there are before the empty ones at the end.
pub fn used_width(record: &Sampled) -> usize {
    record.values.iter().rposition(|value| !value.is_empty()).map_or(0, |last| last + 1)
}

/// Too long for a count of puzzles, and no underlining or date.
fn is_piece_of_board(value: &str) -> bool {
    const SHORTEST: usize = 4;
    let is_count =
        value.len() < "100000000".len() && value.bytes().all(|byte| byte.is_ascii_digit());
    let is_date = value.len() == "2024-01-31".len() && value.matches(['-', '.']).count() == 2;
    value.len() >= SHORTEST
        && Notation::NINE.longest_run(value) == value.len()
        && value.contains(|symbol: char| symbol.is_ascii_digit())
        && !is_count
        && !is_date
}

/// What is left of a line when case, quotes and separators are set aside.
pub fn gist(line: &str) -> String {
    line.chars().filter(|symbol| symbol.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn holds(rows: &[&Sampled], column: usize, test: fn(ValueKind) -> bool) -> bool {
    rows.iter().any(|row| row.kinds.get(column).is_some_and(|&kind| test(kind)))
}
