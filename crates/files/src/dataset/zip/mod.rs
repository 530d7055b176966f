//! Zip archives, which also hold `.npz`, `.xlsx` and `.ods` files together.

mod member;

use std::io::{self, Read};

pub use member::MemberReader;
use rawzip::{ReaderAt, ZipArchive, ZipArchiveEntryWayfinder, ZipLocator};

use super::FileType;
use super::allowance::{Allowance, Charge};
use super::parts::{Kind, Part, Parts};
use super::span::Span;
use super::trouble::{self, Result, damaged, too_large, unsupported};
use crate::decode::DecodeOptions;

/// No data set needs more, and the list is read in one go.
const MOST_MEMBERS: u64 = 20_000;
const LONGEST_NAME: usize = 512;
/// The record that ends an archive has 22 bytes and a comment of up to 64 KiB.
const END_SEARCH_BYTES: u64 = 66 << 10;

pub struct Archive {
    zip: ZipArchive<Span>,
    /// Without folders, and without what macOS adds.
    pub members: Vec<Member>,
    allowance: Allowance,
    _memory: Charge,
}

pub struct Member {
    pub name: String,
    place: ZipArchiveEntryWayfinder,
    method: rawzip::CompressionMethod,
    is_encrypted: bool,
    checksum: u32,
}

impl ReaderAt for Span {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        Span::read_at(self, buffer, offset)
    }
}

impl Archive {
    pub fn open(file: &Span, allowance: &Allowance) -> Result<Self> {
        let mut buffer = vec![0; rawzip::MAX_CENTRAL_DIRECTORY_RECORD_SIZE];
        let zip = ZipLocator::new()
            .max_search_space(END_SEARCH_BYTES)
            .locate_in_reader(file.clone(), &mut buffer, file.size())
            .map_err(|_| damaged("the list of members at its end is missing"))?;
        let count = zip.entries_hint();
        if count > MOST_MEMBERS {
            return Err(too_large(format_args!("the archive has over {MOST_MEMBERS} members")));
        }
        let _memory = allowance.charge(count as usize * 2 * LONGEST_NAME)?;
        let mut members = Vec::new();
        let mut entries = zip.entries(&mut buffer);
        for _ in 0..count {
            let entry = entries.next_entry().map_err(damaged)?;
            let entry = entry.ok_or_else(|| damaged("its list of members ends early"))?;
            let path = entry.file_path();
            let name = String::from_utf8_lossy(path.as_bytes());
            let name = &name[..name.floor_char_boundary(LONGEST_NAME)];
            if !entry.is_dir() && !name.starts_with("__MACOSX/") && !name.ends_with(".DS_Store") {
                members.push(Member {
                    name: name.to_owned(),
                    place: entry.wayfinder(),
                    method: entry.compression_method(),
                    is_encrypted: entry.flags().is_encrypted(),
                    checksum: entry.crc32(),
                });
            }
        }
        if matches!(entries.next_entry(), Ok(Some(_))) {
            return Err(damaged("it has more members than it says"));
        }
        Ok(Self { zip, members, allowance: allowance.clone(), _memory })
    }

    /// What the names of the members show the archive to be.
    pub fn file_type(&self, options: &DecodeOptions) -> Result<FileType> {
        let has = |name| self.position(name).is_some();
        let names = || self.members.iter().map(|member| &member.name);
        if has("xl/workbook.xml") {
            Ok(FileType::Xlsx)
        } else if has("mimetype") && has("content.xml") {
            Ok(FileType::Ods)
        } else if has("xl/workbook.bin") || has("Index/Document.iwa") {
            Err(unsupported("the file is an .xlsb or Numbers workbook; save it as .xlsx or CSV"))
        } else if has("[Content_Types].xml") {
            Err(unsupported("the file is an Office document, but no workbook; save it as text"))
        } else if names().any(|name| name.ends_with("/data.pkl")) && options.member.is_none() {
            Err(trouble::pickle())
        } else if names().all(|name| name.ends_with(".npy")) && options.member.is_none() {
            Ok(if self.members.is_empty() { FileType::Zip } else { FileType::Npz })
        } else {
            Ok(FileType::Zip)
        }
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.members.iter().position(|member| member.name.eq_ignore_ascii_case(name))
    }

    /// The unpacked size that a member claims.
    pub fn size(&self, index: usize) -> u64 {
        self.members[index].place.uncompressed_size_hint()
    }

    pub fn read(&self, index: usize) -> Result<MemberReader> {
        let member = &self.members[index];
        let (start, end) =
            self.zip.get_entry(member.place).map_err(damaged)?.compressed_data_range();
        let packed = self.zip.get_ref().part(start, end.wrapping_sub(start))?;
        MemberReader::new(member, packed, &self.allowance)
    }
}

impl Parts for Archive {
    const KIND: Kind = Kind::Member;

    fn names(&self) -> Vec<String> {
        self.members.iter().map(|member| member.name.clone()).collect()
    }

    fn open(&mut self, index: usize) -> Result<Box<dyn Part>> {
        Ok(Box::new(self.read(index)?))
    }
}

impl Part for MemberReader {
    fn fill(&mut self, bytes: &mut Vec<u8>, wanted: usize) -> Result<bool> {
        bytes.reserve_exact(wanted);
        Ok(self.take(wanted as u64).read_to_end(bytes)? < wanted)
    }
}
