//! A component for each active state and tag.

mod demand;
mod spelling;
mod table;

use std::any::{TypeId, type_name};
use std::fmt;
use std::marker::PhantomData;

use bevy_ecs::prelude::*;
use fsm_core::__private::TypeVisitor;
use fsm_core::{StateType, TagType};

pub(crate) use demand::{Demand, follow_demand, follow_demand_each_update};
pub(crate) use spelling::{Spelling, report_misspelt};
pub(crate) use table::Markers;

/// On an entity while its generated or live machine has the state `S` active:
/// `Query<&mut Transform, With<InState<guard::states::Chase>>>`.
///
/// A parent has its marker as well as its child, and a paused state has none. Only the plugin
/// inserts these. For a loaded machine, see [`FsmPlugin::with_marker`](crate::FsmPlugin::with_marker).
// A sparse set spares each change of state a copy of the entity's other components.
#[derive(Component)]
#[component(storage = "SparseSet")]
pub struct InState<S: StateType>(PhantomData<S>);

/// As [`InState`], while any active state has the tag `T`: `Without<HasTag<knight::tags::Invulnerable>>`.
///
/// It stays through a change between two states that both have the tag.
#[derive(Component)]
#[component(storage = "SparseSet")]
pub struct HasTag<T: TagType>(PhantomData<T>);

impl<S: StateType> fmt::Debug for InState<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "InState<{}>", type_name::<S>())
    }
}

impl<T: TagType> fmt::Debug for HasTag<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "HasTag<{}>", type_name::<T>())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Subject {
    State,
    Tag,
}

impl Subject {
    fn name(self) -> &'static str {
        match self {
            Self::State => "state",
            Self::Tag => "tag",
        }
    }
}

/// A component, and what it stands for.
#[derive(Clone)]
pub(crate) struct Marker {
    subject: Subject,
    name: String,
    /// The only machine that it is for, if the game has named one.
    machine: Option<String>,
    switch: Switch,
}

impl Marker {
    /// `name` may start with a machine's name and a colon.
    pub(crate) fn new<C: Component + Default>(subject: Subject, name: &str) -> Self {
        let (machine, name) = name.rsplit_once(':').map_or((None, name), |it| (Some(it.0), it.1));
        let switch = Switch::new::<C>(|entity, is_on| flip(entity, is_on, C::default));
        Self { subject, name: name.into(), machine: machine.map(Into::into), switch }
    }

    fn is_for(&self, machine: &str) -> bool {
        self.machine.as_ref().is_none_or(|only| only == machine)
    }
}

/// Inserts and removes one kind of marker.
#[derive(Clone, Copy)]
pub(crate) struct Switch {
    component: TypeId,
    pub(crate) flip: Flip,
}

pub(crate) type Flip = fn(&mut EntityWorldMut<'_>, bool);

impl Switch {
    fn new<C: Component>(flip: Flip) -> Self {
        Self { component: TypeId::of::<C>(), flip }
    }
}

impl PartialEq for Switch {
    fn eq(&self, other: &Self) -> bool {
        self.component == other.component
    }
}

fn flip<C: Component>(entity: &mut EntityWorldMut<'_>, is_on: bool, make: fn() -> C) {
    match (is_on, entity.contains::<C>()) {
        (true, false) => _ = entity.insert(make()),
        (false, true) => _ = entity.remove::<C>(),
        _ => {}
    }
}

/// The [`InState`] and [`HasTag`] of a generated machine.
#[derive(Default)]
pub(crate) struct Typed(pub(crate) Vec<Marker>);

impl TypeVisitor for Typed {
    fn state<S: StateType>(&mut self, name: &'static str) {
        let switch =
            Switch::new::<InState<S>>(|it, is_on| flip(it, is_on, || InState::<S>(PhantomData)));
        self.0.push(Marker { subject: Subject::State, name: name.into(), machine: None, switch });
    }

    fn tag<T: TagType>(&mut self, name: &'static str) {
        let switch =
            Switch::new::<HasTag<T>>(|it, is_on| flip(it, is_on, || HasTag::<T>(PhantomData)));
        self.0.push(Marker { subject: Subject::Tag, name: name.into(), machine: None, switch });
    }
}
