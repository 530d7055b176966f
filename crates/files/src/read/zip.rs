//! Zip archives, which also hold `.npz`, `.xlsx` and `.ods` files together.

use std::io::{self, Read};

use zip::ZipArchive;
use zip::result::ZipError;

use super::parser::{self, Input, Output, PartBytes, PartKind, Parts, Result, unsupported};
use super::{Code, DecodeOptions, FileType};

/// Its clones share the list of members, and each can read one of them at a time.
#[derive(Clone)]
pub struct Archive {
    zip: ZipArchive<Input>,
    /// Each one's place in `zip` and its name, without folders and without what macOS adds.
    members: Vec<(usize, String)>,
}

impl Archive {
    pub fn open(input: Input) -> Result<Self> {
        let zip = ZipArchive::new(input)?;
        let names = zip.file_names_raw().map(|name| String::from_utf8_lossy(name).into_owned());
        let is_member = |(_, name): &(usize, String)| {
            !name.ends_with('/') && !name.starts_with("__MACOSX/") && !name.ends_with(".DS_Store")
        };
        Ok(Self { members: names.enumerate().filter(is_member).collect(), zip })
    }

    /// What the names of the members show the archive to be.
    pub fn file_type(&self, options: &DecodeOptions) -> Result<FileType> {
        let names = || self.members.iter().map(|(_, name)| name.to_lowercase().replace('\\', "/"));
        let has = |wanted: &str| names().any(|name| name == wanted);
        if has("xl/workbook.bin") || has("index/document.iwa") {
            Err(unsupported("the file is an .xlsb or Numbers workbook; save it as .xlsx or CSV"))
        } else if has("word/document.xml") || has("ppt/presentation.xml") {
            Err(unsupported("the file is an Office document, but no workbook; save it as text"))
        } else if has("_rels/.rels") || has("xl/workbook.xml") {
            Ok(FileType::Xlsx)
        } else if has("mimetype") && has("meta-inf/manifest.xml") {
            Ok(FileType::Ods)
        } else if options.asked.member.is_some() || self.members.is_empty() {
            Ok(FileType::Zip)
        } else if names().any(|name| name.ends_with("/data.pkl")) {
            Err(parser::pickled())
        } else if names().all(|name| name.ends_with(".npy")) {
            Ok(FileType::Npz)
        } else {
            Ok(FileType::Zip)
        }
    }

    /// The unpacked size of a member, beyond which it can't be read.
    pub fn size(&self, index: usize) -> Result<u64> {
        Ok(self.zip.by_index_data(self.members[index].0)?.size())
    }

    /// A member's checksum is verified by the read that finds its end.
    pub fn read(&mut self, index: usize) -> Result<impl Read> {
        self.zip.by_index(self.members[index].0).map_err(|error| match error {
            ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
                let advice = "unpack it, or zip it again with the default settings";
                let detail =
                    format!("the zip file has a password or a rare packing ({error}); {advice}");
                parser::refusal(Code::UnsupportedEncoding, detail)
            }
            _ => error.into(),
        })
    }

    /// Holds all members to their checksums, and to the limit on unpacked bytes.
    pub fn verify(&mut self, output: &Output) -> Result<()> {
        let mut unpacked = 0_u64;
        for index in 0..self.members.len() {
            unpacked = unpacked.saturating_add(self.size(index)?);
            output.check_unpacked(unpacked)?;
            io::copy(&mut self.read(index)?, &mut io::sink())?;
        }
        Ok(())
    }
}

impl Parts for Archive {
    const KIND: PartKind = PartKind::Member;

    fn names(&self) -> Vec<String> {
        self.members.iter().map(|(_, name)| name.clone()).collect()
    }

    fn open(&mut self, index: usize) -> Result<impl Iterator<Item = Result<PartBytes>>> {
        let (mut member, mut sent) = (self.read(index)?, 0);
        let mut next = move || {
            let mut bytes = Vec::with_capacity(parser::piece_bytes(sent));
            sent += member.by_ref().take(bytes.capacity() as u64).read_to_end(&mut bytes)?;
            Ok((!bytes.is_empty()).then(|| PartBytes { bytes, jumps: Vec::new() }))
        };
        Ok(std::iter::from_fn(move || next().transpose()))
    }
}
