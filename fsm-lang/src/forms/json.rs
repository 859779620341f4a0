//! JSON, for tools. `serde_json` parses it, and a cursor follows along to find each value's place.

use std::fmt;

use serde_core::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde_core::{Deserializer, Serialize, Serializer};

use super::node::Node;
use crate::data::{self, Data, Entry, Kind, NumberKind, Quoted};
use crate::diagnostic::Sink;
use crate::{Code, Source, Span, limits};

pub(super) fn write(tree: &Node<'_>) -> Option<Vec<u8>> {
    let pretty =
        serde_json::to_vec_pretty(tree).ok().filter(|bytes| bytes.len() < limits::INPUT.most);
    let mut bytes = pretty.or_else(|| serde_json::to_vec(tree).ok())?;
    bytes.push(b'\n');
    Some(bytes)
}

impl Serialize for Node<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Bool(flag) => serializer.serialize_bool(*flag),
            Self::Number(number) => match Self::whole(*number) {
                Some(whole) => serializer.serialize_i64(whole),
                None => serializer.serialize_f64(*number),
            },
            Self::Float(number) => serializer.serialize_f64(*number),
            Self::Text(text) => serializer.serialize_str(text),
            Self::List(items) => serializer.collect_seq(items),
            Self::Map(entries) => {
                serializer.collect_map(entries.iter().map(|(key, value)| (key, value)))
            }
        }
    }
}

pub(super) fn read(source: &Source, sink: &mut Sink) -> Option<Data> {
    let text = source.text();
    if source.reject_strays(source.span(0..text.len()), sink) {
        return None;
    }
    let mut parser = serde_json::Deserializer::from_str(text);
    // The cursor enforces the language's own limit.
    parser.disable_recursion_limit();
    let mut cursor = Cursor { source, offset: 0, depth: 0, sink };
    let error = match cursor.deserialize(&mut parser).and_then(|data| parser.end().map(|()| data)) {
        Ok(data) => return Some(data),
        Err(error) => error,
    };
    let line = source.line(error.line().max(1));
    let start =
        text.floor_char_boundary((line.start + error.column().saturating_sub(1)).min(line.end));
    let end = text.ceil_char_boundary(start + 1);
    let message = error.to_string();
    let message = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let message =
        if super::after_comment(&text[start..]).is_some() { "this is a comment" } else { message };
    let help = "JSON has double quotes, `:` after each key, and no comments or trailing commas";
    sink.error(Code::Syntax, source.span(start..end), format!("invalid JSON: {message}"), help);
    None
}

/// Moves over each token after the parser has accepted it, so it never meets bad syntax.
struct Cursor<'a> {
    source: &'a Source,
    offset: usize,
    depth: usize,
    sink: &'a mut Sink,
}

impl<'a> Cursor<'a> {
    /// The text from the next token on.
    fn rest(&self) -> &'a str {
        self.source.text()[self.offset..].trim_start_matches([' ', '\t', '\n', ',', ':'])
    }

    /// Moves over the next token, whose `length` is worked out from the text that starts with it.
    fn token(&mut self, length: impl FnOnce(&str) -> usize) -> Span {
        let rest = self.rest();
        let start = self.source.text().len() - rest.len();
        self.offset = start + length(rest);
        self.source.span(start..self.offset)
    }

    fn word(&mut self, kind: impl FnOnce(&str) -> Kind) -> Data {
        let is_part = |c: char| c.is_ascii_alphanumeric() || matches!(c, '+' | '-' | '.');
        let span = self.token(|rest| rest.find(|c| !is_part(c)).unwrap_or(rest.len()));
        Data { kind: kind(self.source.slice(span)), span }
    }

    /// Read again from the text, to round exactly as a `.fsm` file does.
    fn number(&mut self) -> Data {
        self.word(|text| {
            let is_float = text.contains(['.', 'e', 'E']);
            let kind = if is_float { NumberKind::Float } else { NumberKind::Integer };
            text.parse().map_or(Kind::Invalid, |number: f64| Kind::Number(number + 0.0, kind))
        })
    }

    fn string(&mut self, decoded: &str) -> Quoted {
        let mut anchors = Vec::new();
        let span = self.token(|rest| {
            let mut outside = 1;
            anchors.push((0, outside));
            for (inside, character) in decoded.char_indices() {
                let written = match rest.as_bytes()[outside..] {
                    [b'\\', b'u', ..] => 6 * character.len_utf16(),
                    [b'\\', ..] => 2,
                    _ => character.len_utf8(),
                };
                outside += written;
                if written != character.len_utf8() {
                    anchors.push((inside + character.len_utf8(), outside));
                }
            }
            outside + 1
        });
        let start = self.source.text_range(span).start;
        let anchors =
            anchors.into_iter().map(|(inside, outside)| (inside as u32, (start + outside) as u32));
        Quoted::new(decoded, span, self.source, anchors.collect())
    }

    fn table<E: de::Error>(
        &mut self,
        mut next: impl FnMut(&mut Self) -> Result<Option<Entry>, E>,
    ) -> Result<Data, E> {
        let opening = self.token(|_| 1);
        self.depth += 1;
        if !self.sink.within(limits::NESTING, self.depth, opening) {
            return Err(E::custom("too deep"));
        }
        let entries = std::iter::from_fn(|| next(self).transpose()).collect::<Result<_, E>>()?;
        self.depth -= 1;
        Ok(Data { kind: data::table(entries, self.sink), span: opening.to(self.token(|_| 1)) })
    }
}

impl<'de> DeserializeSeed<'de> for &mut Cursor<'_> {
    type Value = Data;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Data, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Cursor<'_> {
    type Value = Data;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Data, E> {
        Ok(self.word(|_| Kind::Bool(flag)))
    }

    fn visit_i64<E>(self, _: i64) -> Result<Data, E> {
        Ok(self.number())
    }

    fn visit_u64<E>(self, _: u64) -> Result<Data, E> {
        Ok(self.number())
    }

    fn visit_f64<E>(self, _: f64) -> Result<Data, E> {
        Ok(self.number())
    }

    fn visit_unit<E>(self) -> Result<Data, E> {
        Ok(self.word(|_| Kind::Nil))
    }

    fn visit_str<E>(self, text: &str) -> Result<Data, E> {
        let quoted = self.string(text);
        Ok(Data { span: quoted.span(), kind: Kind::String(quoted) })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Data, A::Error> {
        self.table(|cursor| {
            let Some(mut value) = items.next_element_seed(&mut *cursor)? else { return Ok(None) };
            if matches!(value.kind, Kind::Nil) {
                let message = "a list cannot hold `null`";
                cursor.sink.error(Code::WrongValue, value.span, message, "remove it");
                value.kind = Kind::Invalid;
            }
            Ok(Some(Entry { key: None, value }))
        })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Data, A::Error> {
        // Any crate in a game's build can turn on `arbitrary_precision`, and numbers then come as maps.
        if !self.rest().starts_with('{') {
            return Ok(self.number());
        }
        self.table(|cursor| {
            let Some(key) = entries.next_key::<String>()? else { return Ok(None) };
            let key = Some(cursor.string(&key));
            Ok(Some(Entry { key, value: entries.next_value_seed(cursor)? }))
        })
    }
}
