//! A cell's number as text. In Excel a date is a number too, known only by its format.

use std::collections::HashSet;

use chrono::{NaiveDate, NaiveTime, TimeDelta};

/// Excel allows no more styles.
const MOST_STYLES: usize = 1 << 16;
/// A cell keeps 15 digits. A longer number is shown as what it has become, such as `5.3E+80`.
const INEXACT: f64 = 1e15;

#[derive(Default)]
pub struct Styles {
    date_formats: HashSet<u16>,
    /// The format of each style.
    formats: Vec<u16>,
    pub counts_from_1904: bool,
}

impl Styles {
    pub fn add_format(&mut self, id: u16, pattern: &str) {
        // What is in quotes or brackets, or after a backslash, is shown as it is.
        let (mut until, mut symbols) = (None, pattern.chars());
        while let Some(symbol) = symbols.next() {
            match (until, symbol.to_ascii_lowercase()) {
                (Some(end), _) => until = (symbol != end).then_some(end),
                (None, '"') => until = Some('"'),
                (None, '[') => until = Some(']'),
                (None, '\\' | '_' | '*') => drop(symbols.next()),
                (None, 'y' | 'd' | 'h' | 's') => drop(self.date_formats.insert(id)),
                _ => {}
            }
        }
    }

    pub fn add_style(&mut self, format: u16) {
        if self.formats.len() < MOST_STYLES {
            self.formats.push(format);
        }
    }

    pub fn show(&self, number: f64, style: usize) -> String {
        let is_date = |format: &u16| {
            matches!(format, 14..=22 | 45..=47) || self.date_formats.contains(format)
        };
        let date = self.formats.get(style).filter(|it| is_date(it)).and_then(|_| self.date(number));
        date.unwrap_or_else(|| plain(number))
    }

    fn date(&self, days: f64) -> Option<String> {
        // Excel takes 1900 for a leap year, so its days count from one earlier than it says.
        let (year, month, day) = if self.counts_from_1904 { (1904, 1, 1) } else { (1899, 12, 30) };
        let start = NaiveDate::from_ymd_opt(year, month, day)?.and_time(NaiveTime::MIN);
        let since = TimeDelta::try_milliseconds((days * 86_400_000.0).round() as i64)?;
        let moment = start.checked_add_signed(since)?;
        Some(match days {
            0.0..1.0 => moment.time().to_string(),
            _ if moment.time() == NaiveTime::MIN => moment.date().to_string(),
            _ => moment.to_string(),
        })
    }
}

pub fn plain(number: f64) -> String {
    match number.abs() {
        INEXACT.. => format!("{number:E}").replace('E', "E+"),
        size if size > 0.0 && size < 1.0 / INEXACT => format!("{number:E}"),
        _ => number.to_string(),
    }
}
