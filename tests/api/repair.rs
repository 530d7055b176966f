use serde_json::json;

use crate::helper::*;

#[test]
fn a_stray_clue_is_corrected_or_removed() {
    let repair = |to: u8, board: &str| json!({"changes": [{"row": 4, "col": 3, "from": 2, "to": to}], "board": board, "status": "unique"});
    let repairs = [repair(9, &UNSOLVABLE.replace("8.2.6", "8.9.6")), repair(0, PUZZLE)];
    assert_eq!(
        Server::start().ask("/repair", &json!({"board": UNSOLVABLE})),
        json!({"status": "unsolvable", "repairs": repairs, "stopped_early": false})
    );
}

#[test]
fn a_board_with_two_solutions_gets_a_clue() {
    let server = Server::start();
    let answer = server.ask("/repair", &json!(TWO_SOLUTIONS));
    assert_eq!(answer["status"], "multiple");
    assert_eq!(answer["repairs"][0]["changes"], json!([{"row": 2, "col": 7, "from": 0, "to": 4}]));
    assert_eq!(server.ask("/solve", &answer["repairs"][0]["board"])["status"], "unique");
}

#[test]
fn an_empty_list_says_why() {
    let server = Server::start();
    for (board, why) in [(PUZZLE, "needs no repair"), (&"1".repeat(81), "3 clues or fewer")] {
        let answer = server.ask("/repair", &json!(board));
        assert_eq!(answer["repairs"], json!([]));
        assert!(answer["detail"].as_str().unwrap().contains(why), "{answer}");
    }
}

#[test]
fn rules_in_words_are_said_not_to_be_applied() {
    let cell = |symbol: char| json!({"value": symbol.to_digit(10), "given": symbol != '.'});
    let cells: Vec<_> = PUZZLE.replace(['5', '3'], ".").chars().map(cell).collect();
    let theirs =
        json!({"size": 9, "grid": cells.chunks(9).collect::<Vec<_>>(), "ruleset": "An X."});
    assert_eq!(Server::start().ask("/repair", &theirs)["warnings"][0]["code"], "not_applied");
}
