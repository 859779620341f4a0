//! What tells the user who started a server from everyone else on the computer.

use std::string::{String, ToString};
use std::{format, io};

/// 128 random bits.
pub struct Secret(String);

impl Secret {
    /// A new one.
    ///
    /// # Errors
    ///
    /// If the system gives no random bytes.
    pub fn draw() -> io::Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
        Ok(Self(format!("{:032x}", u128::from_le_bytes(bytes))))
    }

    /// Hexadecimal digits, which nothing that passes an address on will escape.
    pub fn text(&self) -> &str {
        &self.0
    }

    /// The time that this takes does not tell how much of `given` is right.
    pub fn is(&self, given: &[u8]) -> bool {
        constant_time_eq::constant_time_eq(self.0.as_bytes(), given)
    }
}
