//! The README and `docs/` tell the truth. `src/manual.rs` runs their Rust blocks as doctests.

mod examples;
mod links;
mod page;
mod walkthroughs;
