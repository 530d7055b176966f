//! One NumPy array, from which rows are taken in turn.

use std::io::Read;
use std::sync::Arc;

use arrow_array::{ArrayRef, FixedSizeListArray, UInt32Array};
use arrow_buffer::MutableBuffer;
use arrow_schema::Field;

use super::header::Header;
use super::items;
use crate::dataset::allowance::Allowance;
use crate::dataset::scratch::Scratch;
use crate::dataset::span::Span;
use crate::dataset::trouble::{Result, damaged};
use crate::dataset::typed::SIDES;

/// Far more than any board has, in any type.
const MAX_ROW_BYTES: u64 = 256 << 10;
const COPY_BYTES: usize = 256 << 10;

pub struct Array {
    pub name: String,
    pub header: Header,
    pub rows: u64,
    /// The shape of one row, without the lengths of 1.
    pub row_shape: Vec<u64>,
    source: Source,
}

enum Source {
    Stored(Span),
    Stream(Box<dyn Read + Send>),
    /// A stream in Fortran's order, where each row is spread over the whole of it.
    Copying(Box<dyn Read + Send>, Scratch),
}

impl Array {
    pub fn stored(name: &str, mut file: Span, allowance: &Allowance) -> Result<Self> {
        let header = Header::read(&mut file)?;
        let size = file.size();
        let items = file.after(header.size)?;
        Self::new(name, header, size, Source::Stored(items), allowance)
    }

    pub fn streamed(
        name: &str,
        mut file: Box<dyn Read + Send>,
        size: u64,
        allowance: &Allowance,
    ) -> Result<Self> {
        let header = Header::read(&mut file)?;
        let source = match header.is_fortran {
            true => Source::Copying(file, allowance.scratch()),
            false => Source::Stream(file),
        };
        Self::new(name, header, size, source, allowance)
    }

    fn new(
        name: &str,
        header: Header,
        size: u64,
        source: Source,
        allowance: &Allowance,
    ) -> Result<Self> {
        let claimed = header.file_size();
        allowance.check_claim(claimed)?;
        if claimed != size {
            return Err(damaged(format_args!(
                "an array's shape takes {claimed} bytes; it has {size}"
            )));
        }
        let rows = header.shape.first().copied().unwrap_or(1);
        let row_shape = header.shape.iter().skip(1).copied().filter(|&it| it != 1).collect();
        Ok(Self { name: name.to_owned(), header, rows, row_shape, source })
    }

    /// Whether something of this shape, with this array's items, could be one board.
    fn is_board(&self, shape: &[u64]) -> bool {
        let letters = match self.header.kind {
            b'U' => self.header.width as u64 / 4,
            b'S' => self.header.width as u64,
            _ => 1,
        };
        let is_square =
            |cells: u64| SIDES.into_iter().any(|notation| (notation * notation) as u64 == cells);
        match *shape {
            [] => letters >= (SIDES.start() * SIDES.start()) as u64,
            [cells] if letters <= 3 => is_square(cells),
            [rows] => rows == letters && is_square(rows * letters),
            [rows, columns] => rows == columns && is_square(rows.saturating_mul(columns)),
            _ => false,
        }
    }

    pub fn is_one_board(&self) -> bool {
        self.is_board(&[&[self.rows][..], &self.row_shape].concat())
    }

    pub fn has_boards(&self) -> bool {
        self.is_board(&self.row_shape) || self.has_pairs()
    }

    /// Whether each row is two boards, as in the shape (N, 2, 81).
    pub fn has_pairs(&self) -> bool {
        self.row_shape.split_first().is_some_and(|(&two, rest)| two == 2 && self.is_board(rest))
    }

    /// Makes the whole array one row.
    pub fn make_one_row(&mut self) {
        self.row_shape.insert(0, std::mem::replace(&mut self.rows, 1));
    }

    fn items_in_row(&self) -> u64 {
        self.row_shape.iter().fold(1, |product, &length| length.saturating_mul(product))
    }

    pub fn row_bytes(&self) -> u64 {
        self.items_in_row().saturating_mul(self.header.width as u64)
    }

    pub fn can_be_read(&self) -> bool {
        items::data_type(&self.header).is_some()
            && (1..=MAX_ROW_BYTES).contains(&self.row_bytes())
            && self.row_shape.len() <= 3
    }

    /// Does some of the work that must come before the first row. True once it is done.
    pub fn prepare(&mut self) -> Result<bool> {
        let Source::Copying(stream, copy) = &mut self.source else { return Ok(true) };
        let mut bytes = Vec::with_capacity(COPY_BYTES);
        stream.take(COPY_BYTES as u64).read_to_end(&mut bytes)?;
        copy.push(&bytes)?;
        if bytes.is_empty() {
            self.source = Source::Stored(copy.finish());
        }
        Ok(false)
    }

    /// The `count` rows from `first`, as a column, or as two if they are pairs.
    pub fn take(&mut self, first: u64, count: usize) -> Result<Vec<ArrayRef>> {
        let mut bytes = MutableBuffer::from_len_zeroed(count * self.row_bytes() as usize);
        match &mut self.source {
            Source::Stored(file) if self.header.is_fortran => {
                let file = file.clone();
                self.gather(&file, first, count, &mut bytes)?;
            }
            Source::Stored(file) => file.read_exact(&mut bytes)?,
            Source::Stream(file) | Source::Copying(file, _) => file.read_exact(&mut bytes)?,
        }
        let data_type = items::data_type(&self.header).ok_or_else(|| damaged("no known type"))?;
        let mut column = items::to_array(&self.header, data_type, bytes)?;
        for &length in self.row_shape.iter().skip(self.has_pairs().into()).rev() {
            let item = Arc::new(Field::new_list_field(column.data_type().clone(), true));
            column = Arc::new(FixedSizeListArray::try_new(item, length as i32, column, None)?);
        }
        if !self.has_pairs() {
            return Ok(vec![column]);
        }
        let half = |which| {
            let places =
                UInt32Array::from_iter_values((0..count as u32).map(|row| 2 * row + which));
            Ok(arrow_select::take::take(&column, &places, None)?)
        };
        (0..2).map(half).collect()
    }

    /// In Fortran's order the first index runs fastest, so each cell of all the rows is one run.
    fn gather(&self, file: &Span, first: u64, count: usize, bytes: &mut [u8]) -> Result<()> {
        let (width, items) = (self.header.width, self.items_in_row());
        let mut run = vec![0; count * width];
        for stored in 0..items {
            file.read_at(&mut run, (stored * self.rows + first) * width as u64)?;
            let reverse = |(place, rest), &length| (place * length + rest % length, rest / length);
            let place = self.row_shape.iter().fold((0, stored), reverse).0 as usize;
            let rows = bytes[place * width..].chunks_mut(items as usize * width);
            match width {
                1 => rows.zip(&run).for_each(|(row, &item)| row[0] = item),
                _ => rows
                    .zip(run.chunks(width))
                    .for_each(|(row, it)| row[..width].copy_from_slice(it)),
            }
        }
        Ok(())
    }
}
