//! The plugin, and what a game can ask of it.

use std::any::{TypeId, type_name};
use std::fmt;
use std::marker::PhantomData;

use bevy_app::{App, FixedUpdate, Plugin};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use fsm_core::Scalar;

use crate::binding::{Binding, Bound};
use crate::markers::{
    Demand, Marker, Markers, Spelling, Subject, Typed, follow_demand_each_update, report_misspelt,
};
use crate::relay::{Relay, deliver};
use crate::update::update;
use crate::{Bindable, Bindings, FsmMachine};

/// The systems that update machines, and then bring markers and observers up to date.
///
/// Set parameters, and the components that are bound to them, before it. Act on states after it.
#[derive(SystemSet, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FsmSystems;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct FsmSystemsOf(TypeId);

impl FsmSystems {
    /// The part for one type of machine, to order it against another or to give it a run condition.
    pub fn of<M: FsmMachine>() -> impl SystemSet + Copy {
        FsmSystemsOf(TypeId::of::<M>())
    }
}

/// Runs every [`Fsm<M>`](crate::Fsm). Add one for each type of machine; all loaded machines are one
/// type.
pub struct FsmPlugin<M, B = ()> {
    schedule: InternedScheduleLabel,
    /// The game's own components.
    markers: Vec<Marker>,
    /// Each registers a typed marker, which puts it to use.
    kept: Vec<fn(&mut World)>,
    prunes_markers: bool,
    bindings: B,
    machine: PhantomData<fn() -> M>,
}

impl<M: FsmMachine> FsmPlugin<M> {
    /// Updates machines from `Time` in `FixedUpdate`.
    pub fn new() -> Self {
        let (markers, kept, prunes_markers, machine) = Default::default();
        Self {
            schedule: FixedUpdate.intern(),
            markers,
            kept,
            prunes_markers,
            bindings: (),
            machine,
        }
    }
}

impl<M: FsmMachine, B: Bindings<M>> FsmPlugin<M, B> {
    /// Updates them in another schedule, such as `Update`.
    #[must_use]
    pub fn in_schedule(self, schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern(), ..self }
    }

    /// Sets a parameter from a component of the same entity, before each update and each command
    /// that can change the state: `bind(guard::HEALTH, |health: &Health| health.0)`.
    ///
    /// For loaded machines, give the parameter's name. An entity without a `C` is left alone.
    #[must_use]
    pub fn bind<C: Component, T: Scalar>(
        self,
        parameter: impl Bindable<M, T>,
        read: impl Fn(&C) -> T + Send + Sync + 'static,
    ) -> FsmPlugin<M, impl Bindings<M>> {
        let Self { schedule, markers, kept, prunes_markers, bindings, machine } = self;
        let bindings = Binding::new(bindings, parameter, read);
        FsmPlugin { schedule, markers, kept, prunes_markers, bindings, machine }
    }

    /// Keeps a `C` on each entity while the state with this name in the file is active, as it does
    /// an [`InState`](crate::InState). Each visit gets a new `C`, so it can hold the state's own data.
    ///
    /// `"boss:Slam"` is that state of the machine `boss` alone. An unknown name is logged as an error.
    #[must_use]
    pub fn with_marker<C: Component + Default>(mut self, state: impl fmt::Display) -> Self {
        self.markers.push(Marker::new::<C>(Subject::State, &state.to_string()));
        self
    }

    /// The same for a tag, as it does a [`HasTag`](crate::HasTag).
    #[must_use]
    pub fn with_tag_marker<C: Component + Default>(mut self, tag: impl fmt::Display) -> Self {
        self.markers.push(Marker::new::<C>(Subject::Tag, &tag.to_string()));
        self
    }

    /// Maintains only the [`InState`](crate::InState) and [`HasTag`](crate::HasTag) markers that a
    /// query or an observer names, which saves an archetype move for each of the others.
    ///
    /// Pass to [`keep_marker`](Self::keep_marker) each marker that is only read with `get` or
    /// `contains`, or whose query first runs in mid-game, as in `OnEnter`.
    #[must_use]
    pub fn prune_markers(self) -> Self {
        Self { prunes_markers: true, ..self }
    }

    /// Exempts one marker from [`prune_markers`](Self::prune_markers).
    #[must_use]
    pub fn keep_marker<C: Component>(mut self) -> Self {
        self.kept.push(|world| _ = world.register_component::<C>());
        self
    }

    /// Maintains every marker, which is the default. It reverts [`prune_markers`](Self::prune_markers).
    #[must_use]
    pub fn keep_all_markers(self) -> Self {
        Self { prunes_markers: false, ..self }
    }

    fn add_markers(&self, app: &mut App) {
        let (mut typed, mut markers) = (Typed::default(), Markers::default());
        M::visit_types(&mut typed);
        let kept = if self.prunes_markers { Vec::new() } else { std::mem::take(&mut typed.0) };
        kept.into_iter().chain(self.markers.clone()).for_each(|marker| markers.add(marker));
        self.kept.iter().for_each(|register| register(app.world_mut()));
        app.insert_resource(Relay::<M>::new(markers))
            .insert_resource(Demand::<M>::new(typed.0))
            .insert_resource(Spelling::<M>::new(self.markers.clone()));
    }
}

impl<M: FsmMachine, B: Bindings<M>> Plugin for FsmPlugin<M, B> {
    fn build(&self, app: &mut App) {
        self.add_markers(app);
        let update = update::<M, B>.with_input(self.bindings.clone());
        let systems =
            (follow_demand_each_update::<M>, update, deliver::<M>, report_misspelt::<M>).chain();
        app.insert_resource(Bound::new(self.bindings.clone()))
            .add_systems(self.schedule, systems.in_set(FsmSystems::of::<M>()))
            .configure_sets(self.schedule, FsmSystems::of::<M>().in_set(FsmSystems));
        crate::reflect::register::<M>(app);
        #[cfg(feature = "inspect")]
        crate::inspector::register::<M>(app, self.schedule);
        #[cfg(feature = "assets")]
        {
            crate::library::register::<M>(app);
            crate::asset::register(app);
        }
    }

    /// The same whatever the bindings, so that Bevy refuses a second plugin for `M`.
    fn name(&self) -> &str {
        type_name::<FsmPlugin<M>>()
    }

    /// `AssetPlugin` may have been added after this one.
    #[cfg(feature = "assets")]
    fn finish(&self, app: &mut App) {
        crate::asset::register(app);
    }
}

impl<M: FsmMachine> Default for FsmPlugin<M> {
    fn default() -> Self {
        Self::new()
    }
}

impl<M, B> fmt::Debug for FsmPlugin<M, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FsmPlugin").field("schedule", &self.schedule).finish_non_exhaustive()
    }
}
