//! Chooses among an archive's members or a workbook's sheets, in the parser, and sends them.

use ninefold_core::unstable::{Code, excerpt};

use super::binary::MAX_DEPTH;
use super::parser::{Message, Output, PartBytes, PartKind, PartStart, Parts, Result, fault_of};
use super::{DecodeOptions, Decoder, Fault, MOST_NAMES, faults};
use crate::{BatchOptions, rows::Rows};

/// Of more parts than this none is tried, and the caller must choose.
const MOST_TRIED: usize = 200;
/// A part that has shown neither a puzzle nor their absence in this much may hold some.
const TRIAL_BYTES: usize = 1 << 20;
const LONGEST_NAME: usize = 512;
/// The choice of every part, unless one has this name.
pub const ALL: &str = "all";

pub fn read<P: Parts>(mut parts: P, output: &mut Output) -> Result<()> {
    let mut names = parts.names();
    names.iter_mut().for_each(|name| name.truncate(name.floor_char_boundary(LONGEST_NAME)));
    let asked = &output.options.asked;
    let choice = if P::KIND == PartKind::Member { &asked.member } else { &asked.sheet };
    let is_one_of_all = choice.as_deref() == Some(ALL) && !names.iter().any(|name| name == ALL);
    let chosen = match is_one_of_all {
        true => 0..names.len(),
        false => choose(&mut parts, &names, output).map(|index| index..index + 1)?,
    };
    let others = (0..chosen.start).chain(chosen.end..names.len()).take(MOST_NAMES);
    let others: Vec<_> = others.map(|index| names[index].clone()).collect();
    for index in chosen {
        let (name, others) = (names[index].clone(), others.clone());
        output
            .send(&Message::Part(PartStart { kind: P::KIND, name, others, is_one_of_all }), &[])?;
        for piece in parts.open(index)? {
            let PartBytes { bytes, jumps } = piece?;
            output.count_unpacked(bytes.len())?;
            output.send(&Message::Bytes(jumps), &[&bytes])?;
        }
        output.send(&Message::PartEnd, &[])?;
    }
    Ok(())
}

/// The part that the caller names, or else the only one with puzzles.
fn choose<P: Parts>(parts: &mut P, names: &[String], output: &Output) -> Result<usize> {
    let (noun, options) = (P::KIND.noun(), &output.options);
    let (choice, bad_choice, several) = match P::KIND {
        PartKind::Member => (&options.asked.member, Code::BadMember, Code::SeveralFiles),
        PartKind::Sheet => (&options.asked.sheet, Code::BadSheet, Code::SeveralSheets),
    };
    let ask = |code, problem: String, names: Vec<&String>| {
        let detail = format!("{problem} {}", faults::listed(names.iter().map(|it| &***it)));
        Fault::new(code, detail)
            .with_choices(noun, names.into_iter().take(MOST_TRIED).cloned().collect())
    };
    if let Some(choice) = choice {
        let problem = format!("{noun}={:?} matches none of", excerpt(choice));
        return Ok(
            find(names, choice).ok_or_else(|| ask(bad_choice, problem, names.iter().collect()))?
        );
    }
    let mut candidates = Vec::new();
    for (index, name) in names.iter().enumerate() {
        let place = |error| fault_of(error, output.file_type).within(P::KIND.place(name));
        let is_tried = (2..=MOST_TRIED).contains(&names.len());
        if !is_tried || may_have_puzzles(parts, index, options).map_err(place)? {
            candidates.push(index);
        }
    }
    if candidates.iter().any(|&index| !parts.is_hidden(index)) {
        candidates.retain(|&index| !parts.is_hidden(index));
    }
    let none = format!("no {noun} of the file holds anything that resembles a puzzle");
    let problem =
        format!("more than one {noun} may hold puzzles; set `{noun}` to `{ALL}`, or to one of");
    match candidates[..] {
        [] => Err(Fault::new(Code::NoPuzzles, none).into()),
        [index] => Ok(index),
        _ => Err(ask(several, problem, candidates.iter().map(|&it| &names[it]).collect()).into()),
    }
}

/// Tries the start of a part as the decoder would read it.
fn may_have_puzzles(parts: &mut impl Parts, index: usize, options: &DecodeOptions) -> Result<bool> {
    let is_locked = |fault: &Fault| fault.code == Code::UnsupportedEncoding;
    let pieces = match parts.open(index) {
        Err(error) if error.downcast_ref().is_some_and(is_locked) => return Ok(true),
        pieces => pieces?,
    };
    // Columns that are named for one part would be a fault in every other.
    let asked = BatchOptions { terms: options.asked.terms.clone(), ..BatchOptions::default() };
    let options = DecodeOptions { limits: options.limits, depth: MAX_DEPTH, ..asked.into() };
    let (mut decoder, mut rows, mut taken) = (Decoder::new(options)?, Rows::default(), 0);
    for piece in pieces {
        let mut rest = &piece?.bytes[..];
        taken += rest.len();
        while !rest.is_empty() {
            match decoder.feed(rest, &mut rows) {
                Err(fault) => return Ok(!has_no_puzzles(&fault)),
                Ok(_)
                    if !rows.is_empty()
                        || decoder.pipe.binary_file().is_some()
                        || taken > TRIAL_BYTES =>
                {
                    return Ok(true);
                }
                Ok(fed) => rest = &rest[fed..],
            }
        }
    }
    while rows.is_empty() {
        if let Err(fault) = decoder.finish(&mut rows) {
            return Ok(!has_no_puzzles(&fault));
        }
    }
    Ok(true)
}

/// Whether a part's fault only shows that it is some other kind of file.
pub fn has_no_puzzles(fault: &Fault) -> bool {
    matches!(fault.code, Code::NoPuzzles | Code::EmptyFile | Code::UnsupportedFile)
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
