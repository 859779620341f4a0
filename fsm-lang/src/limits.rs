//! The sizes past which a file is refused.

use std::io::{self, Read};

use crate::{Code, Diagnostic, Span};

/// The most that a file may have of something.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    /// The largest count that is accepted.
    pub most: usize,
    what: &'static str,
    help: &'static str,
}

const SPLIT: &str = "split the machine into smaller ones";

/// The size of a file, also with its constants written out.
pub const INPUT: Limit = Limit {
    most: 16 << 20,
    what: "bytes of input (16 MiB), counting each use of a constant or a part in full",
    help: SPLIT,
};
/// The size of a script. A recording of a long game is far larger than any machine.
pub const SCRIPT: Limit = Limit {
    most: 256 << 20,
    what: "bytes (256 MiB) in a script",
    help: "split it: end one part with `save`, and start the next with `restore`",
};
pub(crate) const NESTING: Limit = Limit {
    most: 200,
    what: "levels of nested tables, parentheses or unary operators",
    help: "nest less deeply",
};
pub(crate) const ARITHMETIC: Limit = Limit {
    most: 64,
    what: "operations in a row",
    help: "work a part of it out in a `local`, or keep that in a parameter",
};
pub(crate) const ASSIGNMENTS: Limit = Limit {
    most: fsm_model::MOST_ASSIGNMENTS,
    what: "assignments in one table",
    help: "set fewer at once",
};
pub(crate) const OPTIONS: Limit = Limit {
    most: fsm_model::MOST_OPTIONS,
    what: "options in a `choose`",
    help: "choose a group of them first",
};
pub(crate) const VALUES: Limit =
    Limit { most: 256, what: "values in an enum", help: "use an `int`" };
pub(crate) const TAGS: Limit = Limit { most: 1024, what: "tags", help: SPLIT };
pub(crate) const STATES: Limit = Limit { most: 65_535, what: "states", help: SPLIT };
pub(crate) const STATE_NESTING: Limit = Limit {
    most: fsm_model::MOST_LEVELS,
    what: "levels of nested states",
    help: "move some states up a level",
};
pub(crate) const ACTIVE: Limit = Limit {
    most: fsm_model::MOST_ACTIVE,
    what: "states active at once",
    help: "use fewer parallel regions",
};
pub(crate) const TRANSITIONS: Limit =
    Limit { most: 262_144, what: "transitions, options and reactions", help: SPLIT };
/// The parameters and settings of a machine.
pub const PARAMETERS: Limit =
    Limit { most: fsm_model::MOST_PARAMETERS, what: "parameters and settings", help: SPLIT };
/// With none, their numbers fit in a byte.
pub const VARIANTS: Limit = Limit { most: 255, what: "variants", help: SPLIT };
pub(crate) const INCLUDE_NESTING: Limit = Limit {
    most: 16,
    what: "levels of `include`",
    help: "write some parts out where they are used",
};
pub(crate) const EARLIER_NAMES: Limit = Limit {
    most: 256,
    what: "earlier names of one state, counting those of its scopes",
    help: "drop the oldest from `formerly`",
};
pub(crate) const EARLIER_PARAMETER_NAMES: Limit =
    Limit { what: "earlier names of one parameter or setting", ..EARLIER_NAMES };
/// The messages of a machine.
pub const MESSAGES: Limit = Limit { most: 1024, what: "messages", help: SPLIT };
pub(crate) const PROMISES: Limit =
    Limit { most: 1024, what: "promises", help: "join some `never`s with `or`" };
pub(crate) const ACTIONS: Limit = Limit { most: 1024, what: "actions", help: SPLIT };
/// The fields of a message.
pub const FIELDS: Limit = Limit {
    most: fsm_model::MOST_FIELDS,
    what: "fields in a message",
    help: "send an `id` that leads to the rest of the data",
};
/// The length of a name.
pub const NAME: Limit = Limit { most: 255, what: "bytes in a name", help: "shorten it" };
pub(crate) const STACK_DEPTH: Limit = Limit {
    most: fsm_model::MOST_FRAMES,
    what: "frames in `stackDepth`",
    help: "lower `stackDepth`",
};
pub(crate) const DEFER_CAPACITY: Limit = Limit {
    most: fsm_model::MAX_DEFERRED,
    what: "messages in `deferCapacity`",
    help: "lower `deferCapacity`",
};
pub(crate) const MACHINE_SIZE: Limit =
    Limit { most: 64 << 10, what: "bytes (64 KiB) in one agent's machine", help: SPLIT };

/// The most diagnostics that one report shows.
pub const DIAGNOSTICS: usize = 100;

impl Limit {
    /// Reads to the end, or just far enough to be over this limit on bytes.
    ///
    /// # Errors
    ///
    /// The reader's.
    pub fn read(self, reader: impl Read) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        reader.take(self.most as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// The same limit, with help for a known cause.
    pub(crate) fn with_help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    pub(crate) fn exceeded(self, span: Span) -> Diagnostic {
        let message = format!("over the limit of {} {}", self.most, self.what);
        Diagnostic::new(Code::Limit, span, message, self.help)
    }
}
