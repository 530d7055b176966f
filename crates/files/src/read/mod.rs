//! Files that are read by seeking: Parquet, Arrow, NumPy, workbooks and zip archives.

mod binary;
mod columnar;
mod file_type;
mod host;
mod parser;
mod part_rows;
mod parts;
#[cfg(all(test, feature = "parquet"))]
mod tests;
mod workbook;
mod zip;

pub(crate) use binary::{BinaryFile, check_choices};
pub use file_type::FileType;
pub use host::{Host, Stream, seekable};
pub use parser::MeteredAllocator;
use parser::{Input, Output};

/// Sends a file that is not text to its reader. It runs in the file's parser.
fn parse(file_type: FileType, input: Input, output: &mut Output) -> parser::Result<()> {
    output.set_file_type(file_type)?;
    match file_type {
        #[cfg(feature = "parquet")]
        FileType::Parquet => columnar::parquet::read(input, output),
        #[cfg(feature = "parquet")]
        FileType::Arrow => columnar::arrow::read(input, output),
        #[cfg(not(feature = "parquet"))]
        FileType::Parquet | FileType::Arrow => Err(parser::unsupported(
            "Parquet and Arrow need the feature `parquet`, which this build lacks; send CSV",
        )),
        FileType::Npy => columnar::numpy::read_npy(input, output),
        FileType::Npz => columnar::numpy::read_npz(&zip::Archive::open(input)?, output),
        FileType::Xls => parts::read(workbook::open_xls(input)?, output),
        FileType::Xlsx => parts::read(workbook::open_xlsx(input, output)?, output),
        FileType::Ods => parts::read(workbook::open_ods(input, output)?, output),
        FileType::Zip => {
            let archive = zip::Archive::open(input.clone())?;
            match archive.file_type(&output.options)? {
                FileType::Zip => parts::read(archive, output),
                other => parse(other, input, output),
            }
        }
    }
}

/// All that a process started by `DecodeOptions::parser_command` has to do. Its global allocator
/// must be [`MeteredAllocator`].
pub fn run_parser_process() -> std::io::Result<()> {
    parser::run_process(parse)
}
