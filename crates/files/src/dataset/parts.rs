//! A file of several parts, of which one is read: an archive's members, or a workbook's sheets.
//!
//! The part's bytes go through a decoder of their own, so every form and rule of a plain file
//! holds inside. Unless the caller has chosen, the start of each part is tried in the same way.

use ninefold_core::unstable::{Code, excerpt};

use super::allowance::{Allowance, Charge};
use super::trouble::{Result, Trouble, unprocessable};
use super::{FileType, Output, Source};
use crate::decode::{DecodeOptions, Decoder, DetectedFormat};
use crate::rows::Rows;
use crate::{Fault, FaultKind};

/// Of more parts than this none is tried, and the caller must choose.
const MOST_TRIED: usize = 200;
/// A part that has shown neither a puzzle nor their absence in this much may hold some.
const TRIAL_BYTES: u64 = 1 << 20;
const NAMES_SHOWN: usize = 20;
const SMALLEST_BITE: u64 = 4 << 10;
const LARGEST_BITE: u64 = 128 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Member,
    Sheet,
}

pub trait Parts: Send + 'static {
    const KIND: Kind;

    /// Does some of the work that must come before the parts are known. True once it is done.
    fn prepare(&mut self) -> Result<bool> {
        Ok(true)
    }

    fn names(&self) -> Vec<String>;

    fn open(&mut self, index: usize) -> Result<Box<dyn Part>>;
}

pub trait Part: Send {
    /// Adds about `wanted` bytes, or fewer after a few milliseconds. True at the part's end.
    fn fill(&mut self, bytes: &mut Vec<u8>, wanted: usize) -> Result<bool>;

    /// What the user calls a line of those bytes.
    fn line(&self, line: u64) -> u64 {
        line
    }

    /// Corrects what the decoder has found, for a part that is no text.
    fn amend(&self, _detected: &mut DetectedFormat) {}
}

pub fn source(parts: impl Parts, allowance: &Allowance) -> Box<dyn Source> {
    let (names, with_puzzles) = (Vec::new(), Vec::new());
    let allowance = allowance.clone();
    Box::new(Chooser { parts, allowance, names, with_puzzles, state: State::Preparing })
}

struct Chooser<P> {
    parts: P,
    allowance: Allowance,
    names: Vec<String>,
    with_puzzles: Vec<usize>,
    state: State,
}

enum State {
    Preparing,
    Trying(usize, Option<Box<Inner>>),
    Reading(usize, Box<Inner>),
}

impl<P: Parts> Source for Chooser<P> {
    fn read(&mut self, output: &mut Output) -> Result<bool> {
        match &mut self.state {
            State::Preparing => {
                if self.parts.prepare()? {
                    self.begin(output.options)?;
                }
            }
            &mut State::Trying(index, _) => self.try_part(index, output.options)?,
            State::Reading(index, inner) => {
                let (index, rows_before) = (*index, output.rows.len());
                let read = inner.read(output.rows);
                if matches!(read, Ok(true)) || output.rows.len() > rows_before {
                    let found = inner.detected();
                    self.describe(index, found, output.detected);
                }
                return read.map_err(|trouble| self.placed(index, trouble));
            }
        }
        Ok(false)
    }
}

impl<P: Parts> Chooser<P> {
    /// The option that chooses a part, and the codes for a bad choice and for a missing one.
    const WORDS: (&'static str, Code, Code) = match P::KIND {
        Kind::Member => ("member", Code::BadMember, Code::SeveralFiles),
        Kind::Sheet => ("sheet", Code::BadSheet, Code::SeveralSheets),
    };

    fn begin(&mut self, options: &DecodeOptions) -> Result<()> {
        self.names = self.parts.names();
        let all: Vec<_> = (0..self.names.len()).collect();
        match if P::KIND == Kind::Member { &options.member } else { &options.sheet } {
            Some(choice) => {
                let (option, code, _) = Self::WORDS;
                let problem = || format!("{option}={:?} matches none of", excerpt(choice));
                let index = find(&self.names, choice);
                self.settle(&[index.ok_or_else(|| self.choose(code, problem(), &all))?], options)
            }
            None if (2..=MOST_TRIED).contains(&all.len()) => {
                self.state = State::Trying(0, None);
                Ok(())
            }
            None => self.settle(&all, options),
        }
    }

    fn try_part(&mut self, index: usize, options: &DecodeOptions) -> Result<()> {
        let has_puzzles = match self.trial_step(index, options) {
            Ok(None) => return Ok(()),
            Ok(Some(has_puzzles)) => has_puzzles,
            Err(Trouble::Fault(fault)) => match (fault.kind, fault.code) {
                (_, Code::NoPuzzles | Code::EmptyFile | Code::UnsupportedFile) => false,
                (FaultKind::Unprocessable | FaultKind::Unsupported | FaultKind::Broken, _) => true,
                _ => return Err(self.placed(index, fault.into())),
            },
            Err(trouble) => return Err(trouble),
        };
        self.with_puzzles.extend(has_puzzles.then_some(index));
        self.state = State::Trying(index + 1, None);
        if index + 1 == self.names.len() {
            self.settle(&self.with_puzzles.clone(), options)?;
        }
        Ok(())
    }

    fn trial_step(&mut self, index: usize, options: &DecodeOptions) -> Result<Option<bool>> {
        let State::Trying(_, Some(inner)) = &mut self.state else {
            // Columns that are named for one part would be a fault in every other.
            let (puzzle_column, solution_column, prediction_column) = (None, None, None);
            let unnamed = DecodeOptions {
                puzzle_column,
                solution_column,
                prediction_column,
                ..options.clone()
            };
            self.state = State::Trying(index, Some(self.open(index, &unnamed)?));
            return Ok(None);
        };
        let mut rows = Rows::default();
        let is_done = inner.read(&mut rows)?;
        let may_have_puzzles = !rows.is_empty() || inner.is_dataset || inner.taken > TRIAL_BYTES;
        Ok((is_done || may_have_puzzles).then_some(may_have_puzzles))
    }

    fn settle(&mut self, candidates: &[usize], options: &DecodeOptions) -> Result<()> {
        let (noun, _, code) = Self::WORDS;
        match *candidates {
            [] => {
                let detail =
                    format!("no {noun} of the file holds anything that resembles a puzzle");
                Err(unprocessable(Code::NoPuzzles, detail).into())
            }
            [index] => {
                self.allowance.forget_unpacked();
                let inner = self.open(index, options).map_err(|it| self.placed(index, it))?;
                self.state = State::Reading(index, inner);
                Ok(())
            }
            _ => {
                let problem =
                    format!("more than one {noun} may hold puzzles; set `{noun}` to one of");
                Err(self.choose(code, problem, candidates).into())
            }
        }
    }

    fn open(&mut self, index: usize, options: &DecodeOptions) -> Result<Box<Inner>> {
        let depth = options.depth + 1;
        let options =
            DecodeOptions { content_encoding: None, member: None, depth, ..options.clone() };
        Ok(Box::new(Inner {
            part: self.parts.open(index)?,
            decoder: Decoder::new(options)?,
            bytes: Vec::new(),
            fed: 0,
            taken: 0,
            has_ended: false,
            is_dataset: false,
            memory: None,
            allowance: self.allowance.clone(),
        }))
    }

    fn choose(&self, code: Code, problem: String, among: &[usize]) -> Fault {
        let names = among.iter().map(|&index| self.names[index].clone());
        let mut shown: Vec<_> =
            names.clone().take(NAMES_SHOWN).map(|it| format!("{it:?}")).collect();
        if among.len() > NAMES_SHOWN {
            shown.push(format!("and {} more", among.len() - NAMES_SHOWN));
        }
        let detail = format!("{problem} {}", shown.join(", "));
        unprocessable(code, detail).with_choices(Self::WORDS.0, names.take(MOST_TRIED).collect())
    }

    fn placed(&self, index: usize, trouble: Trouble) -> Trouble {
        let place = format!("in the {} {:?}", Self::WORDS.0, self.names[index]);
        match trouble {
            Trouble::Damaged(cause) => Trouble::Damaged(format!("{place}, {cause}")),
            Trouble::Fault(fault) => {
                Fault { detail: format!("{place}, {}", fault.detail), ..fault }.into()
            }
            Trouble::Heavy => trouble,
        }
    }

    fn describe(&self, index: usize, mut found: DetectedFormat, detected: &mut DetectedFormat) {
        found.compression = detected.compression.or(found.compression);
        *if P::KIND == Kind::Member { &mut found.member } else { &mut found.sheet } =
            Some(self.names[index].clone());
        let others = self.names.iter().enumerate().filter(|&(other, _)| other != index);
        found.members_skipped.extend(others.take(NAMES_SHOWN).map(|(_, name)| name.clone()));
        found.members_skipped.truncate(NAMES_SHOWN);
        *detected = found;
    }
}

/// By its name, by its name without case, folder or ending, or by its position from 1.
fn find(names: &[String], choice: &str) -> Option<usize> {
    let wanted = choice.to_lowercase();
    let is_near = |name: &str| {
        let name = name.to_lowercase();
        let base = name.rsplit('/').next().unwrap_or_default();
        [&name, base, base.split('.').next().unwrap_or_default()].contains(&wanted.as_str())
    };
    let near: Vec<_> = (0..names.len()).filter(|&index| is_near(&names[index])).collect();
    match (names.iter().position(|name| name == choice), &near[..]) {
        (Some(index), _) | (None, &[index]) => Some(index),
        (None, []) => choice.parse::<usize>().ok()?.checked_sub(1).filter(|&it| it < names.len()),
        (None, _) => None,
    }
}

/// One part, on its way through its decoder.
struct Inner {
    part: Box<dyn Part>,
    decoder: Decoder,
    bytes: Vec<u8>,
    /// How many of `bytes` the decoder has had.
    fed: usize,
    taken: u64,
    has_ended: bool,
    is_dataset: bool,
    memory: Option<Charge>,
    allowance: Allowance,
}

impl Inner {
    fn read(&mut self, rows: &mut Rows) -> Result<bool> {
        if self.fed == self.bytes.len() && !self.has_ended {
            self.bytes.clear();
            self.fed = 0;
            // Small bites come first, so that a short file of hard boards is shared among workers.
            let bite = (self.taken / 16).clamp(SMALLEST_BITE, LARGEST_BITE);
            self.has_ended = self.part.fill(&mut self.bytes, bite as usize)?;
            self.is_dataset |= self.taken == 0 && FileType::of(&self.bytes).is_some();
            self.taken += self.bytes.len() as u64;
        }
        let first_row = rows.len();
        let is_done = match &self.bytes[self.fed..] {
            [] if self.has_ended => self.decoder.finish(rows),
            [] => Ok(false),
            unfed => self.decoder.feed(unfed, rows).map(|taken| self.fed += taken).map(|()| false),
        };
        rows.renumber(first_row, |line| self.part.line(line));
        self.memory = None;
        self.memory = Some(self.allowance.charge(self.decoder.memory() + self.bytes.capacity())?);
        Ok(is_done?)
    }

    fn detected(&self) -> DetectedFormat {
        let mut detected = self.decoder.reading();
        detected.header_line = detected.header_line.map(|line| self.part.line(line));
        self.part.amend(&mut detected);
        detected
    }
}
