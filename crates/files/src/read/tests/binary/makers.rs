//! Makes files of each type, here and for the tests that drive the program.

use std::io::{Cursor, Write};
use std::sync::Arc;

use arrow_array::types::{Int8Type, Int64Type};
use arrow_array::{
    ArrayRef, DictionaryArray, Int64Array, ListArray, RecordBatch, StringArray, StringViewArray,
};
use arrow_ipc::writer::{FileWriter, StreamWriter};
use parquet::arrow::ArrowWriter;
use parquet::file::properties::{WriterProperties, WriterPropertiesBuilder, WriterVersion};
use zip::write::SimpleFileOptions;

pub const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
pub const SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

pub fn digits(board: &str) -> Vec<u8> {
    board.bytes().map(|cell| cell.saturating_sub(b'0')).collect()
}

/// Puzzles that all differ: the solution with two of its cells blank.
pub fn many_puzzles(count: usize) -> Vec<String> {
    let blank = |index: usize| {
        let is_blank = |cell| cell == index % 40 || cell == 40 + index / 40 % 41;
        SOLUTION
            .char_indices()
            .map(|(cell, digit)| if is_blank(cell) { '.' } else { digit })
            .collect()
    };
    (0..count).map(blank).collect()
}

pub fn strings<T: AsRef<str>>(values: impl IntoIterator<Item = T>) -> ArrayRef {
    Arc::new(StringArray::from_iter_values(values))
}

pub fn lists(rows: impl IntoIterator<Item = Vec<u8>>) -> ArrayRef {
    let row = |cells: Vec<u8>| Some(cells.into_iter().map(|cell| Some(i64::from(cell))));
    Arc::new(ListArray::from_iter_primitive::<Int64Type, _, _>(rows.into_iter().map(row)))
}

pub fn table<N: AsRef<str>>(columns: impl IntoIterator<Item = (N, ArrayRef)>) -> RecordBatch {
    RecordBatch::try_from_iter(columns).unwrap()
}

/// An id, the puzzle as a string, and the solution as a list.
pub fn mixed_table(puzzles: &[String]) -> RecordBatch {
    table([
        ("id", Arc::new(Int64Array::from_iter_values(0..puzzles.len() as i64)) as ArrayRef),
        ("puzzle", strings(puzzles)),
        ("solution", lists(puzzles.iter().map(|_| digits(SOLUTION)))),
    ])
}

pub fn parquet(table: &RecordBatch) -> Vec<u8> {
    parquet_with(
        table,
        WriterProperties::builder().set_compression(parquet::basic::Compression::SNAPPY),
    )
}

pub fn parquet_with(table: &RecordBatch, properties: WriterPropertiesBuilder) -> Vec<u8> {
    let mut writer =
        ArrowWriter::try_new(Vec::new(), table.schema(), Some(properties.build())).unwrap();
    writer.write(table).unwrap();
    writer.into_inner().unwrap()
}

pub fn arrow_file(table: &RecordBatch) -> Vec<u8> {
    let mut writer = FileWriter::try_new(Vec::new(), &table.schema()).unwrap();
    writer.write(table).unwrap();
    writer.into_inner().unwrap()
}

pub fn arrow_stream(table: &RecordBatch, batch_rows: usize) -> Vec<u8> {
    let mut writer = StreamWriter::try_new(Vec::new(), &table.schema()).unwrap();
    for first in (0..table.num_rows()).step_by(batch_rows) {
        writer.write(&table.slice(first, batch_rows.min(table.num_rows() - first))).unwrap();
    }
    writer.into_inner().unwrap()
}

pub fn npy(descr: &str, shape: &str, items: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': '{descr}', 'fortran_order': False, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), items]
        .concat()
}

/// Its members are stored, so that damage reaches what reads them before their checksum does.
pub fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for &(name, data) in members {
        archive.start_file(name, stored).unwrap();
        archive.write_all(data).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

/// Each sheet is its name and the XML of its rows.
pub fn xlsx(sheets: &[(&str, &str)], shared_strings: &str) -> Vec<u8> {
    zip_of(&xlsx_parts(sheets, shared_strings))
}

pub fn zip_of(parts: &[(String, String)]) -> Vec<u8> {
    zip(&parts.iter().map(|(name, xml)| (name.as_str(), xml.as_bytes())).collect::<Vec<_>>())
}

/// The styles are: none, a date, a number with a unit, and a duration.
pub fn xlsx_parts(sheets: &[(&str, &str)], shared_strings: &str) -> Vec<(String, String)> {
    const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let relation = |target: &str, kind: &str| {
        format!("<Relationship Id='{target}' Type='{RELATIONS}/{kind}' Target='{target}'/>")
    };
    let (mut names, mut relations, mut parts) = (String::new(), String::new(), Vec::new());
    for (number, (name, rows)) in sheets.iter().enumerate() {
        let path = format!("worksheets/sheet{number}.xml");
        names += &format!("<sheet name='{name}' r:id='{path}'/>");
        relations += &relation(&path, "worksheet");
        let sheet = format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
        parts.push((format!("xl/{path}"), sheet));
    }
    relations += &relation("sharedStrings.xml", "sharedStrings");
    let styles = "<styleSheet><numFmts><numFmt numFmtId='170' formatCode='0 \"days\"'/></numFmts>\
        <cellXfs><xf numFmtId='0'/><xf numFmtId='14'/><xf numFmtId='170'/><xf numFmtId='46'/>\
        </cellXfs></styleSheet>";
    let listed = |relations| format!("<Relationships>{relations}</Relationships>");
    let book = format!("<workbook xmlns:r='{RELATIONS}'><sheets>{names}</sheets></workbook>");
    parts.extend([
        ("_rels/.rels".into(), listed(relation("xl/workbook.xml", "officeDocument"))),
        ("xl/workbook.xml".into(), book),
        ("xl/_rels/workbook.xml.rels".into(), listed(relations)),
        ("xl/sharedStrings.xml".into(), format!("<sst>{shared_strings}</sst>")),
        ("xl/styles.xml".into(), styles.into()),
    ]);
    parts
}

pub fn xlsx_row(cells: &[&str]) -> String {
    let cells = cells.iter().map(|cell| format!("<c t='inlineStr'><is><t>{cell}</t></is></c>"));
    format!("<row>{}</row>", cells.collect::<String>())
}

pub fn ods(rows: &str) -> Vec<u8> {
    ods_with_manifest(rows, "")
}

pub fn ods_with_manifest(rows: &str, manifest: &str) -> Vec<u8> {
    let table = format!("<table:table table:name='One'>{rows}</table:table>");
    zip(&[
        ("mimetype", b"application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", manifest.as_bytes()),
        ("content.xml", format!("<office:spreadsheet>{table}</office:spreadsheet>").as_bytes()),
    ])
}

pub fn ods_row(repeats: u64, cells: &str) -> String {
    format!("<table:table-row table:number-rows-repeated='{repeats}'>{cells}</table:table-row>")
}

/// `content` is XML.
pub fn ods_text(repeats: u64, content: &str) -> String {
    format!(
        "<table:table-cell table:number-columns-repeated='{repeats}' office:value-type='string'>\
         <text:p>{content}</text:p></table:table-cell>"
    )
}

/// A column of shared strings, the last of which runs on into a second record, and one of numbers.
pub fn xls(strings: &[&str]) -> Vec<u8> {
    xls_with(strings, &[])
}

/// `more` is records for the sheet.
pub fn xls_with(strings: &[&str], more: &[u8]) -> Vec<u8> {
    let record = |kind: u16, parts: &[&[u8]]| {
        let body = parts.concat();
        [&kind.to_le_bytes()[..], &(body.len() as u16).to_le_bytes(), &body].concat()
    };
    let count = (strings.len() as u32).to_le_bytes();
    let string = |text: &&str| [&[text.len() as u8, 0, 0][..], text.as_bytes()].concat();
    let table: Vec<u8> = strings.iter().flat_map(string).collect();
    let (narrow, rest) = table.split_at(table.len() - 5);
    let wide: Vec<u8> = rest.iter().flat_map(|&letter| [letter, 0]).collect();
    let (begin, end) = (record(0x809, &[&[0, 6, 5, 0], &[0; 12]]), record(0x0a, &[]));
    let globals = |offset: u32| {
        let sheet = record(0x85, &[&offset.to_le_bytes(), &[0, 0, 3, 0], b"One"]);
        let table =
            [record(0xfc, &[&count, &count, narrow]), record(0x3c, &[&[1], &wide])].concat();
        [&begin[..], &sheet, &table, &end].concat()
    };
    let mut stream = [globals(globals(0).len() as u32), begin.clone()].concat();
    for row in 0..strings.len() as u8 {
        stream.extend(record(0xfd, &[&[row, 0, 0, 0, 0, 0], &[row, 0, 0, 0]]));
        stream.extend(record(
            0x27e,
            &[&[row, 0, 1, 0, 0, 0], &(u32::from(row) * 600 + 3).to_le_bytes()],
        ));
    }
    compound_file("Workbook", &[&stream, more, &end].concat())
}

pub fn compound_file(name: &str, stream: &[u8]) -> Vec<u8> {
    let mut file =
        cfb::CompoundFile::create_with_version(cfb::Version::V3, Cursor::new(Vec::new())).unwrap();
    file.create_stream(name).unwrap().write_all(stream).unwrap();
    file.into_inner().into_inner()
}

/// With `new` written over the start of the first `old`.
pub fn replaced(file: &[u8], old: &[u8], new: &[u8]) -> Vec<u8> {
    let place = file.windows(old.len()).position(|bytes| bytes == old).unwrap();
    [&file[..place], new, &file[place + new.len()..]].concat()
}

/// A small file of each type.
pub fn samples() -> Vec<Vec<u8>> {
    let boards = many_puzzles(3);
    let mixed = mixed_table(&boards);
    let shared = table([
        ("puzzle", Arc::new(StringViewArray::from_iter_values(&boards)) as _),
        (
            "kind",
            Arc::new(DictionaryArray::<Int8Type>::from_iter([Some("a"), None, Some("b")])) as _,
        ),
    ]);
    let deltas = WriterProperties::builder().set_writer_version(WriterVersion::PARQUET_2_0);
    let array = npy("|u1", "(2, 9, 9)", &digits(PUZZLE).repeat(2));
    vec![
        parquet(&mixed),
        parquet_with(&mixed, deltas.set_dictionary_enabled(false)),
        parquet_with(&shared, WriterProperties::builder()),
        arrow_file(&mixed),
        arrow_stream(&mixed, 2),
        arrow_stream(&shared, 2),
        zip(&[("puzzles.npy", &array)]),
        array,
        zip(&[("README", b"Hello."), ("a.txt", PUZZLE.as_bytes())]),
        xlsx(
            &[("One", "<row r='2'><c r='B2' t='s'><v>0</v></c></row>")],
            &format!("<si><t>{PUZZLE}</t></si>"),
        ),
        ods(&ods_row(1, &ods_text(1, PUZZLE))),
        xls(&[PUZZLE, PUZZLE]),
    ]
}
