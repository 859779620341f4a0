//! Compiles `.fsm` files from a build script.
//!
//! ```no_run
//! // build.rs
//! fn main() -> Result<(), fsm_build::Error> {
//!     fsm_build::compile("machines")
//! }
//! ```
//!
//! `fsm_core::include_generated!("guard")` then brings in the module for `machines/guard.fsm`: the
//! same one that `fsm_core::include_fsm!` would generate. [`Builder`] has the options, and
//! [`convert`] writes a machine as binary or JSON.
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `build-script` (default) | Everything above |
//! | `json` | Machines in JSON, to read and to write |
//!
//! The `files` feature is internal.

#![cfg_attr(feature = "build-script", allow(clippy::needless_doctest_main))]

#[cfg(feature = "build-script")]
mod builder;
#[cfg(feature = "files")]
mod destination;
mod emit;
#[cfg(feature = "build-script")]
mod error;
#[doc(hidden)]
pub mod expand;
#[cfg(feature = "files")]
#[doc(hidden)]
pub mod files;
mod locate;
mod macro_input;
#[cfg(feature = "build-script")]
mod module;
#[cfg(feature = "build-script")]
mod outputs;
#[cfg(feature = "files")]
mod replace;

#[cfg(feature = "build-script")]
pub use builder::{Builder, compile, convert};
#[cfg(feature = "build-script")]
pub use error::Error;
