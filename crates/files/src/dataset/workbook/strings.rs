//! A workbook's table of shared strings. It has every board of a sheet, so it is kept on disk.

use crate::dataset::allowance::Allowance;
use crate::dataset::scratch::Scratch;
use crate::dataset::span::Span;
use crate::dataset::trouble::{Result, damaged};

const OFFSET_BYTES: u64 = size_of::<u64>() as u64;

pub struct StringsBuilder {
    text: Scratch,
    /// Where each string starts.
    offsets: Scratch,
    length: u64,
    allowance: Allowance,
}

#[derive(Clone)]
pub struct Strings {
    text: Span,
    offsets: Span,
}

impl StringsBuilder {
    pub fn new(allowance: &Allowance) -> Self {
        let (text, offsets) = (allowance.scratch(), allowance.scratch());
        Self { text, offsets, length: 0, allowance: allowance.clone() }
    }

    pub fn push(&mut self, text: &str) -> Result<()> {
        self.allowance.unpack(OFFSET_BYTES)?;
        self.offsets.push(&self.length.to_le_bytes())?;
        self.length += text.len() as u64;
        Ok(self.text.push(text.as_bytes())?)
    }

    pub fn finish(&mut self) -> Result<Strings> {
        self.push("")?;
        Ok(Strings { text: self.text.finish(), offsets: self.offsets.finish() })
    }
}

impl Strings {
    pub fn get(&self, index: u32) -> Result<String> {
        let place = u64::from(index) * OFFSET_BYTES;
        if place + OFFSET_BYTES >= self.offsets.size() {
            return Err(damaged("a cell names a shared string that is not there"));
        }
        let both = u128::from_le_bytes(self.offsets.array(place)?);
        let (start, end) = (both as u64, (both >> 64) as u64);
        String::from_utf8(self.text.part(start, end - start)?.to_vec()?).map_err(damaged)
    }
}
