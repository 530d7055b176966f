//! Hands the `parquet` crate the pages of one column chunk, each unpacked and weighed first.

use std::io::BufReader;
use std::sync::{Arc, Mutex, MutexGuard};

use bytes::Bytes;
use parquet::basic::{Encoding, Type};
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::errors::ParquetError;
use parquet::schema::types::ColumnDescPtr;

use super::header::{DATA_PAGE, DATA_PAGE_V2, DICTIONARY_PAGE, Header, RLE, encoding};
use super::thrift::Thrift;
use super::{codecs, weight};
use crate::dataset::allowance::{Allowance, Charge};
use crate::dataset::span::Span;
use crate::dataset::trouble::{Result, Trouble, damaged, unsupported};
use crate::dataset::typed::MAX_BATCH_BYTES;

/// Two levels and an offset, beside each decoded value.
const BYTES_BESIDE_VALUE: usize = 8;
/// In a file of few columns, a page of up to this size keeps the room that its packed bytes took.
/// The next can then have the same block, where a fresh one takes as long to fault in as to fill.
const USUAL_PAGE_BYTES: u64 = 3 << 20;
const FEW_COLUMNS: usize = 8;
const USUAL_HEADER_BYTES: usize = 512;

/// What the columns of a row group share while a batch is read.
#[derive(Default)]
pub struct Scales {
    columns: usize,
    /// What the batch may take from the pages that are in use.
    current: usize,
    /// And from those that it has used up.
    spent: usize,
    spent_memory: Vec<Charge>,
    /// The library turns errors into text, so ours go round it.
    pub trouble: Option<Trouble>,
}

impl Scales {
    pub fn for_columns(columns: usize) -> Arc<Mutex<Self>> {
        Arc::new(Mutex::new(Self { columns, ..Self::default() }))
    }

    pub fn of(shared: &Mutex<Self>) -> MutexGuard<'_, Self> {
        crate::lock(shared)
    }

    /// `padding` is what the batch takes whatever its pages hold.
    pub fn begin_batch(&mut self, padding: usize) {
        self.spent = padding;
        self.spent_memory.clear();
    }
}

pub struct Pages {
    unread: Span,
    codec: i64,
    column: ColumnDescPtr,
    batch_rows: usize,
    scales: Arc<Mutex<Scales>>,
    allowance: Allowance,
    widest_in_dictionary: usize,
    dictionary_memory: Option<Charge>,
    /// The page in use, and the one before it, which the library drops once it has the next.
    page_memory: Option<Charge>,
    weight: Option<(usize, Charge)>,
}

impl Pages {
    pub fn new(
        chunk: Span,
        codec: i64,
        column: ColumnDescPtr,
        batch_rows: usize,
        scales: &Arc<Mutex<Scales>>,
        allowance: &Allowance,
    ) -> Self {
        Self {
            unread: chunk,
            codec,
            column,
            batch_rows,
            scales: Arc::clone(scales),
            allowance: allowance.clone(),
            widest_in_dictionary: 0,
            dictionary_memory: None,
            page_memory: None,
            weight: None,
        }
    }

    fn read_page(&mut self) -> Result<Option<Page>> {
        if self.unread.size() == 0 {
            return Ok(None);
        }
        let mut thrift =
            Thrift::new(BufReader::with_capacity(USUAL_HEADER_BYTES, self.unread.clone()));
        let header = Header::read(&mut thrift)?;
        let packed = self.unread.part(thrift.position, header.size)?;
        self.unread = self.unread.after(thrift.position + header.size)?;
        let (buf, memory) = self.unpack(&header, &packed)?;
        let (num_values, encoding) = (header.values, encoding(header.encoding)?);
        if header.kind == DICTIONARY_PAGE {
            drop(memory);
            self.weigh_dictionary(&buf, num_values as usize)?;
            return Ok(Some(Page::DictionaryPage { buf, num_values, encoding, is_sorted: false }));
        }
        self.page_memory = Some(memory);
        self.weigh(&header, encoding, &buf)?;
        Ok(Some(match header.kind {
            DATA_PAGE => Page::DataPage {
                buf,
                num_values,
                encoding,
                def_level_encoding: Encoding::RLE,
                rep_level_encoding: Encoding::RLE,
                statistics: None,
            },
            DATA_PAGE_V2 => Page::DataPageV2 {
                buf,
                num_values,
                encoding,
                num_nulls: header.nulls,
                num_rows: header.rows,
                rep_levels_byte_len: header.level_sizes[0],
                def_levels_byte_len: header.level_sizes[1],
                is_compressed: false,
                statistics: None,
            },
            _ => return Err(damaged("a page is of no known kind")),
        }))
    }

    fn unpack(&self, header: &Header, packed: &Span) -> Result<(Bytes, Charge)> {
        let is_packed = self.codec != codecs::UNCOMPRESSED && !header.is_plain;
        let size = if is_packed { header.unpacked_size } else { header.size };
        self.allowance.unpack(size)?;
        let keeps_room = is_packed
            && header.kind != DICTIONARY_PAGE
            && size + header.size <= USUAL_PAGE_BYTES
            && Scales::of(&self.scales).columns <= FEW_COLUMNS;
        let kept = if keeps_room { header.size } else { 0 };
        let memory = self.allowance.charge(size + kept)?;
        let beside = header.size - kept + codecs::working_memory(self.codec) as u64;
        let _while_unpacking = self.allowance.charge(if is_packed { beside } else { 0 })?;
        // A second-version page's levels are never packed.
        let levels = header.level_sizes.iter().map(|&size| u64::from(size)).sum();
        let plain = if is_packed { levels } else { size };
        let check = |stored: [&[u8]; 2]| {
            let Some(claimed) = header.checksum else { return Ok(()) };
            let mut checksum = flate2::Crc::new();
            stored.into_iter().for_each(|bytes| checksum.update(bytes));
            let is_sound = checksum.sum() == claimed;
            is_sound.then_some(()).ok_or_else(|| damaged("a page does not match its checksum"))
        };
        let mut page = codecs::unpack(self.codec, packed, plain as usize, size as usize, check)?;
        if is_packed && !keeps_room {
            page.shrink_to_fit();
        }
        Ok((page.into(), memory))
    }

    fn weigh_dictionary(&mut self, page: &[u8], count: usize) -> Result<()> {
        let widest = weight::widest_value(&self.column, Encoding::PLAIN, page, count)?;
        let is_text = self.column.physical_type() == Type::BYTE_ARRAY;
        // Each text has four bytes for its length, which become an offset or a view of 16.
        let (least_bytes, beside) = if is_text { (4, 12) } else { (widest.max(1), 0) };
        if count > page.len() / least_bytes || self.dictionary_memory.is_some() {
            return Err(damaged("a dictionary does not hold the values that it claims"));
        }
        self.widest_in_dictionary = widest;
        self.dictionary_memory = Some(self.allowance.charge(page.len() + count * beside)?);
        Ok(())
    }

    fn weigh(&mut self, header: &Header, encoding: Encoding, mut page: &[u8]) -> Result<()> {
        let count = header.values as usize;
        let max_levels = [self.column.max_rep_level(), self.column.max_def_level()];
        let mut levels = [&[][..]; 2];
        for which in 0..2 {
            let mut size = header.level_sizes[which];
            if header.kind == DATA_PAGE && max_levels[which] > 0 {
                if header.level_encodings[which] != RLE {
                    return Err(unsupported("the Parquet file has levels in an obsolete encoding"));
                }
                let prefix = weight::take(&mut page, 4)?;
                size = prefix.iter().rev().fold(0, |size, &byte| size << 8 | u32::from(byte));
            }
            levels[which] = weight::take(&mut page, size as usize)?;
        }
        let longest_row = match max_levels[0] {
            0 => 1,
            max_level => weight::longest_row(levels[0], count, max_level)?,
        };
        // These two have the lengths of all the page's values decoded at once.
        let lengths = match encoding {
            Encoding::DELTA_LENGTH_BYTE_ARRAY | Encoding::DELTA_BYTE_ARRAY => 8 * count,
            _ => 0,
        };
        drop(self.allowance.charge(lengths)?);
        let widest = weight::widest_value(&self.column, encoding, page, count)?;
        let is_stored_whole =
            encoding == Encoding::PLAIN && self.column.physical_type() == Type::BYTE_ARRAY;
        let values = count.min(longest_row.saturating_mul(self.batch_rows));
        let bytes = match is_stored_whole {
            true => values.saturating_mul(widest).min(page.len()),
            false => values.saturating_mul(widest.max(self.widest_in_dictionary)),
        };
        let weight = bytes.saturating_add(values * BYTES_BESIDE_VALUE);

        let mut scales = Scales::of(&self.scales);
        if let Some((spent, memory)) = self.weight.take() {
            scales.current -= spent;
            scales.spent += spent;
            scales.spent_memory.push(memory);
        }
        if weight.saturating_add(scales.current + scales.spent) > MAX_BATCH_BYTES {
            return Err(Trouble::Heavy);
        }
        // Even an empty page counts, so that a batch can't be kept busy by millions of them.
        let weight = weight.max(USUAL_HEADER_BYTES);
        self.weight = Some((weight, self.allowance.charge(weight + lengths)?));
        scales.current += weight;
        Ok(())
    }
}

impl PageReader for Pages {
    fn get_next_page(&mut self) -> parquet::errors::Result<Option<Page>> {
        self.read_page().map_err(|trouble| {
            let text = trouble.to_string();
            Scales::of(&self.scales).trouble = Some(trouble);
            ParquetError::General(text)
        })
    }

    fn at_record_boundary(&mut self) -> parquet::errors::Result<bool> {
        Ok(self.unread.size() == 0)
    }

    fn peek_next_page(&mut self) -> parquet::errors::Result<Option<PageMetadata>> {
        self.skip_next_page().map(|()| None)
    }

    fn skip_next_page(&mut self) -> parquet::errors::Result<()> {
        Err(ParquetError::General("no row is ever skipped".to_owned()))
    }
}

impl Iterator for Pages {
    type Item = parquet::errors::Result<Page>;

    fn next(&mut self) -> Option<Self::Item> {
        self.get_next_page().transpose()
    }
}
