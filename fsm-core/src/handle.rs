//! Typed names for a machine's parameters.

use core::fmt::{self, Debug};
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

use fsm_model::Type;

use crate::role;

/// What every handle holds. In a generated machine, `id` is a position in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key {
    /// Tells loaded definitions apart. Types do that for generated ones, which use 0.
    pub(crate) family: u32,
    pub(crate) id: u32,
}

impl Key {
    /// The key of what a generated machine declares at `position`.
    #[inline(always)]
    pub const fn at(position: usize) -> Self {
        Self { family: 0, id: position as u32 }
    }

    /// Whether `other` is of this family and has a lower id, in one comparison.
    #[cfg(feature = "load")]
    #[inline(always)]
    pub(crate) fn follows(self, other: Self) -> bool {
        (u64::from(self.family ^ other.family) << 32 | u64::from(other.id)) < self.id.into()
    }

    /// The inverse of [`Key::at`].
    #[inline(always)]
    pub const fn position(self) -> usize {
        self.id as usize
    }
}

/// A state or an action, as a game names it.
pub trait Keyed: Copy + Eq + Hash + Debug + Send + Sync + 'static {
    /// The key.
    fn key(self) -> Key;
    /// The inverse of `key`.
    fn from_key(key: Key) -> Self;
}

/// A message, as a game writes it.
pub trait Payload: Clone + PartialEq + Debug + Send + Sync + 'static {
    /// Which message it is.
    fn key(&self) -> Key;
    /// The bits of the field at `position`.
    fn field(&self, position: usize) -> u64;
    /// A message from the bits of its fields. Missing ones are zero.
    fn build(key: Key, fields: &[u64]) -> Self;
}

/// The Rust type of a parameter or a field: `f32` (for a `timer` too), `i32`, `bool`, `u64` for an
/// `id`, and for an `enum` its generated type or [`EnumValue`].
pub trait Scalar: Copy + Default + Send + Sync + 'static + Sealed {
    #[doc(hidden)]
    const TYPE: Type;
    #[doc(hidden)]
    fn encode(self) -> u64;
    #[doc(hidden)]
    fn decode(bits: u64) -> Self;
}

/// Only `fsm-core` and generated enums implement this.
pub trait Sealed {}

/// A value of an `enum` parameter, where there is no generated type: see
/// [`ParameterInfo::values`](crate::outline::ParameterInfo::values). It follows its name through reloads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct EnumValue(pub(crate) u32);

impl Sealed for EnumValue {}

impl Scalar for EnumValue {
    const TYPE: Type = Type::Enum;

    fn encode(self) -> u64 {
        self.0.into()
    }

    fn decode(bits: u64) -> Self {
        Self(bits as u32)
    }
}

/// A tag of the machines marked `K`: a variant of the generated `Tag`, or a loaded `TagHandle`.
pub trait Tag<K>: Keyed {}

/// What a machine's marker says of it. Only `fsm-core` and generated code implement this.
pub trait Marked: Copy + Eq + Debug + 'static {
    /// The generated `Variant` enum, [`NoVariant`], or a loaded `VariantHandle`.
    type Variant: Keyed;
}

/// The type of the variants of the machine `M`.
pub type VariantOf<M> = <<M as crate::StateMachine>::Marker as Marked>::Variant;

/// Stands for the `Variant` enum of a file that has no variants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NoVariant {}

impl Keyed for NoVariant {
    fn key(self) -> Key {
        match self {}
    }

    fn from_key(key: Key) -> Self {
        unreachable!("the file declares no variant, so there is no {key:?}")
    }
}

macro_rules! scalar {
    ($rust:ty, $variant:ident, $decode:expr) => {
        impl Sealed for $rust {}

        impl Scalar for $rust {
            const TYPE: Type = Type::$variant;

            #[inline(always)]
            fn encode(self) -> u64 {
                fsm_model::Value::$variant(self).bits()
            }

            #[inline(always)]
            fn decode(bits: u64) -> Self {
                $decode(bits)
            }
        }
    };
}

scalar!(f32, Float, |bits| f32::from_bits(bits as u32));
scalar!(i32, Int, |bits| (bits as u32).cast_signed());
scalar!(bool, Bool, |bits| bits != 0);
scalar!(u64, Id, |bits| bits);

/// A parameter other than a trigger, whose Rust type is `T`, of the machines marked `K`.
/// Its [`Role`](role::Role) decides what a game can do with it.
pub struct Parameter<K, T, R = role::Plain> {
    pub(crate) key: Key,
    marker: PhantomData<fn(R) -> (K, T)>,
}

/// A setting of the machines marked `K`. It is read as a parameter is, and cannot be set.
pub type Setting<K, T> = Parameter<K, T, role::Setting>;

/// A `trigger` parameter of the machines marked `K`.
pub struct Trigger<K, R = role::Plain> {
    pub(crate) key: Key,
    marker: PhantomData<fn(R) -> K>,
}

/// The handle with this key.
pub const fn parameter<K, T, R>(key: Key) -> Parameter<K, T, R> {
    Parameter { key, marker: PhantomData }
}

/// The handle with this key.
pub const fn trigger<K, R>(key: Key) -> Trigger<K, R> {
    Trigger { key, marker: PhantomData }
}

/// Deriving these would ask the same of the marker types.
macro_rules! keyed_traits {
    ($handle:ident<$($generic:ident),+>) => {
        impl<$($generic),+> Copy for $handle<$($generic),+> {}

        impl<$($generic),+> Clone for $handle<$($generic),+> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<$($generic),+> Eq for $handle<$($generic),+> {}

        impl<$($generic),+> PartialEq for $handle<$($generic),+> {
            fn eq(&self, other: &Self) -> bool {
                self.key == other.key
            }
        }

        impl<$($generic),+> Hash for $handle<$($generic),+> {
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.key.hash(state);
            }
        }

        impl<$($generic),+> Debug for $handle<$($generic),+> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_tuple(stringify!($handle)).field(&self.key.id).finish()
            }
        }
    };
}

keyed_traits!(Parameter<K, T, R>);
keyed_traits!(Trigger<K, R>);

/// A parameter of any type, for tools that go through all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AnyParameter<K, R = role::Plain> {
    /// A `float`.
    Float(Parameter<K, f32, R>),
    /// An `int`.
    Int(Parameter<K, i32, R>),
    /// A `bool`.
    Bool(Parameter<K, bool, R>),
    /// A `trigger`.
    Trigger(Trigger<K, R>),
    /// A `timer`, in seconds.
    Timer(Parameter<K, f32, R>),
    /// An `enum`.
    Enum(Parameter<K, EnumValue, R>),
    /// An `id`.
    Id(Parameter<K, u64, R>),
    /// One that is `internal`: see [`ParameterInfo::reader`](crate::outline::ParameterInfo::reader).
    Internal,
}
