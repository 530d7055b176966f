//! One file for each type of rule, or for a few that differ only in a detail.

pub mod arrow;
pub mod between;
pub mod cage;
pub mod chess;
pub mod clone;
pub mod contains;
pub mod counting_circles;
pub mod diagonal;
pub mod digit_groups;
pub mod disjoint_groups;
pub mod distinct;
pub mod dots;
pub mod double_arrow;
pub mod equal_sums;
pub mod extremes;
pub mod indexer;
pub mod lockout;
pub mod look_and_say;
pub mod negative;
pub mod numbered_room;
pub mod one_of;
pub mod palindrome;
pub mod parity;
pub mod region_sum;
pub mod renban;
pub mod sandwich;
pub mod sequence;
pub mod skyscraper;
pub mod sum;
pub mod thermo;
pub mod whisper;
pub mod windoku;
pub mod x_sum;
pub mod zipper;

// What the definitions are written in.
use super::definition::{Definition, USUAL, each_cell_once, names, some_regions, whole_line};
use super::picture::{Colour, Figure, Frame, Line, Mark, Trim};
use crate::model::{
    Along, Cell, Diagonal, Digits, Field, MAX_SIZE, Pattern, Relation, Rule, RuleKind, Shape,
    Table, Wording, and, or,
};
