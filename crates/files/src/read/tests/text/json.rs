//! JSON and JSON Lines.

use ninefold_core::Board;

use super::*;

/// Like [`decode`], with `G1` and `G2` for puzzles as nine arrays, and `'` for `"`.
#[track_caller]
fn json(template: &str) -> Decoded {
    let grid = |index: usize| format!("{:?}", BOARDS[index].0.parse::<Board>().unwrap().to_rows());
    decode(&template.replace('\'', "\"").replace("G1", &grid(0)).replace("G2", &grid(1)))
}

#[test]
fn reads_boards_alone_and_in_collections() {
    json("G1").is(&["1 P1"]);
    json("[G1,\nG2]").is(&["1 P1", "2 P2"]);
    json("G1\nG2\n").is(&["1 P1", "2 P2"]);
    json("['S3', 'P1', 'P2']").has("S3 P1 P2");
    json(&format!("{:?}", BOARDS[0].0.parse::<Board>().unwrap().digits())).is(&["1 P1"]);
    let rows: Vec<_> = (0..9).map(|row| &BOARDS[0].0[row * 9..][..9]).collect();
    json(&format!("{rows:?}")).is(&["1 P1"]);
    json("{'0': G1, '1': G2}").is(&["1 P1 name=0", "1 P2 name=1"]);
    json("{'easy': 'P1', 'hard': 'P2'}").is(&["1 P1 name=easy", "1 P2 name=hard"]);
    json("{'easy': ['P1', 'P2'], 'hard': ['P3', 'P4']}").has("P1 P2 P3 P4");
    json("{'P1': 'S1', 'P2': 'S2'}").is(&["1 P1 S1 name=1", "1 P2 S2 name=2"]);
    let decoded = json("{'count': 2, 'puzzles': [G1, G2]}").is(&["1 P1", "1 P2"]);
    assert_eq!(decoded.end.unwrap().members_skipped, ["count"]);
}

#[test]
fn reads_records() {
    json("{'board': G1, 'knights': false}").is(&["1 P1 knights=false"]);
    json("[{'id': 1, 'b': 'S1', 'a': 'P1'},\n{'a': 'P2', 'tags': ['x', 1], 'id': null}]")
        .is(&["1 P1 S1 id=1", "2 P2 +tags=[\"x\",1] id="]);
    json("{'data': [{'game': {'start': G1, 'end': 'S1'}, 'meta': {'by': 'Zo\\u00eb'}}]}")
        .is(&["1 P1 S1 meta.by=Zoë"]);
    json("{'a': {'puzzle': 'P1', 'solution': 'S1'}, 'b': {'puzzle': 'P2', 'solution': ''}}")
        .is(&["1 P1 S1 name=a", "1 P2 name=b"]);
    json("[{'puzzle': 'P1', 'id': 1, 'id': 2}]").is(&["1 P1 id=1 id_2=2"]);
    json("[{'state': 'P2', 'puzzle': 'P1'}]").is(&["1 P1 state=P2"]);
    json("[['id', 'puzzle'], [7, 'P1'], [8, 'P2']]").is(&["1 P1 id=7", "1 P2 id=8"]);
}

#[test]
fn reads_what_a_data_frame_writes() {
    let rows = ["1 P1 S1 id=7", "1 P2 S2 id=8"];
    json("{'id':{'0':7,'1':8},'q':{'0':'P1','1':'P2'},'a':{'0':'S1','1':'S2'}}").is(&rows);
    json("{'id':[7,8],'puzzle':['P1','P2'],'solution':['S1','S2']}").is(&rows);
    json("{'columns':['id','q','a'],'index':[0,1],'data':[[7,'P1','S1'],[8,'P2','S2']]}").is(&rows);
    json("[['P1','S1'],['P2','S2']]").is(&["1 P1 S1", "1 P2 S2"]);
}

#[test]
fn lets_comments_trailing_commas_and_python_through() {
    json("// saved\n[{'puzzle': 'P1',},\n]").is(&["2 P1"]);
    decode("[{'puzzle': 'P1', 'by': None, 'new': True}]").is(&["1 P1 by= new=True"]);
}

#[test]
fn asks_when_a_record_has_two_puzzles() {
    let text = "{'id':1,'a':'P1','b':'P2'}\n{'id':2,'a':'P3','b':'P4'}";
    json(text).fails("ambiguous_columns", "puzzle_column");
    decode_with(file(&text.replace('\'', "\"")).as_bytes(), &choosing("b", "")).has("P2 P4");
}

#[test]
fn a_bad_record_harms_no_other() {
    json("['oops', 'P1', null, 17, [[1]], 'P2']")
        .has("!not_a_board P1 !missing_puzzle !board_is_number !wrong_length P2");
    json("[{'puzzle': '53', 'solution': 'S1'}, {'id': 2}, {'puzzle': 'P3', 'solution': 7}]").is(&[
        "1 !wrong_length S1",
        "1 !missing_puzzle +id=2",
        "1 P3 !board_is_number",
    ]);
    json("{'a': {'puzzle': 'oops', 'solution': 'S1'}, 'b': {'puzzle': 'P2', 'solution': 'S2'}}")
        .has("!not_a_board P2");
    json("{'a': {'grid': 'P1'}, 'b': {'grid': 'oops'}}").has("P1 !not_a_board");
    json("[{'a': 'P1', 'b': 'S1'}, {'a': '', 'b': 'S2'}]").has("P1 !missing_puzzle");
    json(&format!("[{{'puzzle': {}}}]", BOARDS[0].1)).has("!board_is_number").says("quotes");
    json(&format!("[{{'puzzle': 'P1', 'x': '{}'}}, 'P2']", "x".repeat(70_000)))
        .has("!record_too_long P2");
}

#[test]
fn a_broken_line_harms_no_other() {
    for broken in ["{'puzzle': '53", "{'puzzle': [[1, 2", "{'puzzle' 'P4'}", "{'puzzle': 'P4'"] {
        json(&format!("{broken}\n{{'puzzle': 'P1'}}\n{broken}\r\n\n{{'puzzle': 'P2'}}\n{broken}"))
            .is(&["1 !broken_record", "2 P1", "3 !broken_record", "5 P2", "6 !broken_record"]);
    }
    json("{'puzzle': 'P1'}\nrubbish\n{'puzzle': 'P2'}").has("P1 !broken_record P2");
}

#[test]
fn the_first_line_may_be_cut_or_a_title() {
    let lines = "{'id':1,'puzzle':'P1'}\n{'id':2,'puzzle':'P2'}\n";
    json(&format!("zzle':'P3'}}\n{lines}")).has("!broken_record P1 P2");
    json(&format!("My puzzles: all easy\n\n{lines}")).is(&["3 P1 id=1", "4 P2 id=2"]);
}

#[test]
fn a_record_over_the_limit_is_one_error_row() {
    for filler in
        ["'x',".repeat(20_000), "1,".repeat(200_000), format!("'{}'", "x".repeat(4 << 20))]
    {
        let long = format!("{{'puzzle':'P1','x':[{filler}],'solution':'S2'}}\n");
        let text = file(&format!("{long}{{'puzzle':'P2'}}\n{long}{{'puzzle':'P3'}}\n"));
        decode_pieces(text.as_bytes().chunks(1 << 20), &DecodeOptions::default())
            .has_pairs("!record_too_long, P2, !record_too_long, P3");
    }
}

#[test]
fn reads_block_comments_and_half_an_emoji() {
    json("[/* a\n b */ {'by': 'cut \\ud83d', 'puzzle': 'P1'}]").is(&["2 P1 by=cut \u{fffd}"]);
}

#[test]
fn refuses_a_broken_document() {
    json("[\n'P1',\n'P2'\n'P3']").fails("broken_json", "line 4").has_no_rows();
    json("[{'puzzle': 'P1'}, {'puzzle': 'P2'}").fails("broken_json", "brackets").has_no_rows();
    json(&"[".repeat(100_000)).fails("broken_json", "nested more than 64 deep");
    json("{'name': 'none here'}").fails("no_puzzles", "JSON");
    decode_pieces(
        [format!("[{}", "[1,2,3],".repeat(30_000)).as_bytes()],
        &DecodeOptions::default(),
    )
    .fails("no_puzzles", "the first")
    .has_no_rows();
    json("[]").fails("no_puzzles", "JSON");
}

#[test]
fn streams_a_document_that_is_too_large_to_hold() {
    let members: Vec<_> = (0..900)
        .map(|index| format!("\"{index}\": {:?}", BOARDS[0].0.parse::<Board>().unwrap().to_rows()))
        .collect();
    let text = format!("{{\"puzzles\": {{{}, \"900\": \"oops\"}}, \"end\": 1}}", members.join(","));
    let decoded = decode_pieces([text.as_bytes()], &DecodeOptions::default());
    let mut expected: Vec<_> = (0..900).map(|index| format!("1 P1 name={index}")).collect();
    expected.push("1 !not_a_board name=900".to_owned());
    assert_eq!(decoded.rows, expected);
}

#[test]
fn reads_our_own_answers() {
    let answer = "{'index':1,'line':1,'status':'error','error':{'code':'x'},'fields':{'id':'a'}}\n\
        {'progress':{'rows':1}}\n\
        {'index':2,'puzzle':'P1','solution':'S1','other_solution':'S2','given_solution':'P2','fields':{'id':'b'}}\n\
        {'index':3,'puzzle':'P2','status':'invalid','conflicts':[{'unit':'row'}]}\n\
        {'aborted':{'code':'stalled'}}\n\
        {'summary':{'rows':3}}\n";
    let decoded = json(answer).has("!missing_puzzle P1 P2 !missing_puzzle").says("cut short");
    assert_eq!(decoded.rows[1], "3 P1 S1 index=2 +other_solution=S2 +given_solution=P2 id=b");
    assert_eq!(decoded.end.unwrap().lines_skipped, 2);
    json("{'puzzle':'P1','solution':'S1','fields':{'solution':'S2'}}")
        .is(&["1 P1 S1 fields.solution=S2"]);
    json("{'index':1,'puzzle':'S1','solution':'S1'}\n{'summary':{}}").is(&["1 S1 S1 index=1"]);
}
