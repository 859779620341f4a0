//! The file's outermost table.

use std::collections::HashMap;
use std::rc::Rc;

use super::declarations::{Message, Parameter};
use super::include::Binding;
use super::promises::Promise;
use super::reader::{Given, Reader};
use super::state::State;
use super::variants::Variant;
use crate::data::{Constants, Data, File, Kind, Quoted};
use crate::diagnostic::Sink;
use crate::keys::{MachineKeys, VERSION};
use crate::{Code, Span, limits};

#[derive(Debug)]
pub(crate) struct Document {
    /// The machine's name, its `anyState` and the top-level states.
    pub(crate) root: State,
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) settings: Vec<Parameter>,
    pub(crate) variants: Vec<Variant>,
    pub(crate) retired: Vec<Quoted>,
    pub(crate) messages: Vec<Message>,
    pub(crate) promises: Rc<[Promise]>,
    pub(crate) stack_depth: Option<(usize, Span)>,
    pub(crate) defer_capacity: Option<usize>,
    pub(crate) constants: Rc<Constants>,
    /// How many transitions, options and reactions it has, without those of its parts.
    pub(crate) rules: usize,
}

impl Document {
    /// By name, each setting that a part keeps at its declared value, with that part's `include`.
    pub(crate) fn unbound_settings(&self) -> HashMap<&str, Span> {
        let mut unbound = HashMap::new();
        self.root.walk(0, &mut |state, _| {
            let Some((include, part)) = state.include.as_ref().zip(state.part()) else { return };
            for (name, _) in
                part.bindings.iter().filter(|(_, it)| matches!(it, Binding::Declared(_)))
            {
                unbound.entry(name.as_str()).or_insert(include.span);
            }
        });
        unbound
    }
}

pub(crate) fn read(file: &File, default_name: &str, sink: &mut Sink) -> Option<Document> {
    let mut reader = Reader { sink, states: 0, transitions: 0 };
    reader.check_version(&file.machine)?;
    let MachineKeys {
        name,
        version: _checked_first,
        initial,
        parameters,
        settings,
        variants,
        messages,
        states,
        any_state,
        reactions,
        stack_depth,
        defer_capacity,
        retired,
        promises,
        allow,
    } = MachineKeys::read(|place| reader.keys(&file.machine, place))?;

    let name = name.and_then(|name| reader.declared_string(name));
    let mut root = State::new(name.unwrap_or_else(|| Quoted::whole(default_name, Span::default())));
    reader.fill_children(&mut root, [states, initial, any_state], 0);
    root.reactions = reader.reactions(reactions);
    root.allow = reader.allow(allow);
    // States that are there but cannot be read have had an error of their own.
    if states.is_none_or(|key| matches!(&key.value.kind, Kind::Table(list) if list.is_empty())) {
        let span = states.map_or(file.machine.span, |states| states.value.span);
        let help = "add `states = { Idle = {} }`";
        reader.sink.error(Code::MissingKey, span, "the machine has no states", help);
    }
    let document = Document {
        root,
        parameters: parameters.map_or_default(|list| reader.parameters(list)),
        settings: settings.map_or_default(|list| reader.settings(list)),
        variants: variants.map_or_default(|list| reader.variants(list)),
        retired: reader.earlier_names(retired),
        messages: messages.map_or_default(|list| reader.messages(list)),
        promises: promises.map_or_default(|list| reader.promises(list).into()),
        stack_depth: stack_depth.and_then(|depth| reader.stack_depth(depth)),
        defer_capacity: defer_capacity.and_then(|key| reader.read_defer_capacity(key)),
        constants: file.constants.clone().into(),
        rules: reader.transitions,
    };
    (!document.root.children.is_empty() && !sink.is_closed()).then_some(document)
}

impl Reader<'_> {
    /// Comes before everything else, since a later version may have keys that this one lacks.
    fn check_version(&mut self, machine: &Data) -> Option<()> {
        let Some(value) = machine.get("version") else { return Some(()) };
        match self.counting_number(Given { name: "version", span: value.span, value }) {
            Some(version) if version > VERSION as usize => {
                let message = format!(
                    "the file has format version {version}, but this release reads up to {VERSION}"
                );
                self.sink.error(Code::Version, value.span, message, "upgrade the fsm crates");
                None
            }
            _ => Some(()),
        }
    }

    fn read_defer_capacity(&mut self, key: Given<'_>) -> Option<usize> {
        let capacity = self.counting_number(key)?;
        self.sink.within(limits::DEFER_CAPACITY, capacity, key.value.span).then_some(capacity)
    }

    fn stack_depth(&mut self, key: Given<'_>) -> Option<(usize, Span)> {
        let depth = self.counting_number(key)?;
        let span = key.value.span;
        self.sink.within(limits::STACK_DEPTH, depth, span).then_some((depth, span))
    }
}
