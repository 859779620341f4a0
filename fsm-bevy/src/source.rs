//! The component that ties an entity's machine to an asset.

use std::fmt;
use std::marker::PhantomData;

use bevy_asset::{Handle, HandleTemplate};
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::template::{FromTemplate, Template, TemplateContext};
use bevy_ecs::world::DeferredWorld;
use bevy_reflect::Reflect;
use fsm_core::outline::VariantInfo;

use crate::attach::{Occasion, attach_later};
use crate::lifecycle::{Seat, has_plugin};
use crate::waiting::stop_waiting;
use crate::{FsmAsset, FsmMachine};

/// Runs the entity's [`Fsm<M>`](crate::Fsm) on an asset's rules, and follows it when it is reloaded.
/// It inserts the `Fsm` if there is none, and moves any that the game inserts onto those rules.
///
/// Until the asset has a version that `M` can run, the entity is not updated, and it keeps its
/// variant, parameters, triggers and commands for then.
///
/// | `M` | Until then | An edit |
/// |---|---|---|
/// | `LoadedMachine` | There is no `Fsm` | Always applies |
/// | `Live<guard::Machine>` | The `Fsm` is there, to set parameters on | Applies unless the Rust types cannot follow it |
/// | `guard::Machine` | There is no wait | Is ignored, so the same code can ship on compiled rules |
///
/// In `bsn!` it is `FsmSource<Ai> { asset: "orc.fsm", variant: "Scout" }`.
#[derive(Component, Reflect, Clone)]
#[component(immutable, on_insert = inserted::<M>, on_remove = removed::<M>)]
#[reflect(Component, Clone, type_path = false)]
pub struct FsmSource<M: FsmMachine> {
    asset: Handle<FsmAsset>,
    #[reflect(default)]
    variant: Option<String>,
    #[reflect(default)]
    seed: Option<u64>,
    #[reflect(ignore)]
    machine: PhantomData<fn() -> M>,
}

impl<M: FsmMachine> FsmSource<M> {
    /// Follows this asset.
    pub fn new(asset: Handle<FsmAsset>) -> Self {
        Self { asset, variant: None, seed: None, machine: PhantomData }
    }

    /// Gives the machine this variant, unless it has started or has one. `variant` is a generated
    /// `Variant`, or a name in the file. An unknown name is logged as an error.
    ///
    /// An `Fsm` that the game inserts later takes neither this nor the seed.
    #[must_use]
    pub fn with_variant(self, variant: impl fmt::Display) -> Self {
        Self { variant: Some(variant.to_string()), ..self }
    }

    /// Seeds the machine, unless it has started.
    #[must_use]
    pub fn seeded(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// The asset.
    pub fn asset(&self) -> &Handle<FsmAsset> {
        &self.asset
    }

    pub(crate) fn prepare(&self, machine: &mut M, entity: Entity) {
        if machine.is_started() {
            return;
        }
        if let Some(seed) = self.seed {
            machine.set_seed(seed);
        }
        let Some(name) = self.variant.as_ref().filter(|_| machine.variant().is_none()) else {
            return;
        };
        let outline = machine.outline();
        let found = outline.variants().find(|variant| variant.name() == name);
        if let Some(variant) = found {
            machine.set_variant(variant.handle());
        } else {
            let all: Vec<_> = outline.variants().map(VariantInfo::name).collect();
            log::error!("`{outline}` has no variant `{name}` for {entity}; it has {all:?}");
        }
    }
}

impl<M: FsmMachine> fmt::Debug for FsmSource<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("FsmSource").field(&self.asset).finish()
    }
}

fn inserted<M: FsmMachine>(mut world: DeferredWorld<'_>, HookContext { entity, .. }: HookContext) {
    if has_plugin::<M>(&world, entity) {
        attach_later::<M>(&mut world, entity, Occasion::SourceInserted);
    }
}

fn removed<M: FsmMachine>(mut world: DeferredWorld<'_>, HookContext { entity, .. }: HookContext) {
    if let Some(mut seat) = world.get_mut::<Seat<M>>(entity) {
        seat.rules = None;
    }
    world.commands().queue(move |world: &mut World| stop_waiting::<M>(world, entity));
}

/// The fields of an [`FsmSource`] in `bsn!`.
pub struct FsmSourceTemplate<M> {
    /// A path, or a handle.
    pub asset: HandleTemplate<FsmAsset>,
    /// Empty for none: see [`FsmSource::with_variant`].
    pub variant: String,
    /// Written `seed: {Some(7)}`: see [`FsmSource::seeded`].
    pub seed: Option<u64>,
    machine: PhantomData<fn() -> M>,
}

impl<M: FsmMachine> FromTemplate for FsmSource<M> {
    type Template = FsmSourceTemplate<M>;
}

impl<M: FsmMachine> Template for FsmSourceTemplate<M> {
    type Output = FsmSource<M>;

    fn build_template(&self, context: &mut TemplateContext<'_, '_>) -> Result<FsmSource<M>> {
        let asset = self.asset.build_template(context)?;
        if asset == Handle::default() {
            return Err("an `FsmSource` needs an `asset`".into());
        }
        let variant = Some(self.variant.clone()).filter(|name| !name.is_empty());
        Ok(FsmSource { asset, variant, seed: self.seed, machine: PhantomData })
    }

    fn clone_template(&self) -> Self {
        Self { asset: self.asset.clone_template(), variant: self.variant.clone(), ..*self }
    }
}

impl<M> Default for FsmSourceTemplate<M> {
    fn default() -> Self {
        let (asset, variant, seed, machine) = Default::default();
        Self { asset, variant, seed, machine }
    }
}

impl<M> fmt::Debug for FsmSourceTemplate<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FsmSourceTemplate").field("variant", &self.variant).finish_non_exhaustive()
    }
}
