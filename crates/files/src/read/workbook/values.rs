//! A cell's value as the text that an export would have for it.

use calamine::{Data, ExcelDateTime};

/// A cell keeps 15 digits. A longer number is shown as what it has become, such as `5.3E+80`.
const INEXACT: f64 = 1e15;
const MILLISECONDS_IN_DAY: f64 = 86_400_000.0;

pub fn text(value: Data) -> String {
    match value {
        Data::String(text) => text,
        Data::Float(value) => number(value),
        Data::Bool(value) => value.to_string().to_uppercase(),
        Data::DateTime(moment) => date_or_time(moment),
        Data::DateTimeIso(moment) => moment.replacen('T', " ", 1),
        // OpenDocument writes 36:00:00 as PT36H00M00S.
        Data::DurationIso(time) if time.starts_with("PT") && time.contains('H') => {
            time[2..].replace(['H', 'M'], ":").replace('S', "")
        }
        other => other.to_string(),
    }
}

fn number(value: f64) -> String {
    match value.abs() {
        INEXACT.. => format!("{value:E}").replace('E', "E+"),
        size if size > 0.0 && size < 1.0 / INEXACT => format!("{value:E}"),
        _ => value.to_string(),
    }
}

/// Excel keeps both as a number of days.
fn date_or_time(moment: ExcelDateTime) -> String {
    let days = moment.as_f64();
    if moment.is_duration() || days < 1.0 {
        return clock(days);
    }
    let (year, month, day, hour, minute, second, millisecond) = moment.to_ymd_hms_milli();
    let date = format!("{year:04}-{month:02}-{day:02}");
    match (hour, minute, second, millisecond) {
        (0, 0, 0, 0) => date,
        _ => format!("{date} {}", clock(days.fract())),
    }
}

fn clock(days: f64) -> String {
    let sign = if days < 0.0 { "-" } else { "" };
    let milliseconds = (days.abs() * MILLISECONDS_IN_DAY).round() as u64;
    let seconds = milliseconds / 1000;
    let time = format!("{sign}{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    match milliseconds % 1000 {
        0 => time,
        rest => format!("{time}.{rest:03}"),
    }
}
