//! Parameters that follow a component.

use std::collections::HashSet;
use std::marker::PhantomData;
use std::sync::{Arc, Mutex, PoisonError};

use bevy_ecs::prelude::*;
use bevy_ecs::query::{QueryItem, ReadOnlyQueryData};
use fsm_core::role::Settable;
use fsm_core::{Parameter, Scalar};

use crate::{Fsm, FsmMachine};

/// What [`FsmPlugin::bind`](crate::FsmPlugin::bind) takes: a parameter's handle, or for loaded
/// machines its name. Games do not implement it.
pub trait Bindable<M: FsmMachine, T>: Copy + Send + Sync + 'static {
    /// What is remembered from one entity to the next.
    #[doc(hidden)]
    type Found: Default;

    #[doc(hidden)]
    fn write(&self, machine: &mut M, value: T, found: &mut Self::Found) -> Result<(), String>;
}

impl<M, T, R> Bindable<M, T> for Parameter<M::Marker, T, R>
where
    M: FsmMachine,
    T: Scalar,
    R: Settable + 'static,
{
    type Found = ();

    #[inline(always)]
    fn write(&self, machine: &mut M, value: T, (): &mut ()) -> Result<(), String> {
        machine.set(*self, value);
        Ok(())
    }
}

#[cfg(feature = "assets")]
mod by_name {
    use fsm_core::{Definition, LoadedMachine, LoadedMarker, Parameter, Scalar, StateMachine};

    use super::{Bindable, FsmMachine};

    /// A game that loads a definition for each entity must not make the search quadratic.
    const MOST_REMEMBERED: usize = 64;

    /// None where the definition lacks the parameter.
    type Handle<T> = Option<Parameter<LoadedMarker, T>>;

    impl<V: Clone + Default, T: Scalar> Bindable<LoadedMachine<V>, T> for &'static str
    where
        LoadedMachine<V>: FsmMachine<Marker = LoadedMarker>,
    {
        type Found = Vec<(Definition, Handle<T>)>;

        #[inline(always)]
        fn write(
            &self,
            machine: &mut LoadedMachine<V>,
            value: T,
            found: &mut Self::Found,
        ) -> Result<(), String> {
            let definition = machine.definition();
            let known = found.iter().find(|known| known.0 == *definition).map(|known| known.1);
            if let Some(handle) = known.map_or_else(|| look_up(self, definition, found), Ok)? {
                machine.set(handle, value);
            }
            Ok(())
        }
    }

    #[cold]
    fn look_up<T: Scalar>(
        name: &str,
        definition: &Definition,
        found: &mut Vec<(Definition, Handle<T>)>,
    ) -> Result<Handle<T>, String> {
        let handle = definition.parameter(name);
        found.truncate(MOST_REMEMBERED - 1);
        found.push((definition.clone(), handle.as_ref().ok().copied()));
        handle.map(Some).map_err(|error| format!("`{}`: {error}", definition.name()))
    }
}

/// The bindings of an [`FsmPlugin`](crate::FsmPlugin). They are part of its type, so that one pass
/// over the entities both writes the inputs and updates the machines. Games do not implement it.
pub trait Bindings<M: FsmMachine>: Clone + Send + Sync + 'static {
    #[doc(hidden)]
    type Data: ReadOnlyQueryData;
    #[doc(hidden)]
    type Found: Default;

    #[doc(hidden)]
    fn write(&self, machine: &mut M, data: QueryItem<'_, '_, Self::Data>, found: &mut Self::Found);

    #[doc(hidden)]
    fn write_to(&self, entity: &mut EntityWorldMut<'_>);
}

impl<M: FsmMachine> Bindings<M> for () {
    type Data = ();
    type Found = ();

    #[inline(always)]
    fn write(&self, _: &mut M, (): (), (): &mut ()) {}

    fn write_to(&self, _: &mut EntityWorldMut<'_>) {}
}

/// One binding, after the `earlier` ones.
pub(crate) struct Binding<Earlier, P, F, C> {
    earlier: Earlier,
    parameter: P,
    read: Arc<F>,
    reported: Arc<Mutex<HashSet<String>>>,
    component: PhantomData<fn(&C)>,
}

impl<Earlier: Clone, P: Copy, F, C> Clone for Binding<Earlier, P, F, C> {
    fn clone(&self) -> Self {
        let (earlier, read) = (self.earlier.clone(), self.read.clone());
        Self { earlier, read, reported: self.reported.clone(), ..*self }
    }
}

impl<Earlier, P, F, C> Binding<Earlier, P, F, C> {
    pub(crate) fn new(earlier: Earlier, parameter: P, read: F) -> Self {
        let (reported, component) = Default::default();
        Self { earlier, parameter, read: Arc::new(read), reported, component }
    }

    #[cold]
    fn report(&self, error: String) {
        let mut reported = self.reported.lock().unwrap_or_else(PoisonError::into_inner);
        if !reported.contains(&error) {
            log::error!("cannot bind `{}` in {error}", std::any::type_name::<C>());
            reported.insert(error);
        }
    }
}

impl<M, Earlier, P, F, C, T> Bindings<M> for Binding<Earlier, P, F, C>
where
    M: FsmMachine,
    Earlier: Bindings<M>,
    P: Bindable<M, T>,
    F: Fn(&C) -> T + Send + Sync + 'static,
    C: Component,
    T: Scalar,
{
    type Data = (Earlier::Data, Option<&'static C>);
    type Found = (Earlier::Found, P::Found);

    #[inline(always)]
    fn write(&self, machine: &mut M, data: QueryItem<'_, '_, Self::Data>, found: &mut Self::Found) {
        self.earlier.write(machine, data.0, &mut found.0);
        if let Some(component) = data.1
            && let Err(error) = self.parameter.write(machine, (self.read)(component), &mut found.1)
        {
            self.report(error);
        }
    }

    fn write_to(&self, entity: &mut EntityWorldMut<'_>) {
        self.earlier.write_to(entity);
        if let Some(value) = entity.get::<C>().map(&*self.read)
            && let Some(mut fsm) = entity.get_mut::<Fsm<M>>()
            && let Err(error) =
                self.parameter.write(fsm.machine_mut(), value, &mut P::Found::default())
        {
            self.report(error);
        }
    }
}

type WriteTo = Arc<dyn Fn(&mut EntityWorldMut<'_>) + Send + Sync>;

/// The same bindings, for the code that knows only the type of the machine.
#[derive(Resource)]
pub(crate) struct Bound<M: FsmMachine>(WriteTo, PhantomData<fn() -> M>);

impl<M: FsmMachine> Bound<M> {
    pub(crate) fn new(bindings: impl Bindings<M>) -> Self {
        Self(Arc::new(move |entity| bindings.write_to(entity)), PhantomData)
    }

    /// For a request between two updates, which should see what the components say now.
    pub(crate) fn write_to(entity: &mut EntityWorldMut<'_>) {
        if let Some(write) = entity.get_resource::<Self>().map(|bound| bound.0.clone()) {
            write(entity);
        }
    }
}
