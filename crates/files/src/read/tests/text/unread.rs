//! Nothing is lost: warnings, the text of bad rows, and predictions.

use super::*;
use crate::rows::Written;

fn written(
    text: &str,
    options: &DecodeOptions,
    read: impl Fn(crate::rows::Row) -> String,
) -> Vec<String> {
    let (mut decoder, mut rows) = (Decoder::new(options.clone()).unwrap(), Rows::default());
    let text = file(text);
    assert_eq!(decoder.feed(text.as_bytes(), &mut rows), Ok(text.len()));
    while !decoder.finish(&mut rows).unwrap() {}
    rows.iter().map(|row| abridged(read(row))).collect()
}

#[test]
fn warns_of_boards_that_were_neither_solved_nor_checked() {
    decode("question,answer,prediction\nP1,S1,S1\n").warns(&["\"prediction\" holds full grids"]);
    decode("puzzle,progress\nP1,P2\n").warns(&["\"progress\" holds boards"]);
    decode(&("puzzle,note\n".to_owned() + &"P1,x\n".repeat(3000) + "P2,like P3\n"))
        .warns(&["\"note\""]);
    decode("{\"puzzle\":\"P1\",\"steps\":[{\"at\":\"P2\"}]}").warns(&["\"steps\""]);
    decode("{\"puzzles\":[\"P1\",\"P2\"],\"solutions\":[\"S1\"]}")
        .has("P1 P2")
        .warns(&["\"solutions\""]);
    decode("{\"puzzle\":\"P1\",\"solutions\":[\"S1\",\"S2\"]}")
        .has_pairs("P1 S1")
        .warns(&["\"solutions.2\""]);
    decode("P1\n# P2\n").warns(&["comments"]);
    decode("S1\nS2\n").warns(&["every puzzle is a full grid"]);
    decode("puzzle\nP1\nS1\nP2\nS2\n").warns(&["2 rows are full grids"]);
    decode_with(file("puzzle,solution\nP1,S1\n").as_bytes(), &choosing("", "none"))
        .warns(&["\"solution\""]);
    decode("puzzle,solution,prompt,canonical\nP1,S1,Solve P1,P4\nP2,,,\n").warns(&[]);
}

#[test]
fn an_error_row_keeps_its_text() {
    let text = |row: crate::rows::Row| row.unread_text().unwrap_or("-").to_owned();
    let texts = |file: &str| written(file, &DecodeOptions::default(), text);
    assert_eq!(texts("id,puzzle\n1,P1\n2,oops\n3,\n"), ["-", "oops", "3,"]);
    assert_eq!(
        texts("{\"a\":\"P1\"}\n{\"a\":[1, 2]}\n{\"b\":1}\n{\"a\n"),
        ["-", "[1,2]", "{\"b\":1}", "{\"a"]
    );
    assert_eq!(texts("53..7....\n6..195...\n.98....6.\n"), ["53..7....\n6..195...\n.98....6."]);
    assert_eq!(texts(&format!("P1\n{}\n", "7".repeat(70_000)))[1], "7".repeat(1000));
}

#[test]
fn keeps_the_files_own_text() {
    let options =
        DecodeOptions::from(crate::BatchOptions { keep_input: true, ..Default::default() });
    let both = |row: crate::rows::Row| {
        [Written::Puzzle, Written::Solution].map(|it| row.written(it)).join("/")
    };
    let zeros = BOARDS[1].0.replace('.', "0");
    let expected = ["P1/S1".to_owned(), format!("{zeros}/")];
    for text in [
        "a,b\nP1,S1\n@,\n",
        "P1\nS1\n@\n",
        "x = 'P1', 'S1'\nx = '@'\n",
        "[[\"P1\",\"S1\"],[\"@\",null]]",
    ] {
        assert_eq!(written(&text.replace('@', &zeros), &options, both), expected, "{text}");
    }
}

#[test]
fn holds_out_the_prediction() {
    let options = DecodeOptions::from(crate::BatchOptions {
        prediction_column: "guess".parse().ok(),
        ..Default::default()
    });
    for (text, prediction) in [
        ("guess,a,b\nP2,P1,S1\n", "P2"),
        ("{\"a\":[\"P1\"],\"guess\":[\"P2\"],\"solution\":[\"S1\"],\"puzzle\":[\"P1\"]}", "P2"),
        (r#"{"guess":{"grid": "S2"},"a":"P1","b":"S1"}"#, r#"{"grid":"S2"}"#),
        (
            "{\"guess\":[{\"role\":\"user\",\"content\":\"P1\"},{\"role\":\"assistant\",\"content\":\"a\\nS2\"}],\"b\":\"S1\"}",
            "a\nS2",
        ),
    ] {
        decode_with(file(text).as_bytes(), &options).has_pairs("P1 S1").warns(&[]);
        assert_eq!(
            written(text, &options, |row| row.written(Written::Prediction).to_owned()),
            [prediction]
        );
    }
    decode_with(file("a,b\nP1,S1\n").as_bytes(), &options)
        .fails("bad_column", "prediction_column=guess");
}

#[test]
fn lists_the_columns_that_may_be_chosen() {
    for (text, values) in [
        ("puzzle,puzzle\nP1,P2\n", ["puzzle", "puzzle_2"]),
        ("a,7\nP1,P2\n", ["a", "2"]),
        ("{\"puzzle\":\"P1\",\"puzzle\":\"P2\"}", ["puzzle", "puzzle_2"]),
    ] {
        let choices = decode(text).end.unwrap_err().choices.unwrap();
        assert_eq!(
            (&*choices.option, &choices.values[..]),
            ("puzzle_column", &values.map(String::from)[..])
        );
        decode_with(file(text).as_bytes(), &choosing(values[1], "")).has("P2");
    }
}

#[test]
fn an_unchecked_solution_is_warned_of_even_if_the_row_before_has_gone() {
    let grid = grids::rows_of(1, "ccccccccc", ".").concat() + "\n";
    let text = grid.repeat(20) + &file("S2\nSolution\nS2\n");
    decode_with(text.as_bytes(), &choosing("", "none")).warns(&["\"solution\" holds full grids"]);
}
