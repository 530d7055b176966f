use super::geometry::is_one_piece;
use super::*;
use crate::pace::Unhurried;

/// "12 13" is r1c2 and r1c3.
fn cells(text: &str) -> Vec<Cell> {
    let cell = |name: &[u8]| Cell { row: name[0] - b'0', col: name[1] - b'0' };
    text.split(' ').map(|name| cell(name.as_bytes())).collect()
}

fn draw(rules: Vec<Rule>) -> String {
    let drawing = Drawing {
        rulebook: &Rulebook::new(Shape::new(9).unwrap(), rules).unwrap(),
        alphabet: Alphabet::FROM_ONE,
        clues: &[0; 81],
        entries: &[0; 81],
        marks: None,
        shows_full_marks: false,
        title: None,
        caption: false,
        remarks: &[],
    };
    drawing.to_svg(&Unhurried).unwrap()
}

fn legend(svg: &str) -> &str {
    svg.split_once("<desc>").unwrap().1.split_once("</desc>").unwrap().0
}

fn shapes(svg: &str) -> &str {
    svg.split_once("</desc>").unwrap().1
}

/// Every rule that is drawn as a line, on those cells.
fn lines(on: &str) -> Vec<Rule> {
    let cells = || cells(on);
    vec![
        Rule::Cage { cells: cells(), value: Some(12) },
        Rule::Arrow { bulb: vec![Cell { row: 1, col: 1 }], cells: cells() },
        Rule::Thermo { cells: cells(), slow: false },
        Rule::Thermo { cells: cells(), slow: true },
        Rule::Palindrome { cells: cells() },
        Rule::Difference { cells: cells(), value: 1 },
        Rule::Ratio { cells: cells(), value: 2 },
        Rule::Whisper { cells: cells(), value: 5 },
        Rule::Renban { cells: cells() },
        Rule::Between { cells: cells() },
        Rule::Entropic { cells: cells() },
        Rule::Zipper { cells: cells() },
        Rule::RegionSum { cells: cells() },
    ]
}

#[test]
fn each_kind_of_rule_has_a_picture_of_its_own_or_is_named() {
    use crate::model::{Along, Named, RuleKind};

    let (row, block) = (|| cells("21 22 23 24 25 26 27 28 29"), || cells("44 45 54 55"));
    let mut drawn = lines("12 13 23");
    drawn.extend([
        Rule::Diagonal { which: None },
        Rule::Windoku,
        Rule::Odd { cells: block() },
        Rule::Even { cells: block() },
        Rule::Distinct { cells: block() },
        Rule::OneOf { cells: block(), digits: vec![1, 2] },
        Rule::Contains { cells: block(), digits: vec![1, 2] },
        Rule::Indexer { cells: block(), along: Along::Row },
        Rule::Sum { cells: cells("12 13"), value: 10 },
        Rule::Sum { cells: cells("13 22 31"), value: 10 },
        Rule::Thermo { cells: cells("12 13"), slow: false },
        Rule::Sandwich { cells: row(), value: 4 },
        Rule::Skyscraper { cells: row(), value: 4 },
        Rule::XSum { cells: row(), value: 4 },
    ]);
    let plain = draw(Vec::new());
    let mut pictures = vec![shapes(&plain).to_owned()];
    for rule in &drawn {
        let svg = draw(vec![rule.clone()]);
        assert!(!pictures.iter().any(|other| other == shapes(&svg)), "{rule:?}");
        assert!(!legend(&svg).is_empty() && !legend(&svg).contains("r1c"), "{rule:?}");
        pictures.push(shapes(&svg).into());
    }
    for name in RuleKind::names() {
        let kind = RuleKind::from_name(name).unwrap();
        if drawn.iter().all(|rule| rule.kind() != kind) {
            let svg = draw(vec![Rule::without_fields(kind).unwrap()]);
            assert!(legend(&svg).to_lowercase().starts_with(&name[..2]), "{name}");
        }
    }
}

#[test]
fn a_line_that_jumps_is_spelt_out() {
    let plain = draw(Vec::new());
    for rule in lines("12 57 99") {
        let svg = draw(vec![rule]);
        assert!(legend(&svg).contains("r1c2, r5c7, r9c9"), "{}", legend(&svg));
        assert_eq!(shapes(&svg), shapes(&plain));
    }
}

#[test]
fn no_clue_hides_another() {
    let row = || cells("21 22 23 24 25 26 27 28 29");
    let svg = draw(vec![
        Rule::Skyscraper { cells: row(), value: 4 },
        Rule::Sandwich { cells: row(), value: 17 },
        Rule::XSum { cells: row(), value: 23 },
    ]);
    assert!(svg.contains(r#"viewBox="-76 -4 1052 908""#));
    assert!(svg.contains(">4</text>") && svg.contains(">17</text>") && !svg.contains(">23<"));
    assert!(legend(&svg).contains("r2c9 add up to 23"));
}

#[test]
fn an_outline_turns_at_inner_and_outer_corners() {
    let path = outline(&cells("11 12 21"), 10);
    assert!(path.contains("M10 10L100 10") && path.contains("M190 90L90 90"), "{path}");
    assert!(is_one_piece(&cells("11 22 12")) && !is_one_piece(&cells("11 22")));
}
