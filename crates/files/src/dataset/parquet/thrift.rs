//! Reads Thrift's compact protocol as a stream, keeping only the fields that are asked for.
//!
//! The `parquet` crate's own reader builds all of a footer in memory and recurses as deep as its
//! schema claims, and it unpacks a page to whatever size the page's header claims.

use std::io::{self, Read};

use crate::dataset::trouble::{Result, damaged};

/// Parquet's own structures go six deep.
const MAX_DEPTH: usize = 16;

const TRUE: u8 = 1;
const FALSE: u8 = 2;
const BYTE: u8 = 3;
const I16: u8 = 4;
const I64: u8 = 6;
const DOUBLE: u8 = 7;
const BINARY: u8 = 8;
const LIST: u8 = 9;
const SET: u8 = 10;
const STRUCT: u8 = 12;

pub struct Thrift<R> {
    input: R,
    /// How many bytes have been read.
    pub position: u64,
    /// The type of the value that comes next, until it has been read.
    next: Option<u8>,
    depth: usize,
}

pub fn varint(mut byte: impl FnMut() -> Result<u8>) -> Result<u64> {
    let mut value = 0;
    for shift in (0..u64::BITS).step_by(7) {
        let byte = byte()?;
        value |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Ok(value);
        }
    }
    Err(damaged("a number in it has no end"))
}

pub fn zigzag(value: u64) -> i64 {
    (value >> 1) as i64 ^ -((value & 1) as i64)
}

impl<R: Read> Thrift<R> {
    /// `input` starts with a structure.
    pub fn new(input: R) -> Self {
        Self { input, position: 0, next: Some(STRUCT), depth: 0 }
    }

    /// Calls `field` with the number of each field of a structure. What it leaves is skipped.
    pub fn fields(&mut self, mut field: impl FnMut(&mut Self, i64) -> Result<()>) -> Result<()> {
        self.expect(STRUCT..=STRUCT)?;
        self.nested(|this| {
            let mut number = 0_i64;
            loop {
                let head = this.byte()?;
                number = match head >> 4 {
                    _ if head == 0 => return Ok(()),
                    0 => zigzag(this.varint()?),
                    step => number.wrapping_add(step.into()),
                };
                this.next = Some(head & 15);
                field(this, number)?;
                this.skip()?;
            }
        })
    }

    /// Calls `item` for each item of a list. What it leaves is skipped.
    pub fn items(&mut self, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        self.expect(LIST..=SET)?;
        self.nested(|this| {
            let head = this.byte()?;
            let count = if head >> 4 == 15 { this.varint()? } else { (head >> 4).into() };
            // In a list, each truth value has a byte of its own.
            let kind = if matches!(head & 15, TRUE | FALSE) { BYTE } else { head & 15 };
            (0..count).try_for_each(|_| {
                this.next = Some(kind);
                item(this)?;
                this.skip()
            })
        })
    }

    /// An integer that may not be negative.
    pub fn count(&mut self) -> Result<u64> {
        self.integer()?.try_into().map_err(|_| damaged("it gives a size below zero"))
    }

    pub fn integer(&mut self) -> Result<i64> {
        self.expect(I16..=I64)?;
        self.varint().map(zigzag)
    }

    pub fn flag(&mut self) -> Result<bool> {
        Ok(self.expect(TRUE..=FALSE)? == TRUE)
    }

    /// `None`, with the bytes skipped, if they are more than `limit`.
    pub fn bytes(&mut self, limit: u64) -> Result<Option<Vec<u8>>> {
        self.expect(BINARY..=BINARY)?;
        let length = self.varint()?;
        if length > limit {
            return self.discard(length).map(|()| None);
        }
        let mut bytes = vec![0; length as usize];
        self.input.read_exact(&mut bytes)?;
        self.position += length;
        Ok(Some(bytes))
    }

    fn skip(&mut self) -> Result<()> {
        match self.next {
            None => Ok(()),
            Some(TRUE | FALSE) => self.flag().map(drop),
            Some(BYTE) => self.expect(BYTE..=BYTE).and_then(|_| self.discard(1)),
            Some(DOUBLE) => self.expect(DOUBLE..=DOUBLE).and_then(|_| self.discard(8)),
            Some(I16..=I64) => self.integer().map(drop),
            Some(BINARY) => self.bytes(0).map(drop),
            Some(LIST | SET) => self.items(|_| Ok(())),
            Some(_) => self.fields(|_, _| Ok(())),
        }
    }

    fn expect(&mut self, kinds: std::ops::RangeInclusive<u8>) -> Result<u8> {
        let kind = self.next.take().filter(|kind| kinds.contains(kind));
        kind.ok_or_else(|| damaged("a field of its metadata has the wrong type"))
    }

    fn nested(&mut self, read: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(damaged("its metadata is nested too deeply"));
        }
        read(self)?;
        self.depth -= 1;
        Ok(())
    }

    fn discard(&mut self, length: u64) -> Result<()> {
        if io::copy(&mut (&mut self.input).take(length), &mut io::sink())? < length {
            return Err(io::Error::from(io::ErrorKind::UnexpectedEof).into());
        }
        self.position += length;
        Ok(())
    }

    fn varint(&mut self) -> Result<u64> {
        varint(|| self.byte())
    }

    fn byte(&mut self) -> Result<u8> {
        let mut byte = [0];
        self.input.read_exact(&mut byte)?;
        self.position += 1;
        Ok(byte[0])
    }
}
