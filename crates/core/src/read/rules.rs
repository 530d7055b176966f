//! Shapes and rules as JSON.

use serde::Deserialize;
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::Value;

use crate::model::{
    Cell, Field, Fields, Grouping, Named, ReadError, Rule, RuleKind, Rulebook, Shape, labels_in,
};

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
    let member = |name| members.get(name).filter(|value| !value.is_null());
    let missing = |name| format!("`{name}` is missing");
    let kind: RuleKind = word(member("type").ok_or_else(|| missing("type"))?)
        .map_err(|why| format!("in `type`, {why}"))?;
    let (definition, mut fields) = (kind.definition(), Fields::default());
    let known = || definition.required.iter().chain(definition.optional);
    for &field in known() {
        match member(field.name()) {
            Some(value) => read_field(field, value, size, &mut fields)
                .map_err(|why| format!("in `{field}`, {why}"))?,
            None if definition.required.contains(&field) => return Err(missing(field.name())),
            None => {}
        }
    }
    let names = || ["type"].into_iter().chain(known().map(|field| field.name()));
    match members.keys().find(|name| !names().any(|known| known == *name)) {
        Some(name) => Err(format!(
            "`{kind}` has no field {}; its fields are {}",
            quote(&name.as_str().into()),
            Vec::from_iter(names()).join(", ")
        )),
        None => Ok((definition.make)(fields, size)),
    }
}

fn read_field(field: Field, value: &Value, size: usize, into: &mut Fields) -> Result<(), String> {
    match field {
        Field::Cells => into.cells = cells(value)?,
        Field::Bulb => into.bulb = cells(value)?,
        Field::Sets | Field::Except => into.sets = lists(value, cells)?,
        Field::Value => into.value = Some(number(value)?),
        Field::Digits => into.digits = digits(value)?,
        Field::Counts => into.counts = digits(value)?,
        Field::Groups if value.is_string() => into.groups = word::<Grouping>(value)?.groups(size),
        Field::Groups => into.groups = lists(value, digits)?,
        Field::Slow => into.slow = value.as_bool().ok_or_else(|| not(value, "true or false"))?,
        Field::Which if value == "both" => {}
        Field::Which => into.which = Some(word(value)?),
        Field::Along => into.along = Some(word(value)?),
        Field::Of => into.of = Some(word(value)?),
    }
    Ok(())
}

fn lists<T>(value: &Value, read: fn(&Value) -> Result<T, String>) -> Result<Vec<T>, String> {
    value.as_array().ok_or_else(|| not(value, "a list of lists"))?.iter().map(read).collect()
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
        let names = |cells: &[Cell]| Vec::from_iter(cells.iter().map(|cell| cell.name()));
        let sets = || Vec::from_iter(self.sets().iter().map(|set| names(set)));
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("type", self.kind().name())?;
        for (field, cells) in [("bulb", self.bulb()), ("cells", self.cells())] {
            if !cells.is_empty() {
                map.serialize_entry(field, &names(cells))?;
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
            Self::GroupLine { groups, .. } | Self::GroupBlocks { groups } => {
                map.serialize_entry("groups", groups)?;
            }
            Self::LookAndSay { digits, counts, .. } => {
                map.serialize_entry("digits", digits)?;
                map.serialize_entry("counts", counts)?;
            }
            Self::EqualSums { .. } | Self::Clone { .. } => map.serialize_entry("sets", &sets())?,
            Self::Negative { of, .. } => {
                map.serialize_entry("of", of.name())?;
                map.serialize_entry("except", &sets())?;
            }
            _ => {}
        }
        map.end()
    }
}
