//! One view of Arrow's three kinds of list, and of what a dictionary's key stands for.

use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::{Array, downcast_dictionary_array};
use arrow_schema::DataType;

pub struct List<'a> {
    /// The items of all the rows.
    pub items: &'a dyn Array,
    offsets: Offsets<'a>,
}

enum Offsets<'a> {
    Small(&'a [i32]),
    Large(&'a [i64]),
    Every(usize),
}

impl<'a> List<'a> {
    /// A map is a list of its entries.
    pub fn of(array: &'a dyn Array) -> Option<Self> {
        let (items, offsets): (&dyn Array, _) = match array.data_type() {
            DataType::List(_) => {
                let list = array.as_list();
                (list.values().as_ref(), Offsets::Small(list.value_offsets()))
            }
            DataType::LargeList(_) => {
                let list = array.as_list();
                (list.values().as_ref(), Offsets::Large(list.value_offsets()))
            }
            DataType::FixedSizeList(_, size) => {
                (array.as_fixed_size_list().values().as_ref(), Offsets::Every(*size as usize))
            }
            DataType::Map(..) => {
                (array.as_map().entries(), Offsets::Small(array.as_map().value_offsets()))
            }
            _ => return None,
        };
        Some(Self { items, offsets })
    }

    /// The items of these rows.
    #[inline]
    pub fn span(&self, rows: Range<usize>) -> Range<usize> {
        let offset = |row: usize| match self.offsets {
            Offsets::Small(offsets) => offsets[row] as usize,
            Offsets::Large(offsets) => offsets[row] as usize,
            Offsets::Every(size) => row * size,
        };
        offset(rows.start)..offset(rows.end)
    }

    #[inline]
    pub fn row(&self, row: usize) -> Range<usize> {
        self.span(row..row + 1)
    }
}

/// Where a row's value is kept, or `None` if it is null.
#[inline]
pub fn value_at(array: &dyn Array, row: usize) -> Option<(&dyn Array, usize)> {
    downcast_dictionary_array! {
        array => value_at(array.values().as_ref(), array.key(row)?),
        DataType::Null => None,
        _ => array.is_valid(row).then_some((array, row)),
    }
}
