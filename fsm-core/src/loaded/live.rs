//! Generated types on reloaded rules.

use core::fmt;
use core::marker::PhantomData;
use std::collections::{BTreeSet, HashSet};
use std::format;
use std::string::String;

use fsm_model::{Model, Setting, StateId, Text, all_names};

use super::files::Files;
use super::numbering::Family;
use super::{Definition, Diagnostics, LoadError};
use crate::access::format_machine;
use crate::agent::{are_equal, initialised};
use crate::catalog::Catalog;
use crate::generated::{Compiled, TypeVisitor};
use crate::machine::Parts;
use crate::standalone::Spawn;
use crate::store::Heap;
use crate::{Generated, StateMachine};

/// The generated machine `M`, with its `State`, handles and behaviors, running on rules that can
/// be reloaded from the file: see [`Reloader`](crate::Reloader).
///
/// Any edit to transitions, waits, settings, defaults and the order of things applies, and so does a rename
/// with `formerly`. One that the Rust types cannot follow (other names, nesting, stack depth) is
/// refused.
pub struct Live<M: Generated> {
    store: Heap<M::Value>,
    definition: Definition,
    machine: PhantomData<fn() -> M>,
}

impl<M: Generated> Parts<M::Message, M::Value> for Live<M> {
    type Store = Heap<M::Value>;
    type Rules = Definition;

    #[inline(always)]
    fn parts(&self) -> (&Self::Store, &Definition) {
        (&self.store, &self.definition)
    }

    #[inline(always)]
    fn parts_mut(&mut self) -> (&mut Self::Store, &Definition) {
        (&mut self.store, &self.definition)
    }
}

impl<M: Generated> Spawn for Live<M> {
    const IS_LIVE: bool = true;

    fn compiled_rules() -> Option<Definition> {
        Some(Self::default().definition)
    }

    fn visit_types(visitor: &mut impl TypeVisitor) {
        M::visit_types(visitor);
    }

    fn with_rules(definition: &Definition) -> Self {
        Self {
            store: initialised(Heap::blank(&definition.model().layout), definition),
            definition: definition.clone(),
            machine: PhantomData,
        }
    }

    fn adopt(edited: &Definition) -> Option<Result<Definition, LoadError>> {
        let (compiled, model) = (<M::Rules as Compiled>::MODEL, edited.model());
        Some(match difference(compiled, model) {
            Some(difference) => Err(LoadError::NeedsRebuild(difference)),
            None => Ok(Definition::new(
                model.clone(),
                edited.warnings().clone(),
                Family::of_compiled(compiled),
                edited.0.files.clone(),
            )),
        })
    }
}

impl<M: Generated> StateMachine for Live<M> {
    type State = M::State;
    type Action = M::Action;
    type Message = M::Message;
    type Value = M::Value;
    type Marker = M::Marker;
    type Base = M::Base;
}

/// An agent on the rules that were compiled in. Each call copies them, so make many agents with
/// [`Reloader::spawn`](crate::Reloader::spawn) or `clone`.
impl<M: Generated> Default for Live<M> {
    fn default() -> Self {
        let model = <M::Rules as Compiled>::MODEL;
        Self::with_rules(&Definition::new(
            model.clone(),
            Diagnostics::none(),
            Family::of_compiled(model),
            Files::of_compiled::<M::Rules>(),
        ))
    }
}

impl<M: Generated> Clone for Live<M> {
    fn clone(&self) -> Self {
        Self {
            store: self.store.clone(),
            definition: self.definition.clone(),
            machine: PhantomData,
        }
    }
}

impl<M: Generated<Value: PartialEq>> PartialEq for Live<M> {
    fn eq(&self, other: &Self) -> bool {
        (self.definition == other.definition || self.definition.model() == other.definition.model())
            && are_equal(&self.store, &other.store, &self.definition)
    }
}

impl<M: Generated> fmt::Debug for Live<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        format_machine(self, f)
    }
}

#[cfg(feature = "serde")]
impl<M: Generated<Value: serde::Serialize>> serde::Serialize for Live<M> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.snapshot().serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de, M: Generated<Value: serde::Deserialize<'de>>> serde::Deserialize<'de> for Live<M> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        crate::snapshot::format::deserialize_machine(deserializer)
    }
}

/// The first thing in `edited` that the types generated for `compiled` cannot follow.
fn difference(compiled: &Model, edited: &Model) -> Option<String> {
    let (before, after) = (typed_parts(compiled, compiled), typed_parts(edited, compiled));
    // An action exists only while a transition names it, and an unused variant does no harm.
    let action = edited.actions.iter().find(|action| !compiled.actions.contains(action));
    let (old_depth, new_depth) = (compiled.layout.frames, edited.layout.frames);
    // Nor does a setting that has no handle.
    let setting = compiled.settings.iter().find(|old| {
        let is_named = |new: &Setting| new.name == old.name || new.formerly.contains(&old.name);
        !edited.settings.iter().any(|new| is_named(new) && new.value_type == old.value_type)
    });
    (after.difference(&before).next().map(|part| format!("{part} is new")))
        .or_else(|| before.difference(&after).next().map(|part| format!("{part} is gone")))
        .or_else(|| {
            setting.map(|it| format!("the {} setting `{}` is gone", it.value_type, it.name))
        })
        .or_else(|| action.map(|action| format!("the action `{action}` is new")))
        .or_else(|| {
            (old_depth != new_depth)
                .then(|| format!("the stack depth has gone from {old_depth} to {new_depth}"))
        })
}

/// What the types depend on, under the names that they were `compiled` with.
fn typed_parts(model: &Model, compiled: &Model) -> BTreeSet<String> {
    let states = compiled.states[1..].iter().map(|state| &*state.name).collect();
    let parameters = compiled.parameters.iter().map(|parameter| &*parameter.name).collect();
    let name_of = |id| known_name(&states, &model.state(id).name, &model.state(id).formerly);
    let mut parts = BTreeSet::new();
    for id in model.state_ids() {
        let (state, name) = (model.state(id), name_of(id));
        let kind = if state.parallel { "parallel state" } else { "state" };
        parts.insert(match state.parent {
            StateId::MACHINE => format!("the top-level {kind} `{name}`"),
            parent => format!("the {kind} `{name}` in `{}`", name_of(parent)),
        });
    }
    parts.extend(model.parameters.iter().map(|each| {
        format!(
            "the {}{} parameter `{}`",
            if each.is_internal { "internal " } else { "" },
            each.value_type,
            known_name(&parameters, &each.name, &each.formerly)
        )
    }));
    for each in model.parameters.iter() {
        let name = known_name(&parameters, &each.name, &each.formerly);
        parts.extend(each.values.iter().map(|value| format!("the value `{value}` of `{name}`")));
    }
    parts.extend(model.variants.iter().map(|variant| format!("the variant `{}`", variant.name)));
    for message in model.messages.iter() {
        parts.insert(format!("the message `{}`", message.name));
        parts.extend(
            message.fields.iter().map(|each| {
                format!("the {} field `{}.{}`", each.value_type, message.name, each.name)
            }),
        );
    }
    parts
}

fn known_name<'a>(known: &HashSet<&str>, name: &'a str, formerly: &'a [Text]) -> &'a str {
    all_names(name, formerly).find(|name| known.contains(name)).unwrap_or(name)
}
