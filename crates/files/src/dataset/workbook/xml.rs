//! XML as a stream of elements and text, in memory that the file can't raise.

use std::io::{BufReader, Read, Take};

use quick_xml::Reader;
use quick_xml::escape::{resolve_predefined_entity, unescape};
use quick_xml::events::{BytesStart, Event};

use crate::dataset::allowance::{Allowance, Charge};
use crate::dataset::trouble::{Result, damaged, too_large};
use crate::dataset::zip::{Archive, MemberReader};

/// One tag or one run of text. Excel's longest cell, all in escapes, takes a third of it.
const MAX_EVENT_BYTES: u64 = 1 << 20;
/// The parser keeps the name of each open element.
const MAX_DEPTH: usize = 128;
const LONGEST_NAME: usize = 256;

pub struct Xml {
    reader: Reader<Take<BufReader<MemberReader>>>,
    buffer: Vec<u8>,
    symbol: [u8; 4],
    depth: usize,
    memory: (usize, Option<Charge>),
    allowance: Allowance,
}

/// An empty element opens and then closes. Names are without their prefixes.
pub enum Node<'a> {
    Open(Element<'a>),
    Close(quick_xml::events::BytesEnd<'a>),
    Text(std::borrow::Cow<'a, str>),
    Other,
    End,
}

pub struct Element<'a>(BytesStart<'a>);

impl Element<'_> {
    pub fn name(&self) -> &str {
        self.0.local_name().into_inner()
    }

    pub fn get(&self, name: &str) -> Option<std::borrow::Cow<'_, str>> {
        let mut attributes = self.0.attributes();
        let mut attributes = attributes.with_checks(false).map_while(std::result::Result::ok);
        let value = attributes.find(|it| it.key.local_name().into_inner() == name)?.value;
        Some(if value.contains('&') { unescape(&value).ok()?.into_owned().into() } else { value })
    }

    /// An attribute that is a count or an index, if it is there.
    pub fn number(&self, name: &str) -> Result<Option<u64>> {
        let parse = |text: std::borrow::Cow<str>| text.trim().parse().ok();
        let number = self.get(name).map(parse);
        number
            .map(|it| it.ok_or_else(|| damaged(format_args!("`{name}` is no number"))))
            .transpose()
    }
}

impl Xml {
    pub fn open(archive: &Archive, name: &str, allowance: &Allowance) -> Result<Self> {
        let index = archive.position(name);
        let index = index.ok_or_else(|| damaged(format_args!("its part {name:?} is missing")))?;
        let mut reader = Reader::from_reader(BufReader::new(archive.read(index)?).take(0));
        reader.config_mut().expand_empty_elements = true;
        let (buffer, allowance) = (Vec::new(), allowance.clone());
        Ok(Self { reader, buffer, symbol: [0; 4], depth: 0, memory: (0, None), allowance })
    }

    pub fn next(&mut self) -> Result<Node<'_>> {
        if self.buffer.capacity() > self.memory.0 {
            // A long text is also copied to its cell, its row and its line.
            let bytes = self.buffer.capacity();
            self.memory = (bytes, Some(self.allowance.charge(4 * bytes)?));
        }
        self.buffer.clear();
        self.reader.get_mut().set_limit(MAX_EVENT_BYTES);
        let event = self.reader.read_event_into(&mut self.buffer);
        if self.reader.get_ref().limit() == 0 {
            return Err(too_large("the workbook has a cell or a tag of over 1 MiB"));
        }
        Ok(match event? {
            Event::Start(start) => {
                self.depth += 1;
                if self.depth > MAX_DEPTH || start.name().0.len() > LONGEST_NAME {
                    return Err(damaged("its XML is nested too deeply"));
                }
                Node::Open(Element(start))
            }
            Event::End(end) => {
                self.depth = self.depth.saturating_sub(1);
                Node::Close(end)
            }
            Event::Text(text) => Node::Text(text.into_inner()),
            Event::CData(text) => Node::Text(text.into_inner()),
            Event::GeneralRef(name) => Node::Text(match name.resolve_char_ref()? {
                Some(symbol) => (&*symbol.encode_utf8(&mut self.symbol)).into(),
                None => resolve_predefined_entity(&name)
                    .ok_or_else(|| damaged("its XML has an entity of its own"))?
                    .into(),
            }),
            Event::Eof if self.depth > 0 => return Err(damaged("its XML ends early")),
            Event::Eof => Node::End,
            _ => Node::Other,
        })
    }
}
