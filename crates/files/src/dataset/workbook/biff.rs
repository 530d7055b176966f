//! The records of an `.xls` workbook (BIFF8), and the values in them.

use std::io::{BufRead, BufReader, Read};

use crate::dataset::allowance::Allowance;
use crate::dataset::span::Span;
use crate::dataset::trouble::{Result, damaged};

/// A record that is too long goes on in one of this type.
const CONTINUE: u16 = 0x3c;

pub struct Records {
    input: BufReader<Span>,
    allowance: Allowance,
    /// What is left of the current record.
    left: usize,
}

impl Records {
    pub fn new(stream: Span, allowance: &Allowance) -> Self {
        Self { input: BufReader::new(stream), allowance: allowance.clone(), left: 0 }
    }

    /// Goes to the next record, and gives its type.
    pub fn next(&mut self) -> Result<u16> {
        while self.left > 0 {
            let skipped = self.input.fill_buf()?.len().min(self.left);
            if skipped == 0 {
                return Err(damaged("its last record is cut off"));
            }
            self.input.consume(skipped);
            self.left -= skipped;
        }
        let mut head = [0; 4];
        self.input.read_exact(&mut head)?;
        self.left = u16::from_le_bytes([head[2], head[3]]).into();
        self.allowance.unpack(self.left as u64)?;
        Ok(u16::from_le_bytes([head[0], head[1]]))
    }

    pub fn left(&self) -> usize {
        self.left
    }

    fn continuation(&mut self) -> Result<()> {
        if self.next()? == CONTINUE && self.left > 0 {
            Ok(())
        } else {
            Err(damaged("a record is too short"))
        }
    }

    pub fn bytes<const N: usize>(&mut self) -> Result<[u8; N]> {
        if self.left == 0 {
            self.continuation()?;
        }
        self.left = self.left.checked_sub(N).ok_or_else(|| damaged("a record is too short"))?;
        let mut bytes = [0; N];
        self.input.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    pub fn byte(&mut self) -> Result<u8> {
        self.bytes().map(u8::from_le_bytes)
    }

    pub fn short(&mut self) -> Result<u16> {
        self.bytes().map(u16::from_le_bytes)
    }

    pub fn long(&mut self) -> Result<u32> {
        self.bytes().map(u32::from_le_bytes)
    }

    /// A number in 30 bits: a whole one or the top of a double, and perhaps in hundredths.
    pub fn short_number(&mut self) -> Result<f64> {
        let bits = self.long()?;
        let number = match bits & 2 {
            0 => f64::from_bits(u64::from(bits & !3) << 32),
            _ => f64::from(bits.cast_signed() >> 2),
        };
        Ok(if bits & 1 == 1 { number / 100.0 } else { number })
    }

    /// A string of `length` letters. Each record that it runs into says anew how wide they are.
    pub fn string(&mut self, length: u16) -> Result<String> {
        let (is_wide, has_sounds, has_styles) = (1, 4, 8);
        let mut flags = self.byte()?;
        let styles = if flags & has_styles != 0 { self.short()? } else { 0 };
        let sounds = if flags & has_sounds != 0 { self.long()? } else { 0 };
        let mut units = Vec::with_capacity(length.into());
        for _ in 0..length {
            if self.left == 0 {
                flags = self.byte()?;
            }
            units.push(if flags & is_wide != 0 { self.short()? } else { self.byte()?.into() });
        }
        (0..4 * u64::from(styles) + u64::from(sounds)).try_for_each(|_| self.byte().map(drop))?;
        Ok(String::from_utf16_lossy(&units))
    }

    /// A string with its length before it.
    pub fn counted_string(&mut self) -> Result<String> {
        let length = self.short()?;
        self.string(length)
    }
}
