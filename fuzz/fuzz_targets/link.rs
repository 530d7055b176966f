//! The readers of f-puzzles, SudokuMaker and JSudoku never panic, and a link says just what its JSON
//! says.

#![no_main]

use libfuzzer_sys::fuzz_target;
use ninefold_core::Sudoku;
use ninefold_core::unstable::is_foreign;
use serde_json::Value;

fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let (plain, json) = (text.parse::<Sudoku>(), serde_json::from_str::<Value>(&text));
    for (address, member) in [
        ("https://f-puzzles.com/?load=", "grid"),
        ("https://sudokumaker.app/?puzzle=", "formatVersion"),
    ] {
        let link = |packed: &str| format!("{address}{packed}").parse::<Sudoku>();
        drop(link(&text));
        // Changes to packed text seldom leave JSON, so the JSON is changed and then packed.
        if json.iter().filter_map(|it| it.get(member)).any(|it| is_foreign(member, it)) {
            assert_eq!(link(&lz_str::compress_to_base64(&*text)), plain);
        }
    }
});
