//! A file and its parts as the compiler finds them, with the places of each symbol.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use fsm_lang::editor::{self, Declaration, Examined, Mention, Token, TokenKind};
use fsm_lang::{NameKind, Span};

use crate::{Site, is_in_word, touches};

pub(crate) type Read<'a> = &'a dyn Fn(&Path) -> io::Result<Rc<str>>;

pub(crate) struct Machine {
    pub(crate) examined: Examined,
    /// All that it asked for, starting with its own file. None for what could not be read.
    inputs: Vec<(PathBuf, Option<Rc<str>>)>,
    symbols: OnceCell<Symbols>,
}

pub(crate) struct Symbols {
    pub(crate) occurrences: Vec<Occurrence>,
    /// For each of the compiler's mentions. Symbols are numbered as they first come up.
    pub(crate) of_mentions: Vec<usize>,
}

/// One place where a symbol's name is written.
pub(crate) struct Occurrence {
    pub(crate) symbol: usize,
    pub(crate) kind: NameKind,
    /// Its file's place among the machine's inputs.
    input: usize,
    pub(crate) range: Range<usize>,
    /// The same with the other pieces of a name that has dots.
    pub(crate) whole: Range<usize>,
    pub(crate) is_declaration: bool,
    /// What declares it for the whole machine.
    pub(crate) declaration: Span,
}

impl Machine {
    pub(crate) fn examine(
        path: &Path,
        text: &Rc<str>,
        read: Read<'_>,
        wants_warnings: bool,
    ) -> Self {
        let mut inputs = vec![(path.to_owned(), Some(text.clone()))];
        let read_part = &mut |part: &str| {
            let text = read(part.as_ref());
            inputs.push((part.into(), text.as_ref().ok().cloned()));
            Ok(text?.as_bytes().into())
        };
        let examined = editor::examine(&path.to_string_lossy(), text, read_part, wants_warnings);
        Self { examined, inputs, symbols: OnceCell::new() }
    }

    pub(crate) fn is_current(&self, read: Read<'_>) -> bool {
        self.inputs.iter().all(|(path, text)| read(path).ok() == *text)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.inputs[0].0
    }

    pub(crate) fn list_input_paths(&self) -> impl Iterator<Item = &Path> {
        self.inputs.iter().map(|(path, _)| path.as_path())
    }

    /// An error can stop the compiler short of an `include`, so a refused file's strings count too.
    pub(crate) fn may_read(&self, is_match: impl Fn(&Path) -> bool) -> bool {
        let (own, text) = (self.path().to_string_lossy(), self.inputs[0].1.as_deref());
        let is_path = |written: &str| is_match(Path::new(&editor::beside(&own, written)));
        !self.examined.is_accepted
            && editor::tokens(text.unwrap_or_default())
                .iter()
                .filter_map(Token::string)
                .any(is_path)
    }

    fn input_of(&self, span: Span) -> usize {
        let path = self.examined.report.source_of(span).path();
        self.inputs.iter().position(|(input, _)| input.as_os_str() == path).unwrap_or(0)
    }

    pub(crate) fn site(&self, span: Span) -> Site {
        Site { path: self.inputs[self.input_of(span)].0.clone(), range: span.range() }
    }

    pub(crate) fn site_of(&self, occurrence: &Occurrence) -> Site {
        Site { path: self.inputs[occurrence.input].0.clone(), range: occurrence.range.clone() }
    }

    /// Those in its own file.
    pub(crate) fn own_occurrences(&self) -> impl Iterator<Item = &Occurrence> {
        self.symbols().occurrences.iter().filter(|each| each.input == 0)
    }

    pub(crate) fn occurrence_at(&self, offset: usize) -> Option<&Occurrence> {
        self.own_occurrences().find(|each| touches(&each.range, offset))
    }

    pub(crate) fn occurrences_of(&self, symbol: usize) -> impl Iterator<Item = &Occurrence> {
        self.symbols().occurrences.iter().filter(move |each| each.symbol == symbol)
    }

    pub(crate) fn declared(&self, kind: NameKind) -> impl Iterator<Item = &Declaration> {
        self.examined.index.declarations.iter().filter(move |each| each.kind == kind)
    }

    pub(crate) fn declaration_of(&self, occurrence: &Occurrence) -> Option<&Declaration> {
        self.declared(occurrence.kind).find(|each| each.span == occurrence.declaration)
    }

    /// The declarations of these symbols. A part that is included twice declares its states twice.
    pub(crate) fn list_declarations(&self, symbols: &HashSet<usize>) -> Vec<&Declaration> {
        let index = &self.examined.index;
        let mentions = index.mentions.iter().zip(&self.symbols().of_mentions);
        let spans: HashSet<_> = mentions
            .filter(|(_, symbol)| symbols.contains(symbol))
            .map(|(mention, _)| (mention.kind, mention.declaration))
            .collect();
        index.declarations.iter().filter(|it| spans.contains(&(it.kind, it.span))).collect()
    }

    pub(crate) fn symbols(&self) -> &Symbols {
        self.symbols.get_or_init(|| self.find_symbols())
    }

    fn find_symbols(&self) -> Symbols {
        let mentions = &self.examined.index.mentions;
        let of_mentions = group(mentions);
        let (mut occurrences, mut places) = (Vec::<Occurrence>::new(), HashMap::new());
        for (mention, &symbol) in mentions.iter().zip(&of_mentions) {
            let &Mention { kind, span, declaration, .. } = mention;
            let input = self.input_of(span);
            let text = self.inputs[input].1.as_deref().unwrap_or_default();
            let after: usize =
                mention.written.rsplit('.').take(mention.pieces_after).map(|it| it.len() + 1).sum();
            let length = mention.written.rsplit('.').nth(mention.pieces_after).map_or(0, str::len);
            let holders = strings_within(text, span.range()).into_iter();
            for whole in holders.flat_map(|bytes| places_of(&mention.written, text, bytes)) {
                let (range, is_declaration) =
                    (whole.end - after - length..whole.end - after, span == declaration);
                let place =
                    *places.entry((input, range.start, symbol)).or_insert(occurrences.len());
                match occurrences.get_mut(place) {
                    Some(known) => {
                        known.is_declaration |= is_declaration;
                        known.declaration = declaration;
                    }
                    None => occurrences.push(Occurrence {
                        symbol,
                        kind,
                        input,
                        range,
                        whole,
                        is_declaration,
                        declaration,
                    }),
                }
            }
        }
        Symbols { occurrences, of_mentions }
    }
}

/// Mentions are of one symbol if they are one piece of text, or share a declaration.
fn group(mentions: &[Mention]) -> Vec<usize> {
    fn leader(leaders: &mut [usize], mut node: usize) -> usize {
        while leaders[node] != node {
            leaders[node] = leaders[leaders[node]];
            node = leaders[node];
        }
        node
    }
    let (mut leaders, mut nodes) = ((0..mentions.len()).collect::<Vec<_>>(), HashMap::new());
    for (node, mention) in mentions.iter().enumerate() {
        let piece = mention.written.rsplit('.').nth(mention.pieces_after);
        for place in [(mention.span, mention.pieces_after), (mention.declaration, 0)] {
            let known = *nodes.entry((mention.kind, place, piece)).or_insert(node);
            let (one, other) = (leader(&mut leaders, node), leader(&mut leaders, known));
            leaders[one.max(other)] = one.min(other);
        }
    }
    (0..mentions.len()).map(|node| leader(&mut leaders, node)).collect()
}

/// These bytes; or if `..` joins them, their strings, apart from the comments and constants between.
pub(crate) fn strings_within(text: &str, bytes: Range<usize>) -> Vec<Range<usize>> {
    let Some(joined) = text.get(bytes.clone()).filter(|it| it.contains("..")) else {
        return vec![bytes];
    };
    let (mut strings, mut brackets) = (Vec::new(), 0);
    for Token { kind, range, .. } in editor::tokens(joined) {
        match &joined[range.clone()] {
            "[" => brackets += 1,
            "]" => brackets -= 1,
            _ if kind == TokenKind::String && brackets == 0 => {
                strings.push(bytes.start + range.start..bytes.start + range.end);
            }
            _ => {}
        }
    }
    strings
}

/// Where `word` stands by itself within these bytes. A name that escapes spell has no such place.
pub(crate) fn places_of(
    word: &str,
    text: &str,
    bytes: Range<usize>,
) -> impl Iterator<Item = Range<usize>> {
    let within = text.get(bytes.clone()).filter(|_| !word.is_empty()).unwrap_or_default();
    let is_joined = |character| is_in_word(character) || character == '.';
    let found = within.match_indices(word).map(|(at, _)| at..at + word.len());
    found
        .filter(move |at| {
            !within[..at.start].ends_with(is_joined) && !within[at.end..].starts_with(is_in_word)
        })
        .filter(|at| !at.is_empty())
        .map(move |at| bytes.start + at.start..bytes.start + at.end)
}
