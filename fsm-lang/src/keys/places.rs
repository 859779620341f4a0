//! Turns the key table into Rust.

/// Gives each place its list of keys, and a struct with a field for each. The reader takes that
/// struct apart without `..`, so it does not compile until it handles a new key.
macro_rules! places {
    ($($place:ident($described:literal) => $fields:ident { $($field:ident: $key:expr,)+ })+) => {
        impl Place {
            /// Every place.
            pub const ALL: &[Self] = &[$(Self::$place),+];

            /// The keys that are valid here.
            pub fn keys(self) -> &'static [Key] {
                match self {
                    $(Self::$place => const { &[$($key),+] },)+
                }
            }

            /// What a message calls it.
            pub fn described(self) -> &'static str {
                match self {
                    $(Self::$place => $described,)+
                }
            }
        }

        $(pub(crate) struct $fields<T> {
            $(pub(crate) $field: Option<T>,)+
        }

        impl<T> $fields<T> {
            /// Names what `find` gives for each of the place's keys.
            pub(crate) fn read(
                find: impl FnOnce(Place) -> Option<[Option<T>; [$(stringify!($field)),+].len()]>,
            ) -> Option<Self> {
                let [$($field),+] = find(Place::$place)?;
                Some(Self { $($field),+ })
            }
        })+
    };
}

pub(super) use places;
