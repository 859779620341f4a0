//! `.fsmb`, for shipping. `docs/formats.md` describes the layout.

use std::collections::HashMap;

use serde_core::{Deserialize, Serialize};

use super::MAGIC;
use super::node::Node;
use crate::data::{Data, Entry, Kind, NumberKind, Quoted};
use crate::diagnostic::Sink;
use crate::keys::VERSION;
use crate::{Code, Span, limits};

/// The magic number, the version, the body's length and its checksum.
const HEADER: usize = 20;

const FALSE: u8 = 0;
const TRUE: u8 = 1;
const WHOLE: u8 = 2;
const FLOAT: u8 = 3;
const TEXT: u8 = 4;
const LIST: u8 = 5;
const MAP: u8 = 6;

pub(super) fn write(tree: &Node<'_>) -> Option<Vec<u8>> {
    let mut writer = Writer::default();
    writer.node(tree)?;
    let mut body = postcard::to_vec(&writer.strings).ok()?;
    body.append(&mut writer.bytes);
    let header = [VERSION, body.len().try_into().ok()?, compute_checksum(VERSION, &body)]
        .map(u32::to_le_bytes);
    Some([&MAGIC[..], header.as_flattened(), &body].concat())
}

/// From version 3 on it covers the version too, or a changed bit could make that an earlier one.
fn compute_checksum(version: u32, body: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    if version >= 3 {
        hasher.update(&version.to_le_bytes());
    }
    hasher.update(body);
    hasher.finalize()
}

#[derive(Default)]
struct Writer<'a> {
    bytes: Vec<u8>,
    /// In order of first use, which makes the output deterministic.
    strings: Vec<&'a str>,
    indices: HashMap<&'a str, u32>,
}

impl<'a> Writer<'a> {
    fn put(&mut self, value: impl Serialize) -> Option<()> {
        postcard::to_extend(&value, &mut self.bytes).ok()
    }

    fn index(&mut self, text: &'a str) -> u32 {
        *self.indices.entry(text).or_insert_with(|| {
            self.strings.push(text);
            self.strings.len() as u32 - 1
        })
    }

    fn node(&mut self, node: &'a Node<'_>) -> Option<()> {
        match node {
            Node::Bool(flag) => self.put(if *flag { TRUE } else { FALSE }),
            Node::Number(number) => match Node::whole(*number) {
                Some(whole) => self.put((WHOLE, whole)),
                None => self.put((FLOAT, number)),
            },
            Node::Float(number) => self.put((FLOAT, number)),
            Node::Text(text) => {
                let index = self.index(text);
                self.put((TEXT, index))
            }
            Node::List(items) => {
                self.put((LIST, items.len() as u32))?;
                items.iter().try_for_each(|item| self.node(item))
            }
            Node::Map(entries) => {
                self.put((MAP, entries.len() as u32))?;
                entries.iter().try_for_each(|(key, value)| {
                    let index = self.index(key);
                    self.put(index)?;
                    self.node(value)
                })
            }
        }
    }
}

pub(super) fn read(bytes: &[u8], sink: &mut Sink) -> Option<Data> {
    sink.within(limits::INPUT, bytes.len(), Span::default()).then_some(())?;
    let mut reader =
        Reader { rest: bytes, length: bytes.len(), strings: Vec::new(), expanded: 0, sink };
    reader.header()?;
    // No count is trusted with an allocation: each entry is read before it takes any room.
    for _ in 0..reader.take::<u32>()? {
        let text = reader.take()?;
        reader.strings.push(Quoted::whole(text, Span::default()));
    }
    let machine = reader.node(0)?;
    if reader.rest.is_empty() {
        Some(machine)
    } else {
        reader.damaged("it goes on after the machine")
    }
}

struct Reader<'a> {
    rest: &'a [u8],
    length: usize,
    strings: Vec<Quoted>,
    /// The size with every use of a string written out.
    expanded: usize,
    sink: &'a mut Sink,
}

impl<'a> Reader<'a> {
    fn header(&mut self) -> Option<()> {
        let Some((header, body)) = self.rest.split_first_chunk::<HEADER>() else {
            return self.damaged("it is cut short in its header");
        };
        let [_, _, version, length, checksum] =
            std::array::from_fn(|word| u32::from_le_bytes(header.as_chunks().0[word]));
        if !header.starts_with(MAGIC) {
            return self.damaged("its magic number is altered, as when a tool takes it for text");
        }
        if !(1..=VERSION).contains(&version) {
            let message = format!(
                "the binary has format version {version}, but this release reads up to {VERSION}"
            );
            self.sink.error(
                Code::Version,
                Span::default(),
                message,
                "upgrade the fsm crates, or build the file again",
            );
            return None;
        }
        self.rest = body;
        if length as usize != body.len() {
            return self
                .damaged(&format!("its body should have {length} bytes, but has {}", body.len()));
        }
        if checksum == compute_checksum(version, body) {
            Some(())
        } else {
            self.damaged("its checksum does not match")
        }
    }

    fn take<T: Deserialize<'a>>(&mut self) -> Option<T> {
        let Ok((value, rest)) = postcard::take_from_bytes(self.rest) else {
            return self.damaged("a value is malformed or runs past the end");
        };
        self.rest = rest;
        Some(value)
    }

    fn string(&mut self) -> Option<Quoted> {
        let index = self.take::<u32>()?;
        let Some(text) = self.strings.get(index as usize).cloned() else {
            return self.damaged(&format!("it uses string {index} of {}", self.strings.len()));
        };
        self.expanded += text.text().len();
        self.sink.within(limits::INPUT, self.expanded, Span::default()).then_some(text)
    }

    #[expect(clippy::cast_precision_loss, reason = "larger numbers are written as floats")]
    fn node(&mut self, depth: usize) -> Option<Data> {
        self.expanded += 2;
        let kind = match self.take()? {
            FALSE => Kind::Bool(false),
            TRUE => Kind::Bool(true),
            WHOLE => Kind::Number(self.take::<i64>()? as f64, NumberKind::Integer),
            FLOAT => match self.take::<f64>()? {
                number if number.is_finite() => Kind::Number(number + 0.0, NumberKind::Float),
                _ => return self.damaged("a number is not finite"),
            },
            TEXT => Kind::String(self.string()?),
            tag @ (LIST | MAP) => {
                self.sink.within(limits::NESTING, depth + 1, Span::default()).then_some(())?;
                let mut entries = Vec::new();
                for _ in 0..self.take::<u32>()? {
                    let key = if tag == MAP { Some(self.string()?) } else { None };
                    entries.push(Entry { key, value: self.node(depth + 1)? });
                }
                Kind::Table(entries.into())
            }
            tag => return self.damaged(&format!("{tag} is not the tag of any value")),
        };
        self.sink
            .within(limits::INPUT, self.expanded, Span::default())
            .then_some(Data { kind, span: Span::default() })
    }

    fn damaged<T>(&mut self, cause: &str) -> Option<T> {
        let message =
            format!("the binary is damaged at byte {}: {cause}", self.length - self.rest.len());
        self.sink.error(
            Code::BadBinary,
            Span::default(),
            message,
            "build it again with `fsm build`",
        );
        None
    }
}
