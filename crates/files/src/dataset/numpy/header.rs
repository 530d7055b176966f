//! The header of a `.npy` file: a Python dictionary with three keys, read without evaluating it.

use std::io::Read;

use ninefold_core::unstable::excerpt;

use crate::dataset::trouble::{Result, damaged, pickle, unsupported};

/// NumPy's own reader stops at this size too.
const MAX_HEADER_BYTES: u32 = 10_000;

#[derive(Clone)]
pub struct Header {
    /// NumPy's letter for the type, and the bytes of one item.
    pub kind: u8,
    pub width: usize,
    pub is_big_endian: bool,
    pub is_fortran: bool,
    pub shape: Vec<u64>,
    /// Where the items start.
    pub size: u64,
}

impl Header {
    pub fn read(file: &mut dyn Read) -> Result<Self> {
        let (mut start, mut length) = ([0; 8], [0; 4]);
        file.read_exact(&mut start)?;
        let [0x93, b'N', b'U', b'M', b'P', b'Y', version @ 1..=3, _] = start else {
            return Err(damaged("an array has no header of a known version"));
        };
        let length_bytes = if version == 1 { 2 } else { 4 };
        file.read_exact(&mut length[..length_bytes])?;
        let length = u32::from_le_bytes(length);
        if length > MAX_HEADER_BYTES {
            return Err(damaged("an array's header is too long"));
        }
        let mut text = vec![0; length as usize];
        file.read_exact(&mut text)?;
        let text = String::from_utf8_lossy(&text).replace('"', "'").replace(' ', "");

        let descr = after(&text, "'descr':").unwrap_or_default();
        if descr.contains("'|O") {
            return Err(pickle());
        } else if descr.starts_with('[') {
            return Err(unsupported("the array has named fields; save each in a .npz file"));
        }
        let size = (start.len() + length_bytes) as u64 + u64::from(length);
        Self::parse(&text, size).ok_or_else(|| {
            damaged(format_args!("an array's header can't be read: {}", excerpt(&text)))
        })
    }

    fn parse(text: &str, size: u64) -> Option<Self> {
        let descr = after(text, "'descr':'")?.split(['\'', '[']).next()?;
        let [order, kind, ..] = *descr.as_bytes() else { return None };
        let count: u32 = descr.get(2..)?.parse().ok()?;
        let lengths = after(text, "'shape':(")?.split_once(')')?.0.split_terminator(',');
        Some(Self {
            kind,
            width: count as usize * if kind == b'U' { 4 } else { 1 },
            is_big_endian: order == b'>',
            is_fortran: after(text, "'fortran_order':")?.starts_with("True"),
            // Python 2 wrote `81L`.
            shape: lengths
                .map(|it| it.trim_end_matches('L').parse().ok())
                .collect::<Option<_>>()?,
            size,
        })
    }

    /// The size that the whole file must have.
    pub fn file_size(&self) -> u64 {
        let items =
            self.shape.iter().fold(1, |product: u64, &length| product.saturating_mul(length));
        items.saturating_mul(self.width as u64).saturating_add(self.size)
    }
}

fn after<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    text.split_once(key).map(|(_, rest)| rest)
}
