//! Shapes and rules as JSON.

use serde::Deserialize;
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Map, Value};

use crate::model::{Cell, Named, ReadError, Rule, RuleKind, Rulebook, Shape, labels_in};

/// Characters of a wrong value that an error repeats.
const QUOTED_CHARACTERS: usize = 40;

impl Shape {
    /// From the members `box` and `regions`. `null` is the same as leaving one out.
    pub fn from_json(
        size: usize,
        box_size: Option<&Value>,
        regions: Option<&Value>,
    ) -> Result<Self, ReadError> {
        let bad = |detail: &str| Err(ReadError::bad_rule(detail));
        match [box_size, regions].map(|member| member.filter(|value| !value.is_null())) {
            [None, None] => Self::new(size),
            [Some(_), Some(_)] => bad("give `box` or `regions`, not both"),
            [Some(sides), None] => match Deserialize::deserialize(sides) {
                Ok((rows, columns)) => Self::with_boxes(size, rows, columns),
                Err(_) => bad("`box` must be [rows, columns], such as [2, 3]"),
            },
            [None, Some(Value::String(text))] if text == "none" => Self::without_regions(size),
            [None, Some(labels @ (Value::String(_) | Value::Array(_)))] => {
                Self::with_regions(size, &region_labels(labels, size))
            }
            [None, Some(_)] => bad("`regions` must be a label for each cell, or \"none\""),
        }
    }
}

/// The labels of a string, of a list of rows or of a flat list.
fn region_labels(value: &Value, size: usize) -> Vec<String> {
    let label = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    match value {
        Value::String(text) => labels_in(text, size * size),
        Value::Array(rows) if rows.len() == size => {
            let of_row = |row: &Value| match row {
                Value::Array(cells) => cells.iter().map(label).collect(),
                Value::String(text) => labels_in(text, size),
                other => vec![label(other)],
            };
            rows.iter().flat_map(of_row).collect()
        }
        Value::Array(cells) => cells.iter().map(label).collect(),
        _ => Vec::new(),
    }
}

impl Rule {
    /// Reads the member `rules`. [`Rulebook::new`] then checks that they fit the shape.
    #[doc(hidden)]
    pub fn list_from_json(rules: &Value, size: usize) -> Result<Vec<Self>, ReadError> {
        let rules =
            rules.as_array().ok_or_else(|| ReadError::bad_rule("`rules` must be a list"))?;
        Rulebook::check_rule_count(rules.len())?;
        let read =
            |(index, rule)| read_rule(rule, size).map_err(|why| ReadError::in_rule(index, why));
        (1..).zip(rules).map(read).collect()
    }
}

/// A list of rules as it was given.
#[derive(Debug, Clone, PartialEq)]
pub enum RuleList {
    /// It can be read only once the size is known.
    Json(Value),
    Cages(Vec<Rule>),
}

impl RuleList {
    /// A short cut for the text of a killer, which spares the many small parts of a `Value`.
    /// Anything but cages in their usual form is left to [`Rule::list_from_json`].
    pub fn of_plain_cages(text: &str) -> Option<Self> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Cage<'a> {
            r#type: &'a str,
            value: Option<u32>,
            cells: Vec<NamedCell>,
        }

        #[derive(Deserialize)]
        #[serde(try_from = "&str")]
        struct NamedCell(Cell);

        impl TryFrom<&str> for NamedCell {
            type Error = &'static str;

            fn try_from(name: &str) -> Result<Self, Self::Error> {
                cell_named(name).map(Self).ok_or("no cell")
            }
        }

        let cages: Vec<Cage> = serde_json::from_str(text).ok()?;
        // Serde would also take a list for a cage.
        let are_objects = text.bytes().filter(|&byte| byte == b'{').count() == cages.len();
        let rule = |Cage { value, cells, .. }| Rule::Cage {
            cells: cells.into_iter().map(|NamedCell(cell)| cell).collect(),
            value,
        };
        (are_objects && cages.iter().all(|cage| cage.r#type == RuleKind::Cage.name()))
            .then(|| Self::Cages(cages.into_iter().map(rule).collect()))
    }

    pub fn read(&self, size: usize) -> Result<Vec<Rule>, ReadError> {
        match self {
            Self::Json(list) => Rule::list_from_json(list, size),
            Self::Cages(cages) => Ok(cages.clone()),
        }
    }
}

fn read_rule(rule: &Value, size: usize) -> Result<Rule, String> {
    let members =
        rule.as_object().ok_or("a rule is an object, such as {\"type\": \"diagonal\"}")?;
    let mut fields = Fields { members, known: Vec::new() };
    let kind = fields.required("type", word)?;
    let cells = match Rule::without_fields(kind) {
        Some(_) => Vec::new(),
        None => fields.required("cells", cells)?,
    };
    let rule = match kind {
        RuleKind::Diagonal => {
            let which = fields.optional("which", |value| match value.as_str() {
                Some("both") => Ok(None),
                _ => word(value).map(Some),
            })?;
            Rule::Diagonal { which: which.flatten() }
        }
        RuleKind::Windoku => Rule::Windoku,
        RuleKind::DisjointGroups => Rule::DisjointGroups,
        RuleKind::AntiKnight => Rule::AntiKnight,
        RuleKind::AntiKing => Rule::AntiKing,
        RuleKind::NonConsecutive => Rule::no_difference_of(fields.value(Some(1))?),
        RuleKind::NoRatio => Rule::no_ratio_of(fields.value(Some(2))?),
        RuleKind::NoXv => Rule::NoXv,
        RuleKind::Odd => Rule::Odd { cells },
        RuleKind::Even => Rule::Even { cells },
        RuleKind::OneOf => Rule::OneOf { cells, digits: fields.required("digits", digits)? },
        RuleKind::Contains => Rule::Contains { cells, digits: fields.required("digits", digits)? },
        RuleKind::Distinct => Rule::Distinct { cells },
        RuleKind::Cage => Rule::Cage { cells, value: fields.optional("value", number)? },
        RuleKind::Sum => Rule::Sum { cells, value: fields.value(None)? },
        RuleKind::Arrow => Rule::Arrow { cells, bulb: fields.required("bulb", self::cells)? },
        RuleKind::Thermo => {
            let flag = |value: &Value| value.as_bool().ok_or_else(|| not(value, "true or false"));
            Rule::Thermo { cells, slow: fields.optional("slow", flag)?.unwrap_or(false) }
        }
        RuleKind::Palindrome => Rule::Palindrome { cells },
        RuleKind::Difference => Rule::Difference { cells, value: fields.value(Some(1))? },
        RuleKind::Ratio => Rule::Ratio { cells, value: fields.value(Some(2))? },
        RuleKind::Whisper => {
            Rule::Whisper { cells, value: fields.value(Some(size.div_ceil(2) as u32))? }
        }
        RuleKind::Renban => Rule::Renban { cells },
        RuleKind::Between => Rule::Between { cells },
        RuleKind::Entropic => Rule::Entropic { cells },
        RuleKind::Zipper => Rule::Zipper { cells },
        RuleKind::RegionSum => Rule::RegionSum { cells },
        RuleKind::Sandwich => Rule::Sandwich { cells, value: fields.value(None)? },
        RuleKind::Skyscraper => Rule::Skyscraper { cells, value: fields.value(None)? },
        RuleKind::XSum => Rule::XSum { cells, value: fields.value(None)? },
        RuleKind::Indexer => Rule::Indexer { cells, along: fields.required("along", word)? },
    };
    match members.keys().find(|name| !fields.known.contains(&name.as_str())) {
        Some(name) => Err(format!(
            "`{kind}` has no field {}; its fields are {}",
            quote(&name.as_str().into()),
            fields.known.join(", ")
        )),
        None => Ok(rule),
    }
}

/// A rule's members, and the names that its type has asked for.
struct Fields<'a> {
    members: &'a Map<String, Value>,
    known: Vec<&'static str>,
}

type Read<T> = fn(&Value) -> Result<T, String>;

impl Fields<'_> {
    fn optional<T>(&mut self, name: &'static str, read: Read<T>) -> Result<Option<T>, String> {
        self.known.push(name);
        let value = self.members.get(name).filter(|value| !value.is_null());
        value.map(read).transpose().map_err(|why| format!("in `{name}`, {why}"))
    }

    fn required<T>(&mut self, name: &'static str, read: Read<T>) -> Result<T, String> {
        self.optional(name, read)?.ok_or_else(|| format!("`{name}` is missing"))
    }

    fn value(&mut self, default: Option<u32>) -> Result<u32, String> {
        self.optional("value", number)?.or(default).ok_or_else(|| "`value` is missing".into())
    }
}

fn quote(value: &Value) -> String {
    let text = value.to_string();
    match text.char_indices().nth(QUOTED_CHARACTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

fn not(value: &Value, expected: &str) -> String {
    format!("{} is not {expected}", quote(value))
}

fn word<T: Named>(value: &Value) -> Result<T, String> {
    let known = value.as_str().and_then(T::from_name);
    known.ok_or_else(|| not(value, &format!("one of {}", T::names().join(", "))))
}

/// Takes 7.0 as well as 7, since data frames write whole numbers so.
fn whole<T: TryFrom<u64>>(value: &Value) -> Option<T> {
    let number = value.as_f64().filter(|number| number.fract() == 0.0 && *number >= 0.0)?;
    T::try_from(number as u64).ok()
}

fn number(value: &Value) -> Result<u32, String> {
    whole(value).ok_or_else(|| not(value, &format!("a whole number from 0 to {}", u32::MAX)))
}

fn digits(value: &Value) -> Result<Vec<u8>, String> {
    let list = value.as_array().ok_or_else(|| not(value, "a list of digits"))?;
    list.iter().map(|digit| whole(digit).ok_or_else(|| not(digit, "a digit"))).collect()
}

/// A list of cells, or one cell alone.
fn cells(value: &Value) -> Result<Vec<Cell>, String> {
    let list = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    let expected = "a cell, such as \"r1c2\" or {\"row\": 1, \"col\": 2}";
    list.iter().map(|value| cell(value).ok_or_else(|| not(value, expected))).collect()
}

fn cell(value: &Value) -> Option<Cell> {
    match value {
        Value::String(name) => cell_named(name),
        Value::Object(place) if place.len() == 2 => {
            Some(Cell { row: whole(place.get("row")?)?, col: whole(place.get("col")?)? })
        }
        _ => None,
    }
}

fn cell_named(name: &str) -> Option<Cell> {
    let (row, col) = name.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
    Some(Cell { row: row.parse().ok()?, col: col.parse().ok()? })
}

impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("type", self.kind().name())?;
        for (field, cells) in [("bulb", self.bulb()), ("cells", self.cells())] {
            if !cells.is_empty() {
                let names = cells.iter().map(|Cell { row, col }| format!("r{row}c{col}"));
                map.serialize_entry(field, &names.collect::<Vec<_>>())?;
            }
        }
        if let Some(value) = self.value() {
            map.serialize_entry("value", &value)?;
        }
        match self {
            Self::Diagonal { which: Some(which) } => map.serialize_entry("which", which.name())?,
            Self::OneOf { digits, .. } | Self::Contains { digits, .. } => {
                map.serialize_entry("digits", digits)?;
            }
            Self::Thermo { slow: true, .. } => map.serialize_entry("slow", &true)?,
            Self::Indexer { along, .. } => map.serialize_entry("along", along.name())?,
            _ => {}
        }
        map.end()
    }
}
