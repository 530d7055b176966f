//! The readers of links and killers never panic, and a link says just what its JSON says.

#![no_main]

use libfuzzer_sys::fuzz_target;
use ninefold_core::Sudoku;
use ninefold_core::unstable::is_fpuzzles_grid;
use serde_json::Value;

fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let link = |packed: &str| format!("https://f-puzzles.com/?load={packed}").parse::<Sudoku>();
    drop(link(&text));
    let plain = text.parse::<Sudoku>();
    // Changes to packed text seldom leave JSON, so the JSON is changed and then packed.
    if serde_json::from_str::<Value>(&text).is_ok_and(|it| is_fpuzzles_grid(&it["grid"])) {
        assert_eq!(link(&lz_str::compress_to_base64(&*text)), plain);
    }
});
