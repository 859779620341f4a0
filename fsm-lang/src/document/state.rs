//! States and their children.

use std::collections::HashMap;

use super::amount::Amount;
use super::assignments::Assignment;
use super::include::{Include, Part};
use super::reader::{Given, Reader};
use super::transition::Transition;
use crate::data::{Data, Quoted};
use crate::keys::StateKeys;
use crate::suggest::guess;
use crate::{Code, Diagnostic, NameKind, limits};

#[derive(Clone, Debug)]
#[expect(
    clippy::struct_field_names,
    clippy::struct_excessive_bools,
    reason = "they mirror the keys"
)]
pub(crate) struct State {
    pub(crate) name: Quoted,
    pub(crate) formerly: Vec<Quoted>,
    pub(crate) initial: Option<Quoted>,
    pub(crate) is_scoped: bool,
    pub(crate) include: Option<Include>,
    pub(crate) parallel: bool,
    pub(crate) interruptible: bool,
    pub(crate) is_final: bool,
    pub(crate) children: Vec<State>,
    pub(crate) any_state: Vec<Transition>,
    pub(crate) transitions: Vec<Transition>,
    pub(crate) reactions: Vec<Transition>,
    pub(crate) on_enter: Vec<Assignment>,
    pub(crate) on_exit: Vec<Assignment>,
    pub(crate) duration: Option<Amount>,
    pub(crate) tags: Vec<Quoted>,
    pub(crate) defer: Vec<Quoted>,
    pub(crate) allow: Vec<Code>,
}

impl State {
    pub(super) fn new(name: Quoted) -> Self {
        Self {
            name,
            formerly: Vec::new(),
            initial: None,
            is_scoped: false,
            include: None,
            parallel: false,
            interruptible: true,
            is_final: false,
            children: Vec::new(),
            any_state: Vec::new(),
            transitions: Vec::new(),
            reactions: Vec::new(),
            on_enter: Vec::new(),
            on_exit: Vec::new(),
            duration: None,
            tags: Vec::new(),
            defer: Vec::new(),
            allow: Vec::new(),
        }
    }

    /// Visits it and then its descendants, each with how far below it that is.
    pub(crate) fn walk<'a>(&'a self, depth: usize, visit: &mut dyn FnMut(&'a Self, usize)) {
        visit(self, depth);
        self.children.iter().for_each(|child| child.walk(depth + 1, visit));
    }

    pub(crate) fn part(&self) -> Option<&Part> {
        self.include.as_ref()?.part.as_deref()
    }
}

impl Reader<'_> {
    /// Reads the keys that a state shares with the machine. The machine is at `depth` 0.
    pub(super) fn fill_children(
        &mut self,
        parent: &mut State,
        [states, initial, any_state]: [Option<Given<'_>>; 3],
        depth: usize,
    ) {
        for (name, data) in states.map_or_default(|key| self.named(key, "Idle = {}")) {
            self.states += 1;
            if !self.sink.within(limits::STATES, self.states, name.span())
                || !self.sink.within(limits::STATE_NESTING, depth + 1, name.span())
                || self.sink.is_closed()
            {
                return;
            }
            parent.children.push(self.state(name, data, depth + 1));
        }
        parent.initial = initial.and_then(|key| self.string(key));
        parent.any_state = self.transitions(any_state, true);
    }

    fn state(&mut self, name: Quoted, data: &Data, depth: usize) -> State {
        let mut state = State::new(name);
        let Some(StateKeys {
            transitions,
            states,
            initial,
            any_state,
            scoped,
            include,
            with,
            parallel,
            regions,
            interruptible,
            is_final,
            duration,
            next,
            tags,
            on_enter,
            on_exit,
            reactions,
            defer,
            formerly,
            allow,
        }) = StateKeys::read(|place| self.keys(data, place))
        else {
            return state;
        };
        let (errors_before, parallel) = (self.sink.errors(), self.raised(parallel));
        let taken = [states, initial, any_state, reactions, parallel, regions];
        state.include = self.include([include, with], taken);
        let is_scoped = self.flag(scoped);
        if let Some(key) = scoped.filter(|_| include.is_some() && is_scoped == Some(false)) {
            self.misplaced(
                key,
                "cannot be false beside `include`",
                "remove it: a part is always a scope",
            );
        }
        state.is_scoped = is_scoped == Some(true) || include.is_some();
        if include.is_none() {
            self.fill_children(&mut state, [states, initial, any_state], depth);
        }
        if !state.children.is_empty() {
            state.parallel = parallel.is_some();
        } else if self.sink.errors() == errors_before {
            let any_state = any_state.filter(|_| !state.any_state.is_empty());
            for key in [initial, any_state, parallel].into_iter().flatten() {
                let problem = "makes no sense in a state without children";
                self.misplaced(key, problem, "add `states = { ... }`, or remove it");
            }
        }
        if let Some(key) = initial.filter(|_| state.parallel) {
            let help = "remove it: all children of a parallel state are entered";
            self.misplaced(key, "makes no sense in a parallel state", help);
        }
        if state.parallel || state.children.is_empty() {
            state.initial = None;
        }
        if let Some(key) = regions.filter(|_| self.sink.errors() == errors_before) {
            self.order_regions(&mut state, key);
        }
        state.transitions = self.transitions(transitions, false);
        state.transitions.extend(next.and_then(|key| self.next(key)));
        state.reactions = self.reactions(reactions);
        (state.on_enter, state.on_exit) = (self.assignments(on_enter), self.assignments(on_exit));
        // A stand-in keeps a bad `duration` from also making `next` an error.
        state.duration =
            duration.map(|key| self.amount(duration).unwrap_or(Amount::Number(0.0, key.span)));
        let tags = tags.map_or_default(|key| self.strings(key, "\"attacking\""));
        state.tags = tags.iter().map(|tag| self.declared(tag)).collect();
        state.defer = defer.map_or_default(|key| self.strings(key, "\"order\""));
        state.interruptible = self.flag(interruptible).unwrap_or(true);
        state.is_final = self.flag(is_final).unwrap_or(false);
        state.formerly = self.earlier_full_names(formerly);
        state.allow = self.allow(allow);
        state
    }

    /// Regions that the list leaves out follow the others, so adding one needs no change to it.
    fn order_regions(&mut self, state: &mut State, key: Given<'_>) {
        let listed = self.strings(key, "\"Legs\"");
        if !state.parallel && !listed.is_empty() {
            let help = "add `parallel = true`, or remove it";
            return self.misplaced(key, "makes no sense in a state that is not parallel", help);
        }
        let mut places: HashMap<_, _> =
            state.children.iter().map(|child| (child.name.text().to_owned(), usize::MAX)).collect();
        for (index, name) in listed.iter().enumerate() {
            let text = name.text();
            match places.get_mut(text) {
                Some(place @ &mut usize::MAX) => *place = index,
                Some(_) => {
                    let message = format!("the region `{text}` is listed twice");
                    self.sink.error(Code::Duplicate, name.span(), message, "remove one");
                }
                None => {
                    let message = format!("`{}` has no region `{text}`", state.name.text());
                    let (meant, help) = guess(text, state.children.iter().map(|it| it.name.text()));
                    let error = Diagnostic::new(Code::UnknownName, name.span(), message, help);
                    self.sink.push(error.slip(None, text, meant));
                }
            }
        }
        for child in &state.children {
            if let Some(name) = listed.get(places[child.name.text()]) {
                self.sink.mention(NameKind::State, name.text(), name.span(), child.name.span());
            }
        }
        state.children.sort_by_cached_key(|child| places[child.name.text()]);
    }
}
