//! How a game names a machine's parts: by constants if it is generated, by look-up if loaded.

use fsm_core::{
    Definition, LoadedMachine, LoadedMarker, MessageHandle, Standalone, StateHandle, StateMachine,
};

use crate::game::{Game, Leaf};

pub type StateOf<B> = <<B as Binding>::Machine as StateMachine>::State;
pub type LeafOf<B> = <<B as Binding>::Game as Game>::State;
pub type HandlesOf<B> = <<B as Binding>::Game as Game>::Handles<
    <<B as Binding>::Machine as StateMachine>::Marker,
    <B as Binding>::Message,
>;

pub trait Binding: 'static {
    type Game: Game;
    type Machine: Standalone<Base = Self::Machine, Value = ()> + Clone;
    type Message: Copy + Into<<Self::Machine as StateMachine>::Message>;

    fn spawn(&self) -> Self::Machine;

    fn handles(&self) -> HandlesOf<Self>;

    /// None for a state with children.
    fn leaf(&self, state: StateOf<Self>) -> Option<LeafOf<Self>>;
}

pub struct Loaded<G: Game> {
    pub definition: Definition,
    handles: G::Handles<LoadedMarker, MessageHandle>,
    /// By the index of a state's handle.
    leaves: Vec<Option<G::State>>,
}

impl<G: Game> Loaded<G> {
    pub fn new(text: &str) -> Self {
        let definition = Definition::from_bytes("agent.fsm", text).expect("the macro accepted it");
        let named = |name| G::State::ALL.iter().copied().find(|leaf| format!("{leaf:?}") == name);
        let leaves = definition.states().map(|state| named(state.name())).collect();
        let handles = G::look_up(&definition).expect("the file has the game's names");
        Self { definition, handles, leaves }
    }
}

impl<G: Game> Binding for Loaded<G> {
    type Game = G;
    type Machine = LoadedMachine;
    type Message = MessageHandle;

    fn spawn(&self) -> LoadedMachine {
        self.definition.spawn()
    }

    #[inline]
    fn handles(&self) -> HandlesOf<Self> {
        self.handles
    }

    #[inline]
    fn leaf(&self, state: StateHandle) -> Option<G::State> {
        self.leaves[state.index()]
    }
}
