//! The types of file that are read by seeking.

use serde::{Deserialize, Serialize};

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
