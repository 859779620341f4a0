//! Reads a file and its parts, each once however often it is included.

use std::collections::HashMap;
use std::io;
use std::rc::Rc;
use std::sync::Arc;

use super::{join, path};
use crate::data::{File, Quoted};
use crate::diagnostic::Sink;
use crate::document::{self, Document, Include};
use crate::{Code, FileId, Source, Span, forms, limits, resolve};

/// Gives the contents of a part, from a path that starts as its machine's does.
pub type ReadPart<'a> = &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>;

/// A machine with its parts in place.
pub(crate) struct Loaded {
    pub(crate) source: Source,
    /// None if it cannot be read.
    pub(crate) machine: Option<Rc<Unit>>,
    /// The text of each part.
    pub(crate) sources: Vec<Arc<Source>>,
    /// Whether a part is at fault, so that the machine's own errors may only follow from that.
    pub(crate) has_bad_part: bool,
}

/// One file.
#[derive(Debug)]
pub(crate) struct Unit {
    /// Its path from the machine's folder.
    pub(crate) key: String,
    #[cfg_attr(not(any(feature = "binary", feature = "json")), expect(dead_code))]
    pub(crate) file: Rc<File>,
    /// With its parts in place.
    pub(crate) document: Document,
    /// By the text of an `include`.
    #[cfg_attr(not(any(feature = "binary", feature = "json")), expect(dead_code))]
    pub(crate) parts: HashMap<String, Rc<Self>>,
    size: Size,
}

/// What a file amounts to with its parts written out.
#[derive(Clone, Copy, Debug, Default)]
struct Size {
    bytes: usize,
    states: usize,
    rules: usize,
    nesting: usize,
    includes: usize,
}

/// Where a machine is written.
#[derive(Clone)]
struct Origin {
    /// The file, as it is read and shown.
    path: String,
    /// The machine's name in that file's `parts`, if it is one of those.
    entry: Option<String>,
    key: String,
    /// All that the file holds.
    whole: Option<Rc<File>>,
}

struct Loader<'a, 'r> {
    read: Option<ReadPart<'r>>,
    sink: &'a mut Sink,
    sources: Vec<Arc<Source>>,
    bytes_read: usize,
    /// None for one that is at fault.
    known: HashMap<(String, Option<String>), Option<Rc<Unit>>>,
    /// The machines that are being read, outermost first.
    open: Vec<Origin>,
    has_bad_part: bool,
}

pub(crate) fn load(
    path: &str,
    bytes: &[u8],
    read: Option<ReadPart<'_>>,
    sink: &mut Sink,
) -> Loaded {
    let (source, file) = forms::parse(FileId::default(), path, bytes, sink);
    let (sources, known, open) = Default::default();
    let mut loader =
        Loader { read, sink, sources, bytes_read: bytes.len(), known, open, has_bad_part: false };
    let machine = file.map(Rc::new).and_then(|file| {
        let whole = Some(file.clone());
        loader.unit(
            Origin { path: path.into(), entry: None, key: String::new(), whole },
            file,
            source.stem(),
        )
    });
    Loaded { source, machine, sources: loader.sources, has_bad_part: loader.has_bad_part }
}

impl Origin {
    fn is(&self, other: &Self) -> bool {
        (&self.path, &self.entry) == (&other.path, &other.entry)
    }

    fn shown(&self) -> &str {
        self.entry.as_deref().unwrap_or(&self.path)
    }
}

impl Loader<'_, '_> {
    fn unit(&mut self, origin: Origin, file: Rc<File>, name: &str) -> Option<Rc<Unit>> {
        let mut document = document::read(&file, name, self.sink)?;
        let (mut size, mut includes) =
            (Size { rules: document.rules, ..Size::default() }, Vec::new());
        document.root.walk(0, &mut |state, depth| {
            (size.states, size.nesting) =
                (size.states + usize::from(depth > 0), size.nesting.max(depth));
            includes.extend(state.include.as_ref().map(|include| (include.clone(), depth)));
        });
        if !includes.is_empty() || !self.open.is_empty() {
            size.bytes = file.machine.weight();
        }

        let (key, mut parts) = (origin.key.clone(), HashMap::new());
        self.open.push(origin);
        for (Include { path, span, .. }, depth) in includes {
            let part =
                self.part(&path, span).filter(|part| self.fits(&mut size, part.size, depth, span));
            self.has_bad_part |= part.is_none();
            parts.extend(part.map(|part| (path.text().to_owned(), part)));
        }
        self.open.pop();
        if self.sink.is_closed() {
            return None;
        }
        let errors_before = self.sink.errors();
        join::fill(&mut document, &parts, self.sink);
        self.has_bad_part |= self.sink.errors() > errors_before;
        Some(Rc::new(Unit { key, file, document, parts, size }))
    }

    /// Adds a part that fills a state at `depth`.
    fn fits(&mut self, size: &mut Size, part: Size, depth: usize, span: Span) -> bool {
        *size = Size {
            bytes: size.bytes + part.bytes,
            states: size.states + part.states,
            rules: size.rules + part.rules,
            nesting: size.nesting.max(depth + part.nesting),
            includes: size.includes.max(1 + part.includes),
        };
        let counts = [
            (limits::INCLUDE_NESTING, size.includes),
            (limits::STATES, size.states),
            (limits::STATE_NESTING, size.nesting),
            (limits::TRANSITIONS, size.rules),
            (limits::INPUT, size.bytes),
        ];
        counts.into_iter().all(|(limit, count)| self.sink.within(limit, count, span))
    }

    /// What an `include` of the innermost open machine names.
    fn part(&mut self, written: &Quoted, include: Span) -> Option<Rc<Unit>> {
        let origin = self.locate(written).filter(|_| !self.sink.is_closed())?;
        if let Some(start) = self.open.iter().position(|open| open.is(&origin)) {
            let cycle: Vec<_> =
                self.open[start..].iter().chain([&origin]).map(Origin::shown).collect();
            let message = format!("a file cannot include itself: {}", cycle.join(" -> "));
            let help = "move what these share into a part that includes none of them";
            self.sink.error(Code::BadInclude, written.span(), message, help);
            return None;
        }
        let identity = (origin.path.clone(), origin.entry.clone());
        if let Some(known) = self.known.get(&identity) {
            return known.clone();
        }
        self.sink.within(limits::INCLUDE_NESTING, self.open.len(), written.span()).then_some(())?;
        let errors_before = self.sink.errors();
        let unit = self.read_part(origin, written, include);
        self.has_bad_part |= self.sink.errors() > errors_before;
        self.known.insert(identity, unit.clone());
        unit
    }

    fn locate(&mut self, written: &Quoted) -> Option<Origin> {
        let (host, text) = (self.open.last()?, written.text());
        if host.whole.as_ref().is_some_and(|whole| whole.parts.contains_key(text)) {
            let carrier = self.open.iter().rfind(|open| open.entry.is_none())?;
            let key = path::beside(&carrier.key, text);
            return Some(Origin { entry: Some(text.into()), key, ..host.clone() });
        }
        if let Some((message, help)) = path::problem(text) {
            self.sink.error(Code::BadInclude, written.span(), message, help);
            return None;
        }
        let (path, key) = (path::beside(&host.path, text), path::beside(&host.key, text));
        Some(Origin { path, entry: None, key, whole: None })
    }

    /// Checks it as a machine by itself too, so that it cannot lean on its host's names.
    fn read_part(
        &mut self,
        mut origin: Origin,
        written: &Quoted,
        include: Span,
    ) -> Option<Rc<Unit>> {
        let carried = origin.whole.as_ref().map(|whole| whole.parts[written.text()].clone());
        let bytes = if carried.is_none() {
            self.contents(&origin.path, written.span())?
        } else {
            Vec::new()
        };
        self.sink.includes.push(include);
        let file = carried.or_else(|| {
            let id = FileId(self.sources.len() as u32 + 1);
            let (source, file) = forms::parse(id, &origin.path, &bytes, self.sink);
            self.sources.push(source.into());
            origin.whole = file.map(Rc::new);
            origin.whole.clone()
        });
        let had_bad_part = std::mem::take(&mut self.has_bad_part);
        let unit = file.and_then(|file| self.unit(origin, file, "part"));
        if let Some(unit) = unit.as_ref().filter(|_| !self.has_bad_part) {
            join::refuse_pushes(&unit.document, self.sink);
            resolve::resolve(&unit.document, self.sink);
        }
        self.has_bad_part |= had_bad_part;
        self.sink.includes.pop();
        unit
    }

    fn contents(&mut self, path: &str, span: Span) -> Option<Vec<u8>> {
        let (message, help) = match self.read.as_mut().map(|read| read(path)) {
            Some(Ok(bytes)) => {
                self.bytes_read += bytes.len();
                return self.sink.within(limits::INPUT, self.bytes_read, span).then_some(bytes);
            }
            Some(Err(error)) => {
                (format!("cannot read {path}: {error}"), "a path starts at the folder of this file")
            }
            None => (
                "`from_bytes` has no way to read a part".into(),
                "use `Definition::load`, or `Definition::load_with` and a function from path to \
                 bytes; or make one file of it all with `fsm build`",
            ),
        };
        self.sink.error(Code::BadInclude, span, message, help);
        None
    }
}
