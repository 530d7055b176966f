//! Gives each rule the first of its pictures that suits its cells. A rule that is left without one,
//! such as a line that jumps, is spelt out in the legend instead.

mod figures;
mod lines;

use super::Style;
use super::geometry::Point;
use super::svg::Svg;
use crate::model::picture::{Colour, Figure, Frame, Line, Picture, Trim};
use crate::model::{Alphabet, Rule, Rulebook, Shape, Wording};
use crate::pace::{Cancelled, Pace};

pub struct RulePainter<'a> {
    shape: &'a Shape,
    alphabet: Alphabet,
    style: Style,
    /// The layers, from the lowest. Only the last is over the grid's lines.
    pub faint: Svg,
    pub under: Svg,
    pub over: Svg,
    /// A sentence for each kind of picture, and for each rule that has none.
    pub legend: Vec<String>,
    /// The figure that each rule got.
    pub figures: Vec<(&'a Rule, Option<Figure>)>,
    /// One of each look.
    shown: Vec<Picture>,
    /// The places that hold a dot, a sign or a clue. No second one may hide it.
    taken: Vec<Point>,
    regions_shaded: usize,
    letters_used: u8,
    /// In print, the looks that have a capital letter in place of their colour, from A.
    lettered: Vec<Figure>,
}

impl<'a> RulePainter<'a> {
    pub fn paint(
        rulebook: &'a Rulebook,
        alphabet: Alphabet,
        style: Style,
        is_wanted: fn(&Figure) -> bool,
        pace: &dyn Pace,
    ) -> Result<Self, Cancelled> {
        let shape = rulebook.shape();
        let mut painter = Self {
            shape,
            alphabet,
            style,
            faint: Svg::default(),
            under: Svg::default(),
            over: Svg::default(),
            legend: Vec::new(),
            figures: Vec::new(),
            shown: Vec::new(),
            taken: Vec::new(),
            regions_shaded: 0,
            letters_used: 0,
            lettered: Vec::new(),
        };
        for (_, rule) in rulebook.rules_without_repeats() {
            pace.pause()?;
            let words = Wording::of(rule, shape.size(), alphabet);
            let mut pictures = (rule.definition().pictures)(rule, &words).into_iter();
            let picture = pictures.find(|it| is_wanted(&it.figure) && painter.show(it, rule));
            let sentence = picture
                .as_ref()
                .map_or_else(|| spelt_out(rule, &words), |it| painter.key(it, rule));
            if !painter.legend.contains(&sentence) {
                painter.legend.push(sentence);
            }
            painter.figures.push((rule, picture.map(|it| it.figure)));
        }
        Ok(painter)
    }

    /// The legend's sentence for a picture that was drawn. In print, this also writes the letter
    /// that stands for its colour.
    fn key(&mut self, Picture { figure, key }: &Picture, rule: &Rule) -> String {
        let (cells, sentence) = (rule.cells(), self.style.sentence(key));
        let places = match *figure {
            _ if self.style == Style::Screen => return sentence,
            Figure::Line(
                Line { trim: Trim::Number(_), .. } | Line { colour: Colour::Grey, .. },
            )
            | Figure::Thermometer(Colour::Grey) => return sentence,
            Figure::Line(_) | Figure::Thermometer(_) => {
                vec![Point::middle(&cells[cells.len() - 2..])]
            }
            Figure::Shade(_) => {
                cells.iter().map(|&it| Point::centre(it) + Point::new(-33, 32)).collect()
            }
            _ => return sentence,
        };
        let is_same = |other: &Figure| other == figure && *figure != Figure::Shade(None);
        let place = self.lettered.iter().position(is_same).unwrap_or_else(|| {
            self.lettered.push(figure.clone());
            self.lettered.len() - 1
        });
        let letter = char::from(b'A' + place as u8).to_string();
        places.into_iter().for_each(|at| self.badge(at, &letter));
        format!("({letter}) {sentence}")
    }

    /// Top, right, bottom and left.
    pub fn sides_with_clues(&self) -> [bool; 4] {
        let any = |is_there: &dyn Fn(&Point) -> bool| self.taken.iter().any(is_there);
        let side = self.side();
        [any(&|at| at.y < 0), any(&|at| at.x > side), any(&|at| at.y > side), any(&|at| at.x < 0)]
    }

    /// Draws the picture, unless it does not suit, or its look already means something else.
    fn show(&mut self, picture: &Picture, rule: &Rule) -> bool {
        let alike = self.shown.iter().find(|shown| shown.figure == picture.figure);
        let (is_new, is_taken) = (alike.is_none(), alike.is_some_and(|it| it.key != picture.key));
        let is_drawn = !is_taken && self.draw(&picture.figure, rule, is_new).is_some();
        if is_drawn && is_new {
            self.shown.push(picture.clone());
        }
        is_drawn
    }

    fn draw(&mut self, figure: &Figure, rule: &Rule, is_first: bool) -> Option<()> {
        let (cells, value) = (rule.cells(), rule.value().unwrap_or(0));
        match *figure {
            Figure::Diagonals(which) => self.diagonals(which),
            Figure::Windows => self.shade(&rule.groups(self.shape).concat(), Some(Colour::Grey)),
            Figure::Shade(colour) => self.shade(cells, colour),
            Figure::InEachCell(mark) => self.marks(cells, mark, is_first),
            Figure::Foot => self.feet(cells, rule.digits()),
            Figure::Corner => self.quadruple(cells, rule.digits()),
            Figure::Cage { ref label, is_dashed } => self.cage(cells, label.as_deref(), is_dashed),
            Figure::Sets { colour, are_numbered } => self.sets(rule.sets(), colour, are_numbered),
            Figure::Edge(ref text) => self.edge_text(cells, text),
            Figure::Dots { is_black, label } => self.dots(cells, is_black, label),
            Figure::Sign => self.sign(cells),
            Figure::Line(line) => self.line(cells, line),
            Figure::Thermometer(colour) => self.thermometer(cells, colour),
            Figure::Arrow => self.arrow(rule.bulb(), cells),
            Figure::Outside(Frame::None) => self.at_either_end(cells, value).map(drop),
            Figure::Outside(frame) => self.framed_clue(cells, value, frame),
            Figure::Aslant => self.little_killer(cells, value),
        }
    }
}

/// A rule's sentence, with all its cells where that names only some.
fn spelt_out(rule: &Rule, words: &Wording) -> String {
    let (title, says) = (rule.definition().title, (rule.definition().says)(rule, words));
    match rule.cells().len() <= 1 || says.contains(&words.cells) {
        true => format!("{title}: {says}."),
        false => format!("{title}, on {}: {says}.", words.cells),
    }
}
