use ninefold_core::unstable::{Alphabet, Unhurried};
use serde_json::json;

use super::*;

/// A puzzle, its solution and a wrong grid, with each cell as a reply writes it.
struct Case {
    notation: Notation,
    box_height: usize,
    clues: Vec<u8>,
    right: Vec<u8>,
    wrong: Vec<u8>,
    is_in_numbers: bool,
}

fn cases() -> impl Iterator<Item = Case> {
    let own = Alphabet::new("SUDOKA").unwrap();
    [
        (2, 2, Alphabet::FROM_ONE, false),
        (2, 3, Alphabet::FROM_ONE, false),
        (2, 3, own, false),
        (3, 3, Alphabet::FROM_ONE, false),
        (3, 4, Alphabet::FROM_ONE, true),
        (4, 4, Alphabet::FROM_ONE, false),
        (4, 4, Alphabet::FROM_ONE, true),
        (4, 4, Alphabet::FROM_ZERO, false),
        (5, 5, Alphabet::FROM_ONE, true),
        (5, 5, Alphabet::LETTERS, false),
    ]
    .into_iter()
    .map(|(box_height, box_width, alphabet, is_in_numbers)| {
        let size = box_height * box_width;
        let digit = |at: usize| {
            let (row, col) = (at / size, at % size);
            let digit = (row % box_height * box_width + row / box_height + col) % size;
            (size - digit) as u8
        };
        let right: Vec<_> = (0..size * size).map(digit).collect();
        let clues = (0..).zip(&right).map(|(at, &it)| if at % 7 < 3 { it } else { 0 }).collect();
        let mut wrong = right.clone();
        wrong.swap(4, 5);
        Case {
            notation: Notation::like(size, alphabet),
            box_height,
            clues,
            right,
            wrong,
            is_in_numbers,
        }
    })
}

impl Case {
    fn cell(&self, digit: u8) -> String {
        match self.is_in_numbers && digit > 0 {
            true => digit.to_string(),
            false => self.notation.alphabet().symbol(digit).into(),
        }
    }

    /// A line for each row, from a `pattern` in which `#` is its number and `@` its cells.
    fn lines(&self, grid: &[u8], pattern: &str, between: &str) -> String {
        let line = |(number, row): (usize, &[u8])| {
            let cells: Vec<_> = row.iter().map(|&it| self.cell(it)).collect();
            pattern.replace('#', &number.to_string()).replace('@', &cells.join(between))
        };
        (1..).zip(grid.chunks(self.notation.size())).map(line).collect()
    }

    fn plain(&self, grid: &[u8]) -> String {
        self.lines(grid, "@\n", " ")
    }

    /// A `pattern` for each blank, in which `R` and `K` are its row and column.
    fn placements(&self, grid: &[u8], pattern: &str) -> String {
        let size = self.notation.size();
        let place = |at: usize| {
            let (row, col) = ((at / size + 1).to_string(), (at % size + 1).to_string());
            pattern.replace('R', &row).replace('K', &col).replace('@', &self.cell(grid[at]))
        };
        (0..grid.len()).filter(|&at| self.clues[at] == 0).map(place).collect()
    }

    fn header(&self, prefix: &str) -> String {
        let names = (1..=self.notation.size()).map(|col| format!(" {prefix}{col} |"));
        format!("|{}\n|{}\n", names.collect::<String>(), "---|".repeat(self.notation.size()))
    }

    fn styles(&self, grid: &[u8]) -> Vec<String> {
        let lines = |pattern, between| self.lines(grid, pattern, between);
        let array = |rows| format!("\\begin{{array}}{{|*{{3}}{{c|}}}}\\hline {rows}\\end{{array}}");
        let listed = lines("[@], ", ", ");
        let mut styles = vec![
            self.plain(grid),
            format!("Answer: {}", self.plain(grid)),
            format!("```text\n{}```", lines("@\r\n", ",")),
            lines("| @ |\n+---+---+\n", " | "),
            lines("@\n\n", " "),
            self.header("C") + &lines("| **@** |\n", "** | **"),
            format!("| {}{}", self.header("C"), lines("| R# | _@_ |\n", "_ | _")),
            lines("Row #: @\n", " "),
            lines("- **Row #:** @ (valid)\n  It has each digit once.\n", ", "),
            lines("**Row #**\n@\n", " "),
            lines("Row # is @. ", ", "),
            lines("#. @\n", " "),
            lines("@ / ", " "),
            format!("The grid is [{listed}], as required."),
            lines("  [\n    @\n  ],\n", ",\n    "),
            format!("\\[ {} \\]", array(lines("@ \\\\[2pt] \\cline{1-4}\n", " & "))),
            format!("$\\boxed{{{}}}$", array(lines("\\textcolor{red}{@}\\\\", "}&\\mathbf{"))),
            lines("$\\boxed{@}$\n", " "),
            lines("\\boxed{@} \\\\", "} & \\boxed{"),
            lines("<tr>\n<td class=\"c1\">@</td>\n</tr>\n", "</td>\n<td>"),
            format!("{{\"solution\": \"{}\"}} is my answer", lines("@\\n ", " ")),
            self.placements(grid, "rRcK: @\n"),
            self.placements(grid, "**rRcK** = @, "),
            self.placements(grid, "So row R, column K is @.\n"),
        ];
        if !self.is_in_numbers {
            styles.extend([lines("@\n", ""), lines("@ ", ""), lines("@", "") + "."]);
        }
        if self.notation.alphabet() == Alphabet::FROM_ONE {
            styles.push(self.header("") + &lines("| @ |\n", " | "));
            styles.push(format!("| {}{}", self.header(""), lines("| **#** | @ |\n", " | ")));
        }
        styles
    }

    #[track_caller]
    fn expect(&self, reply: &str, answer: Option<&[u8]>) {
        let found = read_prediction(reply, &self.notation, &self.clues, &Unhurried).unwrap();
        let shown = &reply[..reply.floor_char_boundary(3000)];
        assert_eq!(found.as_ref().map(Grid::digits), answer, "{:?}\n{shown}", self.notation);
    }
}

#[test]
fn every_style_is_an_answer_at_every_size() {
    for case in cases() {
        let (echo, wrong) = (case.plain(&case.clues), case.plain(&case.wrong));
        for style in case.styles(&case.right) {
            for reply in [
                format!(
                    "The puzzle:\n{echo}\nFirst try:\n{wrong}\nThat fails, so:\n\n{style}\nDone!"
                ),
                format!("{style}\n\nThe puzzle was:\n{echo}"),
                format!("<think>{wrong}</think><answer>{style}</answer>\n{wrong}"),
                style,
            ] {
                case.expect(&reply, Some(&case.right));
            }
        }
    }
}

#[test]
fn what_is_only_thought_is_no_answer() {
    for case in cases() {
        let right = case.plain(&case.right);
        for reply in [
            "<think>@</think>I give up.",
            "<THINK>@",
            "<think><answer>@</answer>",
            "@</think>I give up.",
            "<think>a<think>b</think>@</think>",
            "<think></reasoning>@",
            "<thinking>\\boxed{@}</thinking>",
            "<|channel|>analysis<|message|>@<|channel|>final<|message|>No.",
            "<answer><think>@</think></answer>",
        ] {
            case.expect(&reply.replace('@', &right), None);
        }
        for reply in ["Hm.</think>@", "<answer>@</answer><think>Or", "<think>a</think>@<think>b"] {
            case.expect(&reply.replace('@', &right), Some(&case.right));
        }
    }
}

#[test]
fn only_the_last_answer_counts_however_good_the_others_are() {
    for case in cases() {
        let (right, wrong) = (case.plain(&case.right), case.plain(&case.wrong));
        for reply in [
            format!("{right}{wrong}"),
            format!("{right}\nNo:\n{wrong}"),
            format!("<answer>{right}or\n{wrong}</answer>"),
            format!("<answer>{right}</answer><answer>{wrong}"),
            format!("\\boxed{{{right}}} \\boxed{{{wrong}}}\n{right}"),
            format!("<answer>\\boxed{{{wrong}}}</answer>\\boxed{{{right}}}"),
            right.clone() + &case.placements(&case.wrong, "rRcK=@\n"),
            [&case.right, &case.wrong].map(|it| case.placements(it, "rRcK=@\n")).concat(),
        ] {
            case.expect(&reply, Some(&case.wrong));
        }
        let cut = &right[..right.len() / 2];
        for ending in [&format!("<answer>{cut}"), "<answer></answer>", "\\boxed{\\text{no idea}}"] {
            case.expect(&format!("<answer>{right}{ending}"), None);
        }
    }
}

#[test]
fn an_echo_or_a_list_of_candidates_is_no_answer() {
    for case in cases() {
        let two = format!("rRcK: @ or {}\n", case.cell(1));
        for pattern in ["rRcK ≠ @\n", "rRcK != @\n", "rRcK is not @\n", "rRcK: @/@\n", &two] {
            case.expect(&case.placements(&case.right, pattern), None);
        }
        case.expect(&case.plain(&case.clues), None);
        case.expect(&format!("<answer>{}</answer>", case.plain(&case.clues)), None);
    }
}

#[test]
fn a_check_of_the_answer_is_not_another_answer() {
    for case in cases() {
        let (size, height) = (case.notation.size(), case.box_height);
        let ordered_by = |key: &dyn Fn(usize) -> usize| {
            let mut places: Vec<_> = (0..size * size).collect();
            places.sort_by_key(|&at| key(at));
            places.iter().map(|&at| case.right[at]).collect::<Vec<_>>()
        };
        for check in [
            ordered_by(&|at| at % size),
            ordered_by(&|at| at / size / height * size + at % size / (size / height)),
            ordered_by(&|at| at / size * size + usize::from(case.right[at])),
        ] {
            for pattern in ["@\n", "Unit #: @ ✓\n"] {
                let check = case.lines(&check, pattern, ", ");
                case.expect(&(case.plain(&case.right) + &check), Some(&case.right));
            }
        }
    }
}

#[test]
fn an_unfinished_answer_is_taken_as_far_as_it_goes() {
    for case in cases() {
        let mut unfinished = case.right.clone();
        unfinished[3] = 0;
        let written = case.plain(&unfinished);
        for reply in [
            format!("The best that I have:\n{written}"),
            written.replace('.', "-"),
            case.placements(&unfinished, "rRcK: @\n"),
        ] {
            case.expect(&reply, Some(&unfinished));
        }
        case.expect(
            &format!("{written}And r1c4 = {}", case.cell(case.right[3])),
            Some(&case.right),
        );
    }
}

#[test]
fn of_a_chat_only_the_models_last_words_count() {
    for case in cases() {
        let (right, wrong) = (case.plain(&case.right), case.plain(&case.wrong));
        let turn = |role: &str, content: &str| json!({"role": role, "content": content});
        for reply in [
            json!([turn("user", &right), turn("assistant", "No.")]),
            json!([turn("assistant", &right), turn("user", "Sure?"), turn("assistant", "No.")]),
            json!({"role": "assistant", "content": null, "reasoning_content": right}),
            json!([{"type": "thinking", "text": right}, {"type": "text", "text": "No."}]),
        ] {
            case.expect(&reply.to_string(), None);
        }
        let rows: Vec<Vec<_>> = right.lines().map(|row| row.split(' ').collect()).collect();
        for reply in [
            json!([turn("assistant", &right), turn("tool", &wrong)]),
            json!({"answer": rows, "reasoning": wrong}),
            json!(rows),
        ] {
            case.expect(&reply.to_string(), Some(&case.right));
        }
    }
}

/// In time that grew with the square of its length, any of these would take many minutes.
#[test]
fn a_long_reply_is_read_whatever_it_repeats() {
    let case = cases().find(|it| it.notation.is_nine()).unwrap();
    let right = case.plain(&case.right);
    for filler in [
        "<think></think>a",
        "<a",
        "\\boxed{1}",
        "\\boxed",
        "\\begin{",
        "\\\\[",
        "1",
        "row ",
        "a 123456789\n123456789\n",
    ] {
        let reply = format!("{}\nSo:\n{right}", filler.repeat(500_000 / filler.len()));
        case.expect(&reply, Some(&case.right));
    }
    case.expect(&format!("{}1", "\\boxed{".repeat(100_000)), None);
}
