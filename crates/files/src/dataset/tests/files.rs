//! Makes files of each type.

use std::io::{Cursor, Write};
use std::sync::Arc;

use arrow_array::types::Int64Type;
use arrow_array::{ArrayRef, Int64Array, ListArray, RecordBatch, StringArray};
use arrow_ipc::writer::{FileWriter, StreamWriter};
use parquet::arrow::ArrowWriter;
use parquet::file::properties::{WriterProperties, WriterPropertiesBuilder};

use super::{SOLUTION, digits};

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
    let mut bytes = Vec::new();
    let mut archive = rawzip::ZipArchiveWriter::new(&mut bytes);
    for &(name, data) in members {
        let (mut entry, config) = archive.new_file(name).start().unwrap();
        let mut writer = config.wrap(&mut entry);
        writer.write_all(data).unwrap();
        let descriptor = writer.finish().unwrap().1;
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap();
    bytes
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

/// Each sheet is its name and the XML of its rows.
pub fn xlsx(sheets: &[(&str, &str)], shared_strings: &str) -> Vec<u8> {
    let relation =
        |id: &str, kind: &str| format!("<Relationship Id='{id}' Type='x/{kind}' Target='{id}'/>");
    let (mut names, mut relations, mut parts) = (String::new(), String::new(), Vec::new());
    for (number, (name, rows)) in sheets.iter().enumerate() {
        names += &format!("<sheet name='{name}' r:id='s{number}'/>");
        relations += &relation(&format!("s{number}"), "worksheet");
        parts.push((
            format!("xl/s{number}"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ));
    }
    relations += &(relation("strings", "sharedStrings") + &relation("styles", "styles"));
    let styles = "<s><numFmt numFmtId='170' formatCode='0 \"days\"'/>\
        <cellXfs><xf numFmtId='0'/><xf numFmtId='14'/><xf numFmtId='170'/></cellXfs></s>";
    parts.extend([
        ("xl/workbook.xml".into(), format!("<workbook>{names}</workbook>")),
        (
            "xl/_rels/workbook.xml.rels".into(),
            format!("<Relationships>{relations}</Relationships>"),
        ),
        ("xl/strings".into(), format!("<sst>{shared_strings}</sst>")),
        ("xl/styles".into(), styles.into()),
    ]);
    zip(&parts.iter().map(|(name, xml)| (name.as_str(), xml.as_bytes())).collect::<Vec<_>>())
}

pub fn xlsx_row(cells: &[&str]) -> String {
    let cells = cells.iter().map(|cell| format!("<c t='inlineStr'><is><t>{cell}</t></is></c>"));
    format!("<row>{}</row>", cells.collect::<String>())
}

pub fn ods(rows: &str) -> Vec<u8> {
    let content = format!("<o:spreadsheet><t:table t:name='One'>{rows}</t:table></o:spreadsheet>");
    zip(&[("mimetype", b""), ("content.xml", content.as_bytes())])
}

/// A column of shared strings, the last of which runs on into a second record, and one of numbers.
pub fn xls(strings: &[&str]) -> Vec<u8> {
    let record = |kind: u16, parts: &[&[u8]]| {
        let body = parts.concat();
        [&kind.to_le_bytes()[..], &(body.len() as u16).to_le_bytes(), &body].concat()
    };
    let count = (strings.len() as u32).to_le_bytes();
    let string = |text: &&str| [&[text.len() as u8, 0, 0][..], text.as_bytes()].concat();
    let table: Vec<u8> = strings.iter().flat_map(string).collect();
    let (narrow, rest) = table.split_at(table.len() - 5);
    let wide: Vec<u8> = rest.iter().flat_map(|&letter| [letter, 0]).collect();
    let (begin, end) = (record(0x809, &[&[0, 6, 5, 0]]), record(0x0a, &[]));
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
    stream.extend(end);
    let mut file =
        cfb::CompoundFile::create_with_version(cfb::Version::V3, Cursor::new(Vec::new())).unwrap();
    file.create_stream("Workbook").unwrap().write_all(&stream).unwrap();
    file.into_inner().into_inner()
}
