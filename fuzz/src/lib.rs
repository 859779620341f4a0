//! What the targets share with each other, and with the program that writes their seeds.

#[path = "../../tests/tests/suite/any_bytes.rs"]
pub mod any_bytes;
#[path = "../../fsm-lang/tests/suite/any_input.rs"]
pub mod any_input;
pub mod play;
pub mod prove;
pub mod savers;
