//! Draws a board on a terminal.

use ninefold_core::{Grid, Sudoku};

/// Where walls meet: the bits say whether one goes up, down, left and right.
const CORNERS: [char; 16] =
    [' ', '│', '│', '│', '─', '┘', '┐', '┤', '─', '└', '┌', '├', '─', '┴', '┬', '┼'];

/// The puzzle's clues in a frame, ending with a line break.
pub fn draw(puzzle: &Sudoku) -> String {
    draw_on(puzzle, &puzzle.grid())
}

/// `grid`, with walls around the puzzle's boxes or regions.
pub fn draw_on(puzzle: &Sudoku, grid: &Grid) -> String {
    let (shape, size) = (puzzle.rulebook().shape(), puzzle.size());
    // Counted from 1, so that the places around the board are in no region.
    let region = |row: usize, col: usize| {
        let is_inside = [row, col].iter().all(|place| (1..=size).contains(place));
        is_inside.then(|| shape.regions().map_or(0, |regions| regions[(row - 1) * size + col - 1]))
    };
    let wall_right = |row, col| region(row, col) != region(row, col + 1);
    let wall_below = |row, col| region(row, col) != region(row + 1, col);
    // Only a line or a column that has a wall somewhere takes up room.
    let has_walls: Vec<_> =
        (0..=size).map(|col| (1..=size).any(|row| wall_right(row, col))).collect();
    let symbols: Vec<_> = grid.to_string().chars().collect();
    let line = |cell: &dyn Fn(usize) -> [char; 2], wall: &dyn Fn(usize) -> [char; 2]| {
        let part = |col| [(col > 0).then(|| cell(col)), has_walls[col].then(|| wall(col))];
        let line: String = (0..=size).flat_map(part).flatten().flatten().collect();
        format!("{}\n", line.trim_end())
    };

    let mut drawing = String::new();
    for row in 0..=size {
        if row > 0 {
            let cell = |col| [symbols[(row - 1) * size + col - 1], ' '];
            drawing += &line(&cell, &|col| [if wall_right(row, col) { '│' } else { ' ' }, ' ']);
        }
        if (1..=size).any(|col| wall_below(row, col)) {
            let level = |col| if wall_below(row, col) { '─' } else { ' ' };
            let corner = |col| {
                let (up, down) = (wall_right(row, col), wall_right(row + 1, col));
                let ways = [wall_below(row, col + 1), wall_below(row, col), down, up];
                [
                    CORNERS[ways.iter().fold(0, |bits, &way| 2 * bits + usize::from(way))],
                    level(col + 1),
                ]
            };
            drawing += &line(&|col| [level(col); 2], &corner);
        }
    }
    drawing
}

#[cfg(test)]
mod tests {
    use ninefold_core::Terms;

    use super::*;

    #[test]
    fn walls_follow_the_boxes_or_the_regions() {
        let drawn = |terms: Terms| draw(&terms.size(4).read("1..............4").unwrap());
        let boxes = "┌─────┬─────┐\n│ 1 . │ . . │\n│ . . │ . . │\n├─────┼─────┤\n\
                     │ . . │ . . │\n│ . . │ . 4 │\n└─────┴─────┘\n";
        assert_eq!(drawn(Terms::new()), boxes);
        let jigsaw = [
            "┌─────────┬───┐",
            "│ 1   . . │ . │",
            "│   ┌─────┘   │",
            "│ . │ . .   . │",
            "├───┴─────────┤",
            "│ .   . .   . │",
            "├─────────────┤",
            "│ .   . .   4 │",
            "└─────────────┘\n",
        ];
        assert_eq!(drawn(Terms::new().regions("aaab abbb cccc dddd")), jigsaw.join("\n"));
    }
}
