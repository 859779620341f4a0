//! A rule: what must be true for it to fire, and what then happens.

use crate::{
    Condition, Countdown, Effect, ExpressionId, History, Run, Slot, StateId, Table, Text, Wait,
};

/// An index in [`Model::rules`](crate::Model::rules).
pub type RuleId = usize;

/// A transition, a reaction, or one option of a `choose`.
///
/// Each option stands in its transition's list, with that transition's gates and its own. So the
/// first that is enabled shows that the transition is, and only then does the engine draw.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    /// The state whose list holds it.
    pub owner: StateId,
    /// Whether that list is `anyState`.
    pub any_state: bool,
    /// Whether that list is `reactions`.
    pub is_reaction: bool,
    /// How it is drawn, if it is an option.
    pub chance: Option<Chance>,
    /// The indices of its messages; empty if it is checked on each update.
    pub on: Table<u16>,
    /// It is enabled when it passes all of these.
    pub gates: Table<Gate>,
    /// What happens once it is chosen, before any exit.
    pub before: Table<Step>,
    /// What happens between the exits and the enters.
    pub between: Table<Step>,
    /// What it does to the active states.
    pub effect: Effect,
    /// None for `Pop` and `Stay`.
    pub target: StateId,
    /// The state that a `to` in `transitions` exits, with its descendants. None for the others,
    /// where that depends on what is active.
    pub exited: StateId,
    /// Its `history`.
    pub history: Option<History>,
    /// Its `force`.
    pub force: bool,
    /// Its conditions and waits in the file's wording; empty if it has none.
    pub wording: Text,
}

/// What an option brings to a draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chance {
    /// Every option of its transition.
    pub options: Run,
    /// Its `weight`.
    pub weight: ExpressionId,
    /// Its `maxRepeats`.
    pub repeats: Option<Repeats>,
    /// How many of its gates, the last ones, are not its transition's.
    pub own_gates: u8,
}

/// How many options one `choose` may have.
pub const MOST_OPTIONS: usize = 64;

/// An option's `maxRepeats`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Repeats {
    /// How many of its transition's last firings in a row took it.
    pub count: Slot,
    /// The count at which it is left out.
    pub most: u64,
}

/// How many assignments one `set` may have.
pub const MOST_ASSIGNMENTS: usize = 64;

/// One entry of a `set`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Assignment {
    /// The index of what is set.
    pub parameter: u16,
    /// What it is set to.
    pub value: ExpressionId,
    /// Whether it subtracts a timer's excess, since its rule's conditions name that timer.
    pub subtracts_excess: bool,
}

/// One thing that must be true for a rule to fire. Asking changes nothing.
#[derive(Clone, Debug, PartialEq)]
pub enum Gate {
    /// Its owner has not ended: see [`Model::ends_on_entry`](crate::Model::ends_on_entry).
    NotEnded,
    /// No state with `interruptible = false` holds it, or another of its options, back.
    Uninterrupted,
    /// Its or its options' targets are not active, nor paused unless it clears the stack.
    Elsewhere,
    /// Its `conditions` hold.
    Conditions(Condition),
    /// Its `heldFor` timer has reached the wait.
    Held(Slot, Wait),
    /// The clock that its `minimumTimeInState` reads has reached the wait.
    InState(Slot, Wait),
    /// Its `cooldown`, of exactly this length, has counted down to zero.
    Cooled(Slot, Wait),
    /// Its owner is done, and in this child unless that is none.
    Done(StateId),
    /// An option's own `conditions` hold, and its weight is finite and above zero.
    Open(Condition),
}

/// One thing that happens when a rule fires.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// Puts these bits in a slot.
    Write(Slot, u64),
    /// Starts a countdown of this length, less its excess.
    Start(Countdown, Wait),
    /// Adds one to a slot.
    Count(Slot),
    /// Works every right side out, and then writes them all.
    Assign(Table<Assignment>),
    /// Requests the message with this index.
    Send(u16),
    /// Reports the action with this index.
    Report(u16),
}

impl Gate {
    /// How long it may make a rule wait.
    pub fn wait(&self) -> Option<Wait> {
        match *self {
            Self::Held(_, wait) | Self::InState(_, wait) | Self::Cooled(_, wait) => Some(wait),
            Self::NotEnded
            | Self::Uninterrupted
            | Self::Elsewhere
            | Self::Conditions(_)
            | Self::Done(_)
            | Self::Open(_) => None,
        }
    }
}

impl Rule {
    /// Whether a round for this message, or for an update if `None`, checks the rule.
    #[inline]
    pub fn answers(&self, message: Option<usize>) -> bool {
        match message {
            None => self.on.is_empty(),
            Some(message) => self.on.contains(&(message as u16)),
        }
    }

    /// Its `conditions`.
    pub fn condition(&self) -> &Condition {
        let written = self.gates.iter().find_map(|gate| {
            if let Gate::Conditions(condition) = gate { Some(condition) } else { None }
        });
        written.unwrap_or(const { &Condition::ALWAYS })
    }

    /// The timer and the wait of its `heldFor`.
    pub fn held(&self) -> Option<(Slot, Wait)> {
        self.gates.iter().find_map(|gate| {
            if let Gate::Held(timer, wait) = *gate { Some((timer, wait)) } else { None }
        })
    }

    /// What an option needs besides its transition's `conditions`.
    pub fn own_condition(&self) -> &Condition {
        let written = self
            .gates
            .iter()
            .find_map(|gate| if let Gate::Open(condition) = gate { Some(condition) } else { None });
        written.unwrap_or(const { &Condition::ALWAYS })
    }

    /// Whether it has `whenDone`.
    #[inline]
    pub fn waits_until_done(&self) -> bool {
        self.gates.iter().any(|gate| matches!(gate, Gate::Done(_)))
    }

    /// Whether both are options of one transition.
    pub fn is_drawn_with(&self, other: &Self) -> bool {
        self.chance.zip(other.chance).is_some_and(|(a, b)| a.options == b.options)
    }

    /// Its `set`.
    pub fn assignments(&self) -> &[Assignment] {
        let set = self.between.iter().find_map(|step| {
            if let Step::Assign(assignments) = step { Some(&assignments[..]) } else { None }
        });
        set.unwrap_or_default()
    }

    /// The index of the message in its `send`.
    pub fn sent(&self) -> Option<u16> {
        self.between
            .iter()
            .find_map(|step| if let Step::Send(message) = *step { Some(message) } else { None })
    }

    /// The timer and the length of its `cooldown`. An option's own comes after its transition's.
    pub fn cooldowns(&self) -> impl Iterator<Item = (Slot, Wait)> {
        self.gates.iter().filter_map(|gate| {
            if let Gate::Cooled(timer, length) = *gate { Some((timer, length)) } else { None }
        })
    }

    /// The index of its `action`.
    pub fn action(&self) -> Option<u16> {
        self.between
            .iter()
            .find_map(|step| if let Step::Report(action) = *step { Some(action) } else { None })
    }
}
