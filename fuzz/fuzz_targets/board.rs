//! The board parser never panics, and never makes up a clue or changes their order.

#![no_main]

use libfuzzer_sys::fuzz_target;
use ninefold_core::Board;

fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    if let Ok(board) = text.parse() {
        check(board, &text);
    }
    if let Ok(value) = serde_json::from_str::<serde_json::Value>(&text)
        && let Ok(board) = serde_json::from_value(value.clone())
    {
        check(board, &value.to_string());
    }
});

fn check(board: Board, text: &str) {
    let mut written = text.bytes();
    let mut clues = board.digits().iter().filter(|&&digit| digit != 0);
    assert!(clues.all(|digit| written.any(|byte| byte == b'0' + digit)), "{board}");
    assert_eq!(board.to_string().parse(), Ok(board));
}
