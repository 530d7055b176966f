//! Stands in for `parquet/` in a build without that feature. No value of its types can be made.

use crate::memory::Budget;
use crate::outcome::Outcome;
use crate::rows::Rows;
use crate::{BatchOptions, Fault, Summary};

pub enum ParquetFile {}

pub struct ParquetRows<'a>(&'a ParquetFile);

impl ParquetFile {
    /// `Format::choose` has refused the format by now.
    pub fn new(_: &Budget) -> Result<Self, Fault> {
        Err(Fault::internal())
    }

    pub fn take_bytes(&self) -> Vec<u8> {
        match *self {}
    }

    pub fn heartbeat(&self) -> Result<Vec<u8>, Fault> {
        match *self {}
    }

    pub fn finish(&self, _: &Summary) -> Result<Vec<u8>, Fault> {
        match *self {}
    }
}

impl<'a> ParquetRows<'a> {
    pub fn new(file: &'a ParquetFile, _: &BatchOptions, _: &[String]) -> Self {
        Self(file)
    }

    pub fn row(&mut self, _: &Outcome<'_>, _: usize) {}

    pub fn size(&self) -> usize {
        match *self.0 {}
    }

    pub fn finish(self, _: &Rows) -> Result<(), Fault> {
        match *self.0 {}
    }
}
