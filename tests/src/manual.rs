//! Compiles and runs the Rust blocks of the manual. `tests/suite/manual` checks the rest of it.

#[doc = include_str!("../../docs/attach.md")]
mod attach {}

#[doc = include_str!("../../docs/behaviour.md")]
mod behaviour {}

#[doc = include_str!("../../docs/crowds.md")]
mod crowds {}

#[doc = include_str!("../../docs/formats.md")]
mod formats {}

#[doc = include_str!("../../docs/messages.md")]
mod messages {}

#[doc = include_str!("../../docs/nesting.md")]
mod nesting {}

#[doc = include_str!("../../docs/recipes.md")]
mod recipes {}

#[doc = include_str!("../../docs/reuse.md")]
mod reuse {}

#[doc = include_str!("../../docs/saving.md")]
mod saving {}

#[doc = include_str!("../../docs/stack.md")]
mod stack {}

#[doc = include_str!("../../docs/updates.md")]
mod updates {}

#[doc = include_str!("../../docs/using.md")]
mod using {}

#[doc = include_str!("../../docs/viewer.md")]
mod viewer {}
