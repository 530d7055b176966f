//! Which variable to decide next: the one that has had most to do with recent failures.

use super::trail::{Literal, Trail};

/// Each failure counts this much more than the one before it.
const GROWTH: f32 = 1.05;

/// Scores are scaled down before they can overflow.
const MAX_SCORE: f32 = 1e20;

const NOT_IN_HEAP: u16 = u16::MAX;

pub struct Activity {
    scores: Vec<f32>,
    /// What a part in the next failure is worth.
    increment: f32,
    /// Has every variable without a value, the highest score first.
    heap: Vec<u16>,
    places: Vec<u16>,
    /// Whether each variable was true when it last had a value.
    was_true: Vec<bool>,
}

impl Activity {
    pub fn new(trail: &Trail) -> Self {
        let count = trail.variable_count();
        // Until there are failures, cells with few digits come first.
        let scores = trail
            .variables
            .iter()
            .map(|variable| 0.001 / trail.digits_at_start(variable.cell).count_ones() as f32);
        let mut activity = Self {
            scores: scores.collect(),
            increment: 1.0,
            heap: Vec::new(),
            places: vec![NOT_IN_HEAP; count],
            was_true: vec![true; count],
        };
        (0..count).for_each(|variable| activity.release(Literal::holds(variable)));
        activity
    }

    #[inline(always)]
    pub fn bump(&mut self, variable: usize) {
        self.scores[variable] += self.increment;
        if self.places[variable] != NOT_IN_HEAP {
            self.raise(variable as u16, self.places[variable].into());
        }
    }

    pub fn age(&mut self) {
        self.increment *= GROWTH;
        if self.increment > MAX_SCORE {
            self.scores.iter_mut().for_each(|score| *score = (*score / MAX_SCORE).max(1e-15));
            self.increment /= MAX_SCORE;
        }
    }

    /// The literal has lost its value.
    #[inline(always)]
    pub fn release(&mut self, literal: Literal) {
        self.was_true[literal.variable()] = literal.is_placement();
        if self.places[literal.variable()] == NOT_IN_HEAP {
            self.heap.push(0);
            self.raise(literal.variable() as u16, self.heap.len() - 1);
        }
    }

    /// Nothing if every variable has a value.
    pub fn choose(&mut self, trail: &Trail) -> Option<Literal> {
        loop {
            let variable = usize::from(self.pop()?);
            let literal = Literal::holds(variable);
            if trail.is_unassigned(literal) {
                return Some(if self.was_true[variable] { literal } else { !literal });
            }
        }
    }

    #[inline(always)]
    fn score(&self, variable: u16) -> f32 {
        self.scores[usize::from(variable)]
    }

    #[inline(always)]
    fn put(&mut self, variable: u16, place: usize) {
        self.heap[place] = variable;
        self.places[usize::from(variable)] = place as u16;
    }

    fn raise(&mut self, variable: u16, mut place: usize) {
        while place > 0 && self.score(self.heap[(place - 1) / 2]) < self.score(variable) {
            self.put(self.heap[(place - 1) / 2], place);
            place = (place - 1) / 2;
        }
        self.put(variable, place);
    }

    fn pop(&mut self) -> Option<u16> {
        let (top, last) = (*self.heap.first()?, self.heap.pop()?);
        self.places[usize::from(top)] = NOT_IN_HEAP;
        if !self.heap.is_empty() {
            // The gap sinks to a leaf, and the last variable rises from there.
            let mut place = 0;
            while let Some(&left) = self.heap.get(2 * place + 1) {
                let right = self.heap.get(2 * place + 2);
                let goes_right = right.is_some_and(|&right| self.score(right) > self.score(left));
                let child = 2 * place + 1 + usize::from(goes_right);
                self.put(self.heap[child], place);
                place = child;
            }
            self.raise(last, place);
        }
        Some(top)
    }
}
