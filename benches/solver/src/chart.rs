//! Draws the manual's chart from the output of `benches/run solver --tsv`.

use std::io;

use anyhow::{Context, Result, ensure};

use crate::compare::SETS;

const BACKENDS: [(&str, &str); 3] =
    [("avx512", "#7a4fd0"), ("avx2", "#1f6fd6"), ("portable", "#8fb4dd")];
const WIDTH: f64 = 720.0;
const LABEL_WIDTH: f64 = 130.0;
const LONGEST_BAR: f64 = 460.0;
const BAR_HEIGHT: f64 = 17.0;
const TOP: f64 = 40.0;

struct Bar {
    set: String,
    backend: &'static str,
    colour: &'static str,
    ratio: f64,
}

pub fn run() -> Result<()> {
    let bars = read_bars()?;
    ensure!(!bars.is_empty(), "standard input holds no results of `benches/run solver --tsv`");
    let scale = LONGEST_BAR / bars.iter().map(|bar| bar.ratio).fold(1.0, f64::max);

    let mut shapes = Vec::new();
    let mut y = TOP;
    for group in bars.chunk_by(|one, next| one.set == next.set) {
        let (x, set) = (LABEL_WIDTH - 10.0, &group[0].set);
        shapes.push(format!(r#"<text x="{x}" y="{}" text-anchor="end">{set}</text>"#, y + 13.0));
        for Bar { backend, colour, ratio, .. } in group {
            let length = ratio * scale;
            shapes.push(format!(
                r#"<rect x="{LABEL_WIDTH}" y="{y}" width="{length:.1}" height="{BAR_HEIGHT}" fill="{colour}"/>"#
            ));
            let (x, baseline) = (LABEL_WIDTH + length + 6.0, y + 13.0);
            shapes.push(format!(r#"<text x="{x:.1}" y="{baseline}">{ratio:.1}× {backend}</text>"#));
            y += BAR_HEIGHT + 2.0;
        }
        y += 10.0;
    }

    let (par, height) = (LABEL_WIDTH + scale, y + 6.0);
    println!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" font-family="sans-serif" font-size="13" fill="#222">
<rect width="100%" height="100%" fill="#fff"/>
<text x="{LABEL_WIDTH}" y="22" font-weight="bold">Times the speed of the sudoku crate (dashed), on one thread</text>
{}
<path d="M{par:.1} {}V{y}" stroke="#222" stroke-dasharray="3 3"/>
</svg>"##,
        shapes.join("\n"),
        TOP - 6.0,
    );
    Ok(())
}

fn read_bars() -> Result<Vec<Bar>> {
    let mut bars = Vec::new();
    for line in io::stdin().lines() {
        let line = line?;
        let [set, solver, _, ratio] = line.split('\t').collect::<Vec<_>>()[..] else { continue };
        let is_set = SETS.iter().any(|file| file.split('.').next() == Some(set));
        if let Some((backend, colour)) =
            BACKENDS.into_iter().find(|&(name, _)| is_set && name == solver)
        {
            let ratio = ratio.parse().with_context(|| format!("reading {line:?}"))?;
            bars.push(Bar { set: set.to_owned(), backend, colour, ratio });
        }
    }
    Ok(bars)
}
