use ninefold_core::unstable::Code;

use super::makers::*;
use super::*;

fn values(row: &Read) -> Vec<&str> {
    row.fields.iter().map(|(_, value)| value.as_str()).collect()
}

/// Boards side by side as blocks from row `top`, each a column after the last. Blanks have no cell.
fn blocks(top: usize, boards: &[&str]) -> String {
    let cell = |row: usize, column: usize, digit: u8| match digit {
        0 => String::new(),
        _ => format!("<c r='{}{}'><v>{digit}</v></c>", char::from(b'B' + column as u8), top + row),
    };
    let row = |row: usize| {
        let cells = boards.iter().enumerate().flat_map(|(place, board)| {
            (0..9)
                .map(move |column| cell(row, 10 * place + column, digits(board)[9 * row + column]))
        });
        format!("<row r='{}'>{}</row>", top + row, cells.collect::<String>())
    };
    (0..9).map(row).collect()
}

#[test]
fn a_table_keeps_its_row_numbers_and_shows_its_values() {
    let strings = format!(
        "<si><r><t>{}</t></r><r><t>{}</t></r><rPh><t>1</t></rPh></si>",
        &PUZZLE[..40],
        &PUZZLE[40..]
    );
    let sheet = [
        &xlsx_row(&["puzzle", "note", "day"]),
        &xlsx_row(&[PUZZLE, "two&#10;lines, &amp; \"more\"", "x"]),
        "<row r='90'><c t='s'><v>0</v></c><c s='2'><v>3</v></c><c s='1'><v>45351</v></c></row>",
        "<row><c><v>5.3007000060019501E+80</v></c><c t='b'><v>1</v></c><c><f>A1</f><v/></c></row>",
    ];
    let read = rows(&xlsx(&[("One", &sheet.concat())], &strings));
    let found: Vec<_> = read.iter().map(|row| (row.line, &*row.puzzle, values(row))).collect();
    let expected = [
        (2, PUZZLE, vec!["two\nlines, & \"more\"", "x"]),
        (90, PUZZLE, vec!["3", "2024-02-29"]),
        (91, "board_is_number", vec!["TRUE", "=A1"]),
    ];
    assert_eq!(found, expected);
}

#[test]
fn blocks_are_read_wherever_they_stand() {
    let read = |sheet: String| {
        let rows = rows(&xlsx(&[("One", &sheet)], ""));
        rows.into_iter().map(|row| (row.line, row.puzzle, row.solution)).collect::<Vec<_>>()
    };
    let other = &many_puzzles(1)[0];
    let unchecked = |line, puzzle: &str| (line, puzzle.to_owned(), None);
    assert_eq!(
        read(blocks(3, &[PUZZLE]) + &blocks(14, &[other])),
        [unchecked(3, PUZZLE), unchecked(14, other)]
    );
    let sheet = blocks(2, &[PUZZLE, other]) + &blocks(12, &[other]);
    assert_eq!(read(sheet), [unchecked(2, PUZZLE), unchecked(2, other), unchecked(12, other)]);
}

#[test]
fn nine_columns_of_digits_beside_a_board_are_no_block() {
    let row = xlsx_row(&[&["an id", PUZZLE][..], &["1"; 9]].concat());
    let read = rows(&xlsx(&[("One", &row.repeat(9))], ""));
    assert!(
        read.len() == 9 && read.iter().all(|row| row.puzzle == PUZZLE && values(row)[0] == "an id")
    );
}

#[test]
fn of_several_sheets_with_puzzles_the_caller_chooses() {
    let (notes, one, two) = (xlsx_row(&["Notes"]), xlsx_row(&[PUZZLE]), xlsx_row(&[SOLUTION]));
    assert_eq!(puzzles(&xlsx(&[("Notes", &notes), ("Easy", &one), ("Empty", "")], "")), [PUZZLE]);

    let file = xlsx(&[("Notes", &notes), ("Easy", &one), ("Done", &two)], "");
    let fault = refusal(&file, DecodeOptions::default());
    assert_eq!(
        (fault.code.as_str(), fault.choices.unwrap().values),
        ("several_sheets", vec!["Easy".into(), "Done".into()])
    );
    let sheet = |name: &str| {
        DecodeOptions::from(crate::BatchOptions { sheet: Some(name.into()), ..Default::default() })
    };
    for name in ["done", "3"] {
        let (read, detected) = decode(&zip(&[("book.xlsx", &file)]), sheet(name)).unwrap();
        assert_eq!((&*read[0].puzzle, detected.sheet), (SOLUTION, Some("Done".into())));
    }
    assert_eq!(refusal(&file, sheet("Hard")).code, Code::BadSheet);
}

#[test]
fn an_ods_repeats_rows_and_cells_and_leaves_out_comments() {
    let empty = ods_row(1000, "<table:table-cell table:number-columns-repeated='16384'/>");
    let cells = [
        &ods_text(1, &format!("<office:annotation>1</office:annotation>{PUZZLE}")),
        "<table:table-cell table:number-columns-repeated='2' office:value='12.25'/>",
        &ods_text(1, "a<text:s text:c='2'/>b"),
        "<table:table-cell office:time-value='PT36H00M00S'/>",
    ];
    let read = rows(&ods(&(empty + &ods_row(2, &cells.concat()))));
    let found: Vec<_> = read.iter().map(|row| (row.line, &*row.puzzle, values(row))).collect();
    assert_eq!(
        found,
        [1001, 1002].map(|line| (line, PUZZLE, vec!["12.25", "12.25", "a  b", "36:00:00"]))
    );
}

#[test]
fn an_xls_string_may_change_its_width_between_two_records() {
    let other = &many_puzzles(1)[0];
    let read = rows(&xls(&[other, PUZZLE]));
    let found: Vec<_> = read.iter().map(|row| (&*row.puzzle, values(row))).collect();
    assert_eq!(found, [(&**other, vec!["0"]), (PUZZLE, vec!["1.5"])]);
}

#[test]
fn escapes_durations_and_errors_are_shown_as_excel_shows_them() {
    let cells = "<c t='inlineStr'><v>x</v><is><t>a_x000a_b_x005F_c</t></is></c>\
        <c s='3'><v>1.5</v></c><c s='1'><v>45351.75</v></c><c s='1'><v>0.5</v></c></row>";
    let read = rows(&xlsx(&[("One", &xlsx_row(&[PUZZLE]).replace("</row>", cells))], ""));
    assert_eq!(values(&read[0]), ["a\nb_c", "36:00:00", "2024-02-29 18:00:00", "12:00:00"]);

    let not_available = [5, 2, 8, 0, 0, 0, 2, 0, 0, 0, 0x2a, 1];
    assert_eq!(values(&rows(&xls_with(&[PUZZLE], &not_available))[0]), ["0", "#N/A"]);
}

#[test]
fn the_parts_of_an_xlsx_may_have_other_names_or_be_missing() {
    let parts = xlsx_parts(&[("One", &xlsx_row(&[PUZZLE])), ("Two", "")], "");
    let changed = |change: fn(&str) -> String| -> Vec<_> {
        parts.iter().map(|(name, xml)| (change(name), change(xml))).collect()
    };
    let elsewhere = changed(|text| text.replace("xl/", "book/").replace("workbook.xml", "a.xml"));
    let backslashes = parts.iter().map(|(name, xml)| (name.replace('/', "\\"), xml.clone()));
    let is_used = |name: &str| !["Strings", "styles", "sheet1"].iter().any(|it| name.contains(it));
    let used = parts.iter().filter(|(name, _)| is_used(name)).cloned();
    for parts in [elsewhere, backslashes.collect(), used.collect()] {
        assert_eq!(puzzles(&zip_of(&parts)), [PUZZLE], "{parts:?}");
    }
}

#[test]
fn a_password_is_not_called_damage() {
    let manifest = "<manifest:file-entry><manifest:encryption-data/></manifest:file-entry>";
    for file in [ods_with_manifest("", manifest), compound_file("EncryptedPackage", b"x")] {
        let fault = refusal(&file, DecodeOptions::default());
        assert!(
            fault.code == Code::UnsupportedFile && fault.detail.contains("password"),
            "{fault}"
        );
    }
}

#[test]
fn a_changed_clue_does_not_match_its_sheets_checksum() {
    let book = xlsx(&[("One", &xlsx_row(&[PUZZLE]))], "");
    let fault = refusal(&replaced(&book, b"53..7", b"."), DecodeOptions::default());
    assert!(fault.code == Code::BrokenFile && fault.detail.contains("checksum"), "{fault}");
}

#[test]
fn a_cell_far_to_the_right_does_not_widen_every_row() {
    let far = "<c r='XFD#' t='inlineStr'><is><t>z</t></is></c></row>";
    let row =
        |row: usize| xlsx_row(&[PUZZLE]).replace("</row>", &far.replace('#', &row.to_string()));
    let book = xlsx(&[("One", &(1..=200).map(row).collect::<String>())], "");
    let options = DecodeOptions {
        limits: crate::Limits { max_unpacked_bytes: 100_000, ..Default::default() },
        ..Default::default()
    };
    let read = decode(&book, options).unwrap().0;
    assert!(
        read.len() == 200 && read.iter().all(|row| row.puzzle == PUZZLE && values(row) == ["z"])
    );
}
