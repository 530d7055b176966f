use super::geometry::is_one_piece;
use super::*;
use crate::pace::Unhurried;

/// "12 13" is r1c2 and r1c3.
fn cells(text: &str) -> Vec<Cell> {
    let cell = |name: &[u8]| Cell { row: name[0] - b'0', col: name[1] - b'0' };
    text.split(' ').map(|name| cell(name.as_bytes())).collect()
}

fn draw(rules: Vec<Rule>) -> String {
    draw_in(Style::Screen, rules)
}

fn draw_in(style: Style, rules: Vec<Rule>) -> String {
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
        style,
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
        Rule::Lockout { cells: cells(), value: 4 },
        Rule::DoubleArrow { cells: cells() },
        Rule::Sequence { cells: cells() },
        Rule::GroupLine { cells: cells(), groups: vec![vec![1, 3], vec![2, 4]] },
        Rule::LookAndSay { cells: cells(), digits: vec![3], counts: vec![2] },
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
        Rule::NumberedRoom { cells: row(), value: 4 },
        Rule::CountingCircles { cells: block() },
        Rule::Maximum { cells: block() },
        Rule::Minimum { cells: block() },
        Rule::Clone { sets: vec![cells("11 12"), cells("55 56")] },
        Rule::EqualSums { sets: vec![cells("11 12"), cells("55 56")] },
    ]);
    let plain = draw(Vec::new());
    let mut pictures = vec![shapes(&plain).to_owned()];
    for rule in &drawn {
        assert_fit_to_print(&draw_in(Style::Print, vec![rule.clone()]));
        let svg = draw(vec![rule.clone()]);
        assert!(!pictures.iter().any(|other| other == shapes(&svg)), "{rule:?}");
        assert!(!legend(&svg).is_empty() && !legend(&svg).contains("r1c"), "{rule:?}");
        pictures.push(shapes(&svg).into());
    }
    let mut named = vec![
        Rule::GroupBlocks { groups: vec![vec![1], vec![2]] },
        Rule::Negative { of: crate::model::Relation::Sum, value: 5, except: Vec::new() },
    ];
    named.extend(RuleKind::ALL.iter().filter_map(|&kind| Rule::without_fields(kind)));
    for &kind in RuleKind::ALL.iter().filter(|&&kind| drawn.iter().all(|it| it.kind() != kind)) {
        let svg = draw(vec![named.iter().find(|rule| rule.kind() == kind).unwrap().clone()]);
        assert!(legend(&svg).starts_with(kind.definition().title), "{kind}");
    }
}

#[test]
fn one_look_never_has_two_meanings() {
    let line = |on, groups: [[u8; 2]; 2]| Rule::GroupLine {
        cells: cells(on),
        groups: groups.map(Vec::from).into(),
    };
    let svg = draw(vec![
        line("11 12", [[1, 3], [2, 4]]),
        line("21 22", [[1, 2], [3, 4]]),
        Rule::CountingCircles { cells: cells("55 66") },
        Rule::CountingCircles { cells: cells("77 88") },
    ]);
    let spelt_out = ["r1c1", "r2c1", "r5c5", "r7c7"].map(|cell| legend(&svg).contains(cell));
    assert_eq!(spelt_out, [false, true, false, true]);
}

#[test]
fn a_line_that_jumps_is_spelt_out() {
    let plain = draw(Vec::new());
    for rule in lines("12 57 99") {
        let svg = draw(vec![rule]);
        assert!(legend(&svg).contains("r1c2, r5c7 and r9c9"), "{}", legend(&svg));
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
    assert!(legend(&svg).contains("first one says add up to 23"));
}

#[test]
fn an_outline_turns_at_inner_and_outer_corners() {
    let path = outline(&cells("11 12 21"), 10);
    assert!(path.contains("M10 10L100 10") && path.contains("M190 90L90 90"), "{path}");
    assert!(is_one_piece(&cells("11 22 12")) && !is_one_piece(&cells("11 22")));
}

fn assert_fit_to_print(svg: &str) {
    use crate::model::Named;

    let after =
        |start: &'static str| svg.split(start).skip(1).map(|it| it.split('"').next().unwrap());
    let is_grey = |hex: &str| hex == hex[..hex.len() / 3].repeat(3);
    assert!(after("=\"#").all(is_grey) && !svg.contains("opacity"), "{svg}");
    assert!(after("font-size=\"").all(|font| font.parse::<i32>().unwrap() >= 35), "{svg}");
    let colours = crate::model::picture::Colour::names();
    assert!(legend(svg).split(' ').all(|word| !colours.contains(&word)), "{svg}");
}

#[test]
fn in_print_a_letter_stands_for_each_colour() {
    let rules = vec![
        Rule::Renban { cells: cells("11 12 13") },
        Rule::Entropic { cells: cells("21 22 23") },
        Rule::Renban { cells: cells("31 32 33") },
    ];
    let svg = draw_in(Style::Print, rules);
    assert!(
        legend(&svg).starts_with("(A) Renban: a line holds")
            && legend(&svg).contains("\n(B) Entropic")
    );
    assert_eq!([">A<", ">B<"].map(|letter| svg.matches(letter).count()), [2, 1]);
}
