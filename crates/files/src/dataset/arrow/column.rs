//! One column of a record batch, from which arrays of a few rows are taken in turn.

use arrow_array::{Array, BooleanArray};
use arrow_buffer::{BooleanBuffer, Buffer, NullBuffer};
use arrow_data::ArrayData;
use arrow_schema::{DataType, Field};
use ninefold_core::unstable::excerpt;

use super::body::{Body, Stream, Window, mismatch};
use crate::dataset::allowance::Charge;
use crate::dataset::trouble::{Result, unsupported};

/// The size of a view of a text.
const VIEW_BYTES: usize = 16;

pub struct Column {
    data_type: DataType,
    left: u64,
    validity: Option<Bits>,
    values: Values,
}

enum Values {
    Null,
    Bits(Bits),
    /// A dictionary's keys have its values as `child`, and views have the texts that they point to.
    Fixed {
        stream: Stream,
        width: usize,
        child: Option<ArrayData>,
        texts: Texts,
    },
    Bytes(Offsets, Stream),
    List(Offsets, Box<Column>),
    /// The columns of a struct, or the one of a list of a fixed size, and the items for each row.
    Children(Vec<Column>, usize),
}

#[derive(Default)]
struct Texts {
    buffers: Vec<Buffer>,
    _memory: Vec<Charge>,
}

impl Column {
    pub fn open(field: &Field, body: &mut Body) -> Result<Self> {
        let (node, data_type) = (body.node()?, field.data_type());
        let validity = match data_type {
            DataType::Null => None,
            _ if node.null_count() > 0 => Some(Bits::new(body.buffer()?)),
            _ => {
                body.skip_buffer();
                None
            }
        };
        let left = node.length().try_into().map_err(|_| mismatch())?;
        Ok(Self {
            data_type: data_type.clone(),
            left,
            validity,
            values: Values::open(field, body)?,
        })
    }

    /// The library checks the array, so no offset, key or text in it can be unsound.
    pub fn take(&mut self, rows: usize, window: &mut Window) -> Result<ArrayData> {
        if rows == 0 {
            return Ok(ArrayData::new_empty(&self.data_type));
        }
        self.left = self.left.checked_sub(rows as u64).ok_or_else(mismatch)?;
        // A column without buffers still takes time for each row.
        window.spend(rows)?;
        let validity = self.validity.as_mut().map(|bits| bits.take(rows, window)).transpose()?;
        let nulls = validity.map(NullBuffer::new);
        let array = ArrayData::builder(self.data_type.clone()).len(rows).nulls(nulls.clone());
        let array = match &mut self.values {
            Values::Null => array,
            Values::Bits(bits) => {
                return Ok(BooleanArray::new(bits.take(rows, window)?, nulls).into_data());
            }
            Values::Fixed { stream, width, child, texts } => array
                .add_buffer(stream.take(&[], rows.saturating_mul(*width), window)?)
                .add_buffers(texts.buffers.iter().cloned())
                .child_data(child.iter().cloned().collect()),
            Values::Bytes(offsets, bytes) => {
                let (offsets, unused, length) = offsets.take(rows, window)?;
                bytes.take(&[], unused, window)?;
                array.add_buffer(offsets).add_buffer(bytes.take(&[], length, window)?)
            }
            Values::List(offsets, items) => {
                let (offsets, unused, length) = offsets.take(rows, window)?;
                items.take(unused, window)?;
                array.add_buffer(offsets).add_child_data(items.take(length, window)?)
            }
            Values::Children(children, size) => {
                let take = |child: &mut Column| child.take(rows.saturating_mul(*size), window);
                array.child_data(children.iter_mut().map(take).collect::<Result<_>>()?)
            }
        };
        Ok(array.build()?)
    }
}

impl Values {
    fn open(field: &Field, body: &mut Body) -> Result<Self> {
        let size = |size: &i32| usize::try_from(*size).map_err(|_| mismatch());
        let fixed =
            |stream, width, child| Self::Fixed { stream, width, child, texts: Texts::default() };
        Ok(match field.data_type() {
            DataType::Null => Self::Null,
            DataType::Boolean => Self::Bits(Bits::new(body.buffer()?)),
            DataType::FixedSizeBinary(width) => fixed(body.buffer()?, size(width)?, None),
            DataType::Utf8 | DataType::Binary => {
                Self::Bytes(Offsets::new(body, 4)?, body.buffer()?)
            }
            DataType::LargeUtf8 | DataType::LargeBinary => {
                Self::Bytes(Offsets::new(body, 8)?, body.buffer()?)
            }
            DataType::Utf8View | DataType::BinaryView => {
                let stream = body.buffer()?;
                Self::Fixed { stream, width: VIEW_BYTES, child: None, texts: Texts::read(body)? }
            }
            DataType::List(item) | DataType::Map(item, _) => {
                Self::List(Offsets::new(body, 4)?, Box::new(Column::open(item, body)?))
            }
            DataType::LargeList(item) => {
                Self::List(Offsets::new(body, 8)?, Box::new(Column::open(item, body)?))
            }
            DataType::FixedSizeList(item, items) => {
                Self::Children(vec![Column::open(item, body)?], size(items)?)
            }
            DataType::Struct(fields) => {
                let children = fields.iter().map(|field| Column::open(field, body));
                Self::Children(children.collect::<Result<_>>()?, 1)
            }
            DataType::Dictionary(key, values) => {
                #[expect(
                    deprecated,
                    reason = "the ids are how a file ties a dictionary to its column"
                )]
                let dictionary = field.dict_id().and_then(|id| body.dictionaries.get(&id));
                let values =
                    dictionary.map_or_else(|| ArrayData::new_empty(values), |it| it.0.to_data());
                fixed(body.buffer()?, key.primitive_width().ok_or_else(mismatch)?, Some(values))
            }
            other => match other.primitive_width() {
                Some(width) => fixed(body.buffer()?, width, None),
                None => {
                    return Err(unsupported(format!(
                        "the column {:?} is a union, a run-end encoding or a list view; \
                         cast it or leave it out",
                        excerpt(field.name())
                    )));
                }
            },
        })
    }
}

impl Texts {
    /// A view may point anywhere in them, so they are held whole.
    fn read(body: &mut Body) -> Result<Self> {
        let (mut buffers, mut window) = (Vec::new(), Window::unbounded(body.allowance));
        for _ in 0..body.text_buffer_count()? {
            let mut stream = body.buffer()?;
            buffers.push(stream.take(&[], stream.left as usize, &mut window)?);
        }
        Ok(Self { buffers, _memory: window.into_memory() })
    }
}

struct Bits {
    stream: Stream,
    /// The byte that was read last, and how many of its bits were used, from 0 to 7.
    last: u8,
    used: usize,
}

impl Bits {
    fn new(stream: Stream) -> Self {
        Self { stream, last: 0, used: 0 }
    }

    fn take(&mut self, count: usize, window: &mut Window) -> Result<BooleanBuffer> {
        let (start, prefix) = (self.used, &[self.last][..usize::from(self.used > 0)]);
        let bytes = self.stream.take(prefix, (start + count).div_ceil(8) - prefix.len(), window)?;
        (self.last, self.used) = (bytes[bytes.len() - 1], (start + count) % 8);
        Ok(BooleanBuffer::new(bytes, start, count))
    }
}

struct Offsets {
    stream: Stream,
    width: usize,
    /// Where the rows that were taken end.
    end: Option<i64>,
}

impl Offsets {
    fn new(body: &mut Body, width: usize) -> Result<Self> {
        Ok(Self { stream: body.buffer()?, width, end: None })
    }

    /// The offsets of `rows` rows, counted from 0; the items before them; and their own items.
    fn take(&mut self, rows: usize, window: &mut Window) -> Result<(Buffer, usize, usize)> {
        let count = rows + usize::from(self.end.is_none());
        let bytes = self.stream.take(&[], count.saturating_mul(self.width), window)?;
        let mut offsets: Vec<i64> = self.end.into_iter().collect();
        match self.width {
            4 => offsets.extend(bytes.typed_data::<i32>().iter().map(|&it| i64::from(it))),
            _ => offsets.extend(bytes.typed_data::<i64>()),
        }
        let (start, end) = (offsets[0], offsets[rows]);
        if start < 0 || !offsets.is_sorted() {
            return Err(mismatch());
        }
        let unused = if self.end.replace(end).is_none() { start } else { 0 };
        let from_zero = offsets.iter().map(|offset| offset - start);
        let offsets = match self.width {
            4 => from_zero.map(|offset| offset as i32).collect(),
            _ => from_zero.collect(),
        };
        Ok((offsets, unused as usize, (end - start) as usize))
    }
}
