//! How a rule or a request changes the active states.

/// What a transition does to the active states.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Effect {
    /// Changes the states of the top frame: `to`, or `go_to` from code.
    To,
    /// Pauses the active states and enters the target on a new frame.
    Push,
    /// Leaves the top frame and resumes the one below.
    Pop,
    /// Leaves every frame and enters the target.
    Clear,
    /// Changes no state, and only reports an action.
    Stay,
}

impl Effect {
    /// The word that debug lines use: `transition`, `push`, `pop` or `clear`; `action` for `Stay`.
    pub fn label(self) -> &'static str {
        match self {
            Self::To => "transition",
            Self::Push => "push",
            Self::Pop => "pop",
            Self::Clear => "clear",
            Self::Stay => "action",
        }
    }
}

/// How much of a state's past a transition returns to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum History {
    /// The target's last child, and initial states below that.
    Shallow,
    /// Last children all the way down.
    Deep,
}

impl History {
    /// The name that files use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Shallow => "shallow",
            Self::Deep => "deep",
        }
    }
}
