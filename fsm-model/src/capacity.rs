//! The sizes that the run time has room for, and that the compiler therefore holds a file to.

/// How many levels of states there may be.
pub const MOST_LEVELS: usize = 32;
/// How many states may be active at once.
pub const MOST_ACTIVE: usize = 256;
/// How many frames a stack may have.
pub const MOST_FRAMES: usize = 256;
/// How many parameters and settings a machine may have.
pub const MOST_PARAMETERS: usize = 1024;
/// How many fields a message may have.
pub const MOST_FIELDS: usize = 64;
/// The largest `deferCapacity`.
pub const MAX_DEFERRED: usize = 255;
/// A `whenDone` transition carries over at most this many times the update's `dt`.
pub const MAX_CARRIED_UPDATES: u64 = 3;
