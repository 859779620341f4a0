//! Where each part of a model was written, and which warnings it allows.

use std::rc::Rc;

use fsm_model::StateId;

use crate::data::Quoted;
use crate::document::{Document, State};
use crate::{Code, FileId, Span};

#[derive(Clone, Copy)]
pub(super) struct Place {
    /// It stands in for the real one, which each inclusion of a part would share: see
    /// [`Places::site`].
    pub(super) span: Span,
    /// A bit for each code, from its own `allow` and those of everything around it.
    allowed: u64,
}

impl Place {
    pub(super) fn allows(self, code: Code) -> bool {
        self.allowed & (1 << code as u32) != 0
    }
}

/// Where something is written.
pub(super) struct Site {
    pub(super) span: Span,
    pub(super) inclusion: Inclusion,
}

#[derive(Clone, Default)]
pub(super) struct Inclusion {
    /// The `include`s that lead to a place, outermost first.
    pub(super) includes: Rc<[Span]>,
    /// The state that the last of them fills.
    pub(super) state: StateId,
}

/// Indexed like the model's tables.
#[derive(Default)]
pub(super) struct Places {
    pub(super) states: Vec<Place>,
    pub(super) transitions: Vec<Place>,
    /// Until every state is listed, when they join `transitions`.
    reactions: Vec<Place>,
    pub(super) parameters: Vec<Place>,
    pub(super) settings: Vec<Place>,
    /// By setting: the `include` of a part that has one of that name, and is not given it.
    pub(super) namesakes: Vec<Option<Place>>,
    pub(super) messages: Vec<Place>,
    sites: Vec<Site>,
}

/// Where a model's states and rules are written, indexed like its tables.
#[cfg(feature = "editor")]
#[derive(Debug)]
pub struct Spans {
    /// Each state's name.
    pub states: Vec<Span>,
    /// Each transition, option and reaction.
    pub rules: Vec<Span>,
}

#[cfg(feature = "editor")]
impl Spans {
    pub(crate) fn of(document: &Document) -> Self {
        let places = Places::of(document);
        let spans = |all: &[Place]| all.iter().map(|place| places.site(place.span).span).collect();
        Self { states: spans(&places.states), rules: spans(&places.transitions) }
    }
}

impl Places {
    pub(super) fn of(document: &Document) -> Self {
        let (mut places, top) = (Self::default(), Inclusion::default());
        places.add(&document.root, Place { span: Span::default(), allowed: 0 }, &top);
        places.transitions.append(&mut places.reactions);
        let root = places.states[0];
        let mut declared = |name: &Quoted, allow: &[Code], includes: &[Span]| {
            let inclusion = Inclusion { includes: includes.into(), state: StateId::MACHINE };
            places.inner(root, name.span(), allow, &inclusion)
        };
        let [parameters, settings] = [&document.parameters, &document.settings].map(|all| {
            all.iter().map(|each| declared(&each.name, &each.allow, &each.includes)).collect()
        });
        let messages = document
            .messages
            .iter()
            .map(|each| declared(&each.name, &each.allow, &each.includes))
            .collect();
        let unbound = document.unbound_settings();
        let namesakes = document
            .settings
            .iter()
            .map(|setting| Some(places.inner(root, *unbound.get(setting.name.text())?, &[], &top)));
        let namesakes = namesakes.collect();
        Self { parameters, settings, namesakes, messages, ..places }
    }

    /// What the span of a [`Place`] stands for.
    pub(super) fn site(&self, span: Span) -> &Site {
        &self.sites[span.start()]
    }

    fn inner(&mut self, outer: Place, span: Span, allow: &[Code], inclusion: &Inclusion) -> Place {
        let index = self.sites.len();
        self.sites.push(Site { span, inclusion: inclusion.clone() });
        let allowed = allow.iter().fold(outer.allowed, |bits, &code| bits | 1 << code as u32);
        Place { span: Span::new(FileId::default(), index, index), allowed }
    }

    fn add(&mut self, state: &State, outer: Place, outside: &Inclusion) {
        let place = self.inner(outer, state.name.span(), &state.allow, outside);
        let inside = &match &state.include {
            Some(include) => Inclusion {
                includes: outside.includes.iter().copied().chain([include.span]).collect(),
                state: StateId(self.states.len() as u16),
            },
            None => outside.clone(),
        };
        self.states.push(place);
        for (list, includes) in [(&state.any_state, inside), (&state.transitions, outside)] {
            for transition in list {
                let whole = self.inner(place, transition.span, &transition.allow, includes);
                for way in transition.ways() {
                    let place = self.inner(whole, way.span, &way.allow, includes);
                    self.transitions.push(place);
                }
            }
        }
        for reaction in &state.reactions {
            let place = self.inner(place, reaction.span, &reaction.allow, inside);
            self.reactions.push(place);
        }
        for child in &state.children {
            self.add(child, place, inside);
        }
    }
}
