//! Generated enums as text.

use core::fmt;

use crate::handle::{Key, Keyed};

/// The text given to `State::from_str` or `Action::from_str` is not a name in the file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseNameError {
    kind: &'static str,
    names: &'static [&'static str],
}

impl ParseNameError {
    /// Of the enums, only states have `formerly`.
    #[cfg(feature = "serde")]
    pub(crate) fn is_of_state(&self) -> bool {
        self.kind == "State"
    }
}

impl fmt::Display for ParseNameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "no `{}` has that name; the file has {:?}", self.kind, self.names)
    }
}

impl core::error::Error for ParseNameError {}

/// `FromStr` for a generated enum. `earlier` has each name in a `formerly`, with its position.
///
/// # Errors
///
/// If `text` is in neither list.
pub fn parse_name<T: Keyed>(
    text: &str,
    kind: &'static str,
    names: &'static [&'static str],
    earlier: &[(&str, usize)],
) -> Result<T, ParseNameError> {
    let position = names
        .iter()
        .position(|&name| name == text)
        .or_else(|| earlier.iter().find(|(name, _)| *name == text).map(|&(_, position)| position));
    position.map(|position| T::from_key(Key::at(position))).ok_or(ParseNameError { kind, names })
}

/// `Display` and `FromStr` for a generated enum with a `file_names` function.
#[doc(hidden)]
#[macro_export]
macro_rules! __fsm_names {
    ($name:ident $(, $earlier:literal => $position:literal)*) => {
        impl ::core::fmt::Display for $name {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.pad(self.name())
            }
        }

        impl ::core::str::FromStr for $name {
            type Err = $crate::ParseNameError;

            fn from_str(text: &str) -> ::core::result::Result<Self, $crate::ParseNameError> {
                $crate::__private::parse_name(
                    text,
                    ::core::stringify!($name),
                    Self::file_names(),
                    &[$(($earlier, $position)),*],
                )
            }
        }
    };
}

/// Makes a generated enum the type of a parameter, whose default is at `$default`.
#[doc(hidden)]
#[macro_export]
macro_rules! __fsm_scalar_enum {
    ($name:ident, $default:literal) => {
        impl ::core::default::Default for $name {
            fn default() -> Self {
                Self::ALL[$default]
            }
        }

        impl $crate::__private::Sealed for $name {}

        impl $crate::Scalar for $name {
            const TYPE: $crate::outline::Type = $crate::outline::Type::Enum;

            #[inline]
            fn encode(self) -> u64 {
                self as u64
            }

            #[inline]
            fn decode(bits: u64) -> Self {
                $crate::__private::Keyed::from_key($crate::__private::Key::at(bits as usize))
            }
        }
    };
}
