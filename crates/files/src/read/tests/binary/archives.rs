use ninefold_core::unstable::Code;

use super::makers::*;
use super::*;
use crate::read::FileType;

fn member(name: &str) -> DecodeOptions {
    DecodeOptions::from(crate::BatchOptions { member: Some(name.to_owned()), ..Default::default() })
}

#[test]
fn the_one_puzzle_file_is_found_among_others() {
    let csv = format!("id,puzzle\n7,{PUZZLE}\n");
    let others: [(&str, &[u8]); 3] =
        [("README", b"Puzzles."), ("a.png", b"\x89PNG"), ("empty", b"")];
    let file = zip(&[
        others[0],
        others[1],
        ("data/a.csv", csv.as_bytes()),
        others[2],
        ("__MACOSX/a", csv.as_bytes()),
    ]);
    let (read, detected) = decode(&file, DecodeOptions::default()).unwrap();
    assert_eq!(read, rows(csv.as_bytes()));
    assert_eq!(
        (detected.file_type, detected.member),
        (Some(FileType::Zip), Some("data/a.csv".into()))
    );
    assert_eq!(detected.members_skipped, ["README", "a.png", "empty"]);
    assert_eq!(refusal(&zip(&others), DecodeOptions::default()).code, Code::NoPuzzles);
}

#[test]
fn of_several_the_caller_chooses() {
    let other = many_puzzles(1);
    let file = zip(&[
        ("README", b"Hello."),
        ("a/train.txt", PUZZLE.as_bytes()),
        ("test", &parquet(&mixed_table(&other))),
    ]);
    let fault = refusal(&file, DecodeOptions::default());
    let choices = fault.choices.unwrap();
    assert_eq!((fault.code.as_str(), &*choices.option), ("several_files", "member"));
    assert_eq!(choices.values, ["a/train.txt", "test"]);
    for (name, puzzle) in
        [("a/train.txt", PUZZLE), ("TRAIN", PUZZLE), ("2", PUZZLE), ("test", &other[0])]
    {
        assert_eq!(decode(&file, member(name)).unwrap().0[0].puzzle, puzzle);
    }
    assert_eq!(refusal(&file, member("valid")).code, Code::BadMember);
    assert_eq!(refusal(PUZZLE.as_bytes(), member("1")).code, Code::BadMember);
}

#[test]
fn all_takes_every_member_with_puzzles() {
    let (table, list) =
        (format!("id,puzzle\n7,{PUZZLE}\n"), format!("by,puzzle,id\nme,{PUZZLE},8\n"));
    let book = xlsx(&[("One", &xlsx_row(&[PUZZLE])), ("Two", &xlsx_row(&[PUZZLE]))], "");
    let file = zip(&[
        ("README", b"Hello."),
        ("a", table.as_bytes()),
        ("b", list.as_bytes()),
        ("c", &book),
    ]);
    let mut options = member("all");
    options.asked.sheet = Some("all".into());
    let (read, detected) = decode(&file, options).unwrap();
    let fields = |row: &Read| row.fields.iter().map(|(name, it)| format!("{name}={it} ")).collect();
    let expected =
        ["member=a id=7 ", "member=b by=me id=8 ", "member=c sheet=One ", "member=c sheet=Two "];
    assert_eq!(read.iter().map(fields).collect::<Vec<String>>(), expected);
    assert_eq!(
        (detected.columns, detected.members_skipped),
        (vec!["member".into(), "id".into()], vec!["README".into()])
    );
}

#[test]
fn a_changed_member_and_a_deep_nest_are_refused() {
    let mut file = zip(&[("a", PUZZLE.as_bytes())]);
    assert_eq!(puzzles(&zip(&[("b", &file)])), [PUZZLE]);
    let deep = zip(&[("c", &zip(&[("b", &file)]))]);
    assert_eq!(refusal(&deep, DecodeOptions::default()).code, Code::UnsupportedFile);

    let place = file.windows(81).position(|bytes| bytes == PUZZLE.as_bytes()).unwrap();
    file[place] = b'.';
    let fault = refusal(&file, DecodeOptions::default());
    assert!(fault.code == Code::BrokenFile && fault.detail.contains("checksum"), "{fault}");
}
