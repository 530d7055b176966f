//! Reads `Accept` and `Accept-Encoding` as RFC 9110 does.

use axum::http::{HeaderMap, HeaderName};

/// How much a header wants one offer. More is better, and a name beats a wildcard in a tie.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Preference {
    /// The `q` parameter, in thousandths.
    pub weight: u16,
    pub is_named: bool,
}

/// What the most specific item that covers `offer` says: `text/csv`, else `text/*`, else `*/*`.
/// `None` if there is none, or if its weight is 0.
pub fn preference(headers: &HeaderMap, header: &HeaderName, offer: &str) -> Option<Preference> {
    let lines = headers.get_all(header).into_iter().filter_map(|line| line.to_str().ok());
    let covering = lines.flat_map(|line| line.split(',')).filter_map(|item| {
        let mut parts = item.split(';').map(str::trim);
        let name = parts.next()?;
        let stem = name.trim_end_matches("*/*").trim_end_matches('*');
        let is_named = name.eq_ignore_ascii_case(offer);
        let is_wildcard_for_it = stem.len() < name.len()
            && offer.get(..stem.len()).is_some_and(|start| start.eq_ignore_ascii_case(stem));
        let weight = match parts.find_map(|part| part.strip_prefix(['q', 'Q'])?.strip_prefix('=')) {
            Some(q) => (q.parse::<f32>().ok()?.clamp(0.0, 1.0) * 1000.0).round() as u16,
            None => 1000,
        };
        (is_named || is_wildcard_for_it).then_some((stem.len(), Preference { weight, is_named }))
    });
    covering.max().map(|(_, preference)| preference).filter(|preference| preference.weight > 0)
}

/// The offer that the header wants most; the earlier in a tie.
pub fn preferred<T>(
    headers: &HeaderMap,
    header: &HeaderName,
    offers: impl IntoIterator<Item = (&'static str, T), IntoIter: DoubleEndedIterator>,
) -> Option<(Preference, T)> {
    let weighed = offers.into_iter().rev();
    let weighed = weighed.filter_map(|(name, it)| Some((preference(headers, header, name)?, it)));
    weighed.max_by_key(|(preference, _)| *preference)
}
