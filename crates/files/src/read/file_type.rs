//! The types of file that are read by seeking, and the reader of each.

use serde::{Deserialize, Serialize};

use super::parser::{self, Input, Output};
use super::{columnar, parts, workbook, zip};

/// The type of a file that is not text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
pub enum FileType {
    Parquet,
    Arrow,
    Npy,
    Npz,
    Xlsx,
    Xls,
    Ods,
    Zip,
}

impl FileType {
    /// What a file's first bytes show. A zip archive may yet turn out to be one of three others.
    pub fn of(head: &[u8]) -> Option<Self> {
        Some(match head {
            // Text may start with these letters, but not with a control character after them.
            [b'P', b'A', b'R', b'1' | b'E', 0..=8 | 14..=31, ..] => Self::Parquet,
            [b'A', b'R', b'R', b'O', b'W', b'1', 0, ..] => Self::Arrow,
            [0xff, 0xff, 0xff, 0xff, _, _, _, 0, _, 0, 0, 0, ..] => Self::Arrow,
            [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => Self::Npy,
            [0xd0, 0xcf, 0x11, 0xe0, ..] => Self::Xls,
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Self::Zip,
            _ => return None,
        })
    }

    /// Sends a file to its reader. It runs in the file's parser.
    pub(super) fn parse(self, input: Input, output: &mut Output) -> parser::Result<()> {
        output.set_file_type(self)?;
        match self {
            #[cfg(feature = "parquet")]
            Self::Parquet => columnar::parquet::read(input, output),
            #[cfg(feature = "parquet")]
            Self::Arrow => columnar::arrow::read(input, output),
            #[cfg(not(feature = "parquet"))]
            Self::Parquet | Self::Arrow => Err(parser::unsupported(
                "Parquet and Arrow need the feature `parquet`, which this build lacks; send CSV",
            )),
            Self::Npy => columnar::numpy::read_npy(input, output),
            Self::Npz => columnar::numpy::read_npz(&zip::Archive::open(input)?, output),
            Self::Xls => parts::read(workbook::open_xls(input)?, output),
            Self::Xlsx => parts::read(workbook::open_xlsx(input, output)?, output),
            Self::Ods => parts::read(workbook::open_ods(input, output)?, output),
            Self::Zip => {
                let archive = zip::Archive::open(input.clone())?;
                match archive.file_type(&output.options)? {
                    Self::Zip => parts::read(archive, output),
                    other => other.parse(input, output),
                }
            }
        }
    }

    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Parquet => "Parquet file",
            Self::Arrow => "Arrow file",
            Self::Npy | Self::Npz => "NumPy file",
            Self::Xlsx | Self::Xls | Self::Ods => "workbook",
            Self::Zip => "zip file",
        }
    }
}
