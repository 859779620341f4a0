//! What `fsm attach` and a game say to each other.
//!
//! The first line of a connection is the game's secret. Each later one is a [`Question`] in JSON,
//! and gets a line of `Result<_, String>`. Both ends must be of one release.

#![expect(missing_docs, reason = "hidden from games")]

use core::time::Duration;
use std::borrow::Cow;
use std::string::String;
use std::vec::Vec;

use serde::{Deserialize, Serialize};

pub const RELEASE: &str = env!("CARGO_PKG_VERSION");
/// A viewer that is silent or deaf for this long has gone, and its breaks and overrides end.
pub const LEASE: Duration = Duration::from_secs(5);
pub const MOST_QUESTION_BYTES: u64 = 64 << 10;

#[derive(Debug, Deserialize, Serialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Question {
    /// Gives a [`Listing`] for each.
    Agents,
    /// Gives [`News`].
    Follow {
        agent: u64,
        seen: Option<Bookmark>,
    },
    Steer {
        agent: u64,
        steering: Steering,
    },
}

#[derive(Debug, Deserialize, Serialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Steering {
    /// Whether to hold the agent after a call in which it enters this state.
    Break {
        state: String,
        is_set: bool,
    },
    Hold,
    /// Lets one update through.
    Step,
    Go,
    /// Keeps a parameter at a value, or with none gives it back. A trigger is set once.
    Override {
        parameter: String,
        bits: Option<u64>,
        edition: u64,
    },
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Listing {
    pub id: u64,
    pub name: String,
    /// None before it starts.
    pub leaves: Vec<String>,
    pub is_held: bool,
}

/// How much of an agent's past a viewer has.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Bookmark {
    /// Counts the agent's reloads.
    pub edition: u64,
    pub entries: u64,
}

#[derive(Debug, Deserialize, Serialize)]
pub struct News {
    pub agent: Listing,
    /// The rules, unless the viewer has this edition.
    pub origin: Option<Origin>,
    /// What has happened since the bookmark, or else all that is kept.
    pub script: String,
    pub is_whole: bool,
    pub has_left: bool,
    pub bookmark: Bookmark,
    /// Whether the past is shorter than the game asked for, since it took too much memory.
    pub is_cut_short: bool,
    pub controls: Steered,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Steered {
    pub breaks: Vec<String>,
    /// The state whose break holds the agent.
    pub broke_at: Option<String>,
    pub overrides: Vec<(String, u64)>,
}

/// What an agent's rules were read from: the machine's file, and then its parts.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Origin {
    pub files: Cow<'static, [SourceFile]>,
    /// Whether they were compiled in, so that no edit reaches the game.
    pub is_compiled: bool,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct SourceFile {
    pub path: Cow<'static, str>,
    pub bytes: Cow<'static, [u8]>,
}

impl SourceFile {
    pub const fn embedded(path: &'static str, bytes: &'static [u8]) -> Self {
        Self { path: Cow::Borrowed(path), bytes: Cow::Borrowed(bytes) }
    }
}
