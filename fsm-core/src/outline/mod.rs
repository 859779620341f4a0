//! A definition's contents in the file's wording, for inspectors, tools and logs.

mod declarations;
mod state;
mod transition;

use core::fmt;
use core::marker::PhantomData;

use fsm_model::{Assignment, Model, StateId};
pub use fsm_model::{History, Type, Value};

use crate::catalog::{Catalog, Space, id_of};
pub use crate::handle::AnyParameter;
use crate::handle::{Keyed, Payload};
use crate::{StateMachine, VariantOf};

macro_rules! info {
    ($(#[$doc:meta])+ $name:ident { $($field:ident: $type:ty)? }) => {
        $(#[$doc])+
        pub struct $name<'a, M> {
            catalog: &'a dyn Catalog,
            $($field: $type,)?
            machine: PhantomData<fn() -> M>,
        }

        impl<'a, M> $name<'a, M> {
            pub(crate) fn new(catalog: &'a dyn Catalog $(, $field: $type)?) -> Self {
                Self { catalog, $($field,)? machine: PhantomData }
            }

            fn model(&self) -> &'a Model {
                self.catalog.model()
            }
        }

        impl<M> Copy for $name<'_, M> {}

        impl<M> Clone for $name<'_, M> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<M: StateMachine> fmt::Debug for $name<'_, M> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({self})", stringify!($name))
            }
        }
    };
}

macro_rules! display_as_name {
    ($($name:ident),+) => {$(
        impl<M: StateMachine> fmt::Display for $name<'_, M> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }
    )+};
}

info! {
    /// Lists a definition: see [`StateMachine::outline`]. Looking up by name is a linear search.
    Outline {}
}
info! {
    /// One state of a definition.
    StateInfo { id: StateId }
}
info! {
    /// One parameter of a definition.
    ParameterInfo { index: usize }
}
info! {
    /// One setting of a definition.
    SettingInfo { index: usize }
}
info! {
    /// One variant of a definition.
    VariantInfo { index: usize }
}
info! {
    /// One message of a definition.
    MessageInfo { index: usize }
}
info! {
    /// One action of a definition.
    ActionInfo { index: usize }
}
info! {
    /// One transition, option or reaction of a definition.
    /// `Display` gives `Patrol -> Chase (transition: wasHit is set)`.
    TransitionInfo { index: usize }
}
display_as_name!(
    Outline,
    StateInfo,
    ParameterInfo,
    SettingInfo,
    VariantInfo,
    MessageInfo,
    ActionInfo
);

fn spelt<'a>(
    model: &'a Model,
    all: &'a [Assignment],
) -> impl ExactSizeIterator<Item = impl fmt::Display> {
    all.iter().map(|&assignment| model.spell_assignment(assignment))
}

#[doc(hidden)]
pub fn outline_of<M: StateMachine>(rules: &M::Rules) -> Outline<'_, M::Base> {
    Outline::new(rules)
}

impl<'a, M: StateMachine> Outline<'a, M> {
    /// The machine's name.
    pub fn name(self) -> &'a str {
        self.model().name()
    }

    #[doc(hidden)]
    pub fn __model(self) -> &'a Model {
        self.model()
    }

    /// Whether anything in it draws, so that agents have a generator.
    pub fn has_chance(self) -> bool {
        self.model().layout.generator.is_some()
    }

    /// The machine's own reactions.
    pub fn reactions(self) -> impl ExactSizeIterator<Item = TransitionInfo<'a, M>> {
        TransitionInfo::all(self.catalog, self.model().states[0].reactions)
    }

    /// The most frames that the stack holds.
    pub fn stack_depth(self) -> usize {
        self.model().layout.frames
    }

    /// Every state, in file order.
    pub fn states(self) -> impl ExactSizeIterator<Item = StateInfo<'a, M>> {
        self.model().state_ids().map(move |id| StateInfo::new(self.catalog, id))
    }

    /// Every parameter, in file order.
    pub fn parameters(self) -> impl ExactSizeIterator<Item = ParameterInfo<'a, M>> {
        (0..self.model().parameters.len()).map(move |index| ParameterInfo::new(self.catalog, index))
    }

    /// Every setting, in file order.
    pub fn settings(self) -> impl ExactSizeIterator<Item = SettingInfo<'a, M>> {
        (0..self.model().settings.len()).map(move |index| SettingInfo::new(self.catalog, index))
    }

    /// Every variant, in file order.
    pub fn variants(self) -> impl ExactSizeIterator<Item = VariantInfo<'a, M>> {
        (0..self.model().variants.len()).map(move |index| VariantInfo::new(self.catalog, index))
    }

    /// Describes a variant, unless a reload has removed it.
    pub fn variant(self, variant: VariantOf<M>) -> Option<VariantInfo<'a, M>> {
        let index = self.catalog.position(Space::Variant, variant.key())?;
        Some(VariantInfo::new(self.catalog, index))
    }

    /// Every message, in file order.
    pub fn messages(self) -> impl ExactSizeIterator<Item = MessageInfo<'a, M>> {
        (0..self.model().messages.len()).map(move |index| MessageInfo::new(self.catalog, index))
    }

    /// Every action.
    pub fn actions(self) -> impl ExactSizeIterator<Item = ActionInfo<'a, M>> {
        (0..self.model().actions.len()).map(move |index| ActionInfo::new(self.catalog, index))
    }

    /// Every transition: the machine's `anyState`, then each state's lists. Each option of a
    /// `choose` is one.
    pub fn transitions(self) -> impl ExactSizeIterator<Item = TransitionInfo<'a, M>> {
        TransitionInfo::all(self.catalog, self.model().transitions())
    }

    /// Describes a state, unless a reload has removed it.
    pub fn state(self, state: M::State) -> Option<StateInfo<'a, M>> {
        id_of(self.catalog, state).map(|id| StateInfo::new(self.catalog, id))
    }

    /// Describes a message, unless a reload has removed it.
    pub fn message(self, message: &M::Message) -> Option<MessageInfo<'a, M>> {
        let index = self.catalog.position(Space::Message, message.key())?;
        Some(MessageInfo::new(self.catalog, index))
    }

    /// Describes an action, unless a reload has removed it.
    pub fn action(self, action: M::Action) -> Option<ActionInfo<'a, M>> {
        let index = self.catalog.position(Space::Action, action.key())?;
        Some(ActionInfo::new(self.catalog, index))
    }
}
