//! One NumPy array, from which rows are taken in turn.

use std::io::Read;

use npyz::{DType, NpyHeader, Order, TypeChar, TypeStr};

use super::items;
use crate::read::columnar::array::{Array, Values};
use crate::read::columnar::{Batch, SIDES};
use crate::read::parser::{Input, Result, damaged, unsupported};

/// Far more than any board has, in any type.
const MAX_ROW_BYTES: u64 = 256 << 10;

pub struct Npy<'a> {
    pub name: String,
    pub header: NpyHeader,
    pub rows: u64,
    /// The shape of one row, without the lengths of 1.
    pub row_shape: Vec<u64>,
    item: TypeStr,
    rows_taken: u64,
    bytes: Box<dyn Read + 'a>,
    /// The items, if they are in Fortran's order, where each row is spread over all of them.
    scattered: Option<Scattered>,
}

enum Scattered {
    /// In a file, from this offset.
    Stored(Input, u64),
    Loaded(Vec<u8>),
}

impl<'a> Npy<'a> {
    /// `bytes` has `size` of them. `file` has the same ones, if they can be sought.
    pub fn open(name: &str, bytes: impl Read + 'a, size: u64, file: Option<Input>) -> Result<Self> {
        let mut bytes = bytes.take(u64::MAX);
        let header = NpyHeader::from_reader(&mut bytes)?;
        let header_size = u64::MAX - bytes.limit();
        let DType::Plain(item) = header.dtype() else {
            return Err(unsupported("the array has named fields; save each in a .npz file"));
        };
        let width = item.num_bytes().unwrap_or(0) as u64;
        let claimed = product(header.shape()).saturating_mul(width).saturating_add(header_size);
        if claimed != size && !header.uses_pickled_array() {
            return Err(damaged(format!("an array's shape takes {claimed} bytes; it has {size}")));
        }
        Ok(Self {
            name: name.to_owned(),
            rows: header.shape().first().copied().unwrap_or(1),
            row_shape: header.shape().iter().skip(1).copied().filter(|&it| it != 1).collect(),
            header,
            item,
            rows_taken: 0,
            bytes: Box::new(bytes.into_inner()),
            scattered: file.map(|file| Scattered::Stored(file, header_size)),
        })
    }

    /// Whether something of this shape, with this array's items, could be one board.
    fn is_board(&self, shape: &[u64]) -> bool {
        let is_text = matches!(self.item.type_char(), TypeChar::UnicodeStr | TypeChar::ByteStr);
        let letters = if is_text { self.item.size_field() } else { 1 };
        let is_square = |cells: u64| SIDES.into_iter().any(|side| (side * side) as u64 == cells);
        match *shape {
            [] => letters >= (SIDES.start() * SIDES.start()) as u64,
            [cells] if letters <= 3 => is_square(cells),
            [rows] => rows == letters && is_square(rows.saturating_mul(letters)),
            [rows, columns] => rows == columns && is_square(rows.saturating_mul(columns)),
            _ => false,
        }
    }

    pub fn is_one_board(&self) -> bool {
        self.can_be_read() && self.is_board(&[&[self.rows][..], &self.row_shape].concat())
    }

    pub fn has_boards(&self) -> bool {
        self.can_be_read() && (self.is_board(&self.row_shape) || self.has_pairs())
    }

    /// Whether each row is two boards, as in the shape (N, 2, 81).
    fn has_pairs(&self) -> bool {
        self.row_shape.split_first().is_some_and(|(&two, rest)| two == 2 && self.is_board(rest))
    }

    /// Makes the whole array one row.
    pub fn make_one_row(&mut self) {
        self.row_shape.insert(0, std::mem::replace(&mut self.rows, 1));
    }

    fn width(&self) -> usize {
        self.item.num_bytes().unwrap_or(0)
    }

    pub fn row_bytes(&self) -> u64 {
        product(&self.row_shape).saturating_mul(self.width() as u64)
    }

    pub fn can_be_read(&self) -> bool {
        items::can_be_read(&self.item)
            && (1..=MAX_ROW_BYTES).contains(&self.row_bytes())
            && self.row_shape.len() <= 3
    }

    /// The next `count` rows, as a column, or as two if they are pairs.
    pub fn take(&mut self, count: usize, keeps_types: bool) -> Result<Batch> {
        let mut bytes = vec![0; count * self.row_bytes() as usize];
        match self.header.order() {
            Order::C => self.bytes.read_exact(&mut bytes)?,
            Order::Fortran => self.gather(count, &mut bytes)?,
        }
        self.rows_taken += count as u64;
        // A member's checksum is verified by the read that finds its end.
        if self.rows_taken == self.rows && self.scattered.is_none() {
            self.bytes.read_to_end(&mut Vec::new())?;
        }
        let column = |bytes: &[u8], shape: &[u64]| {
            let items = items::to_array(&self.item, bytes, keeps_types)?;
            shape.iter().rev().try_fold(items, |items, &length| in_lists(items, length as usize))
        };
        if !self.has_pairs() {
            return Ok(vec![(self.name.clone(), column(&bytes, &self.row_shape)?)]);
        }
        let half = |which: usize| {
            let boards = bytes.chunks(self.row_bytes() as usize / 2).skip(which).step_by(2);
            let column = column(&boards.collect::<Vec<_>>().concat(), &self.row_shape[1..])?;
            Ok((format!("{}_{which}", self.name), column))
        };
        (0..2).map(half).collect()
    }

    /// In Fortran's order the first index runs fastest, so each cell of all the rows is one run.
    fn gather(&mut self, count: usize, bytes: &mut [u8]) -> Result<()> {
        let (width, items) = (self.width(), product(&self.row_shape));
        let scattered = match &mut self.scattered {
            Some(scattered) => scattered,
            none => {
                let mut all = Vec::with_capacity((self.rows * items) as usize * width);
                self.bytes.read_to_end(&mut all)?;
                none.insert(Scattered::Loaded(all))
            }
        };
        let mut run = vec![0; count * width];
        for stored in 0..items {
            let offset = (stored * self.rows + self.rows_taken) * width as u64;
            match scattered {
                Scattered::Stored(file, start) => file.at(*start + offset).read_exact(&mut run)?,
                Scattered::Loaded(all) => (&all[offset as usize..]).read_exact(&mut run)?,
            }
            let reverse = |(place, rest), &length| (place * length + rest % length, rest / length);
            let place = self.row_shape.iter().fold((0, stored), reverse).0 as usize;
            let rows = bytes[place * width..].chunks_mut(items as usize * width);
            let runs = rows.zip(run.chunks(width));
            match width {
                1 => runs.for_each(|(row, item)| row[0] = item[0]),
                _ => runs.for_each(|(row, item)| row[..width].copy_from_slice(item)),
            }
        }
        Ok(())
    }
}

fn product(lengths: &[u64]) -> u64 {
    lengths.iter().fold(1, |product, &length| length.saturating_mul(product))
}

fn in_lists(items: Array, length: usize) -> Result<Array> {
    let count = items.len / length;
    let offsets = (0..=count).map(|list| list * length).collect();
    Ok(Array {
        #[cfg(feature = "parquet")]
        typed: items.typed.clone().map(|items| typed_lists(items, length)).transpose()?,
        ..Array::new(count, Values::Lists(offsets, Box::new(items)))
    })
}

#[cfg(feature = "parquet")]
fn typed_lists(items: arrow_array::ArrayRef, length: usize) -> Result<arrow_array::ArrayRef> {
    let item = arrow_schema::Field::new_list_field(items.data_type().clone(), true);
    let lists = arrow_array::FixedSizeListArray::try_new(item.into(), length as i32, items, None)?;
    Ok(std::sync::Arc::new(lists))
}
