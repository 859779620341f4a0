//! The values that parameters and message fields hold.

use core::cmp::Ordering;
use core::fmt;

use crate::Kind;

/// The type of a parameter or of a message's field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Type {
    /// An `f32`.
    Float,
    /// An `i32`.
    Int,
    /// A `bool`.
    Bool,
    /// A flag that an update resets. Parameters only.
    Trigger,
    /// A `u64`, such as an entity.
    Id,
    /// Seconds that count down to zero. Parameters only.
    Timer,
    /// One of a list of names. Parameters only.
    Enum,
}

impl Type {
    /// The name that files use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Float => "float",
            Self::Int => "int",
            Self::Bool => "bool",
            Self::Trigger => "trigger",
            Self::Id => "id",
            Self::Timer => "timer",
            Self::Enum => "enum",
        }
    }

    #[doc(hidden)]
    #[inline(always)]
    pub const fn kind(self) -> Kind {
        match self {
            Self::Float => Kind::Float,
            Self::Int | Self::Enum => Kind::Int,
            Self::Bool => Kind::Bool,
            Self::Trigger => Kind::Byte,
            Self::Id | Self::Timer => Kind::Wide,
        }
    }

    #[doc(hidden)]
    pub fn is_number(self) -> bool {
        matches!(self, Self::Float | Self::Int | Self::Timer)
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn decode(self, bits: u64) -> Value {
        match self {
            Self::Float => Value::Float(f32::from_bits(bits as u32)),
            Self::Int => Value::Int((bits as u32).cast_signed()),
            Self::Bool | Self::Trigger => Value::Bool(bits != 0),
            Self::Id => Value::Id(bits),
            Self::Timer => Value::Timer(bits),
            Self::Enum => Value::Enum(bits as u32),
        }
    }

    /// Whether a parameter or field of this type can hold `value`.
    pub fn accepts(self, value: Value) -> bool {
        self.decode(0).value_type() == value.value_type()
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The value of a parameter or of a message's field, for tools that work by name.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A `float`.
    Float(f32),
    /// An `int`.
    Int(i32),
    /// A `bool`, or whether a `trigger` is set.
    Bool(bool),
    /// An `id`.
    Id(u64),
    /// The nanoseconds that a `timer` has left.
    Timer(u64),
    /// The place of an `enum`'s value in its list.
    Enum(u32),
}

impl Value {
    /// The value's type.
    pub fn value_type(self) -> Type {
        match self {
            Self::Float(_) => Type::Float,
            Self::Int(_) => Type::Int,
            Self::Bool(_) => Type::Bool,
            Self::Id(_) => Type::Id,
            Self::Timer(_) => Type::Timer,
            Self::Enum(_) => Type::Enum,
        }
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn bits(self) -> u64 {
        match self {
            Self::Float(value) => value.to_bits().into(),
            Self::Int(value) => value.cast_unsigned().into(),
            Self::Bool(value) => value.into(),
            Self::Id(value) | Self::Timer(value) => value,
            Self::Enum(index) => index.into(),
        }
    }

    /// A number as arithmetic with a float sees it.
    #[doc(hidden)]
    #[inline]
    #[expect(clippy::cast_precision_loss, reason = "the language says so")]
    pub fn float(self) -> f32 {
        match self {
            Self::Float(value) => value,
            Self::Int(value) => value as f32,
            other => crate::seconds(other.bits()),
        }
    }

    /// `None` for a NaN.
    #[inline]
    pub(crate) fn order(self, other: Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Int(a), Self::Int(b)) => Some(a.cmp(&b)),
            (Self::Float(_) | Self::Int(_), _) => self.float().partial_cmp(&other.float()),
            _ => Some(self.bits().cmp(&other.bits())),
        }
    }
}

/// The shortest text that a script reads back as the same value.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Float(value) if value.is_nan() => f.write_str("nan"),
            Self::Float(value) if value != 0.0 && !(1e-5..1e16).contains(&value.abs()) => {
                write!(f, "{value:e}")
            }
            Self::Float(value) => value.fmt(f),
            Self::Int(value) => value.fmt(f),
            Self::Bool(value) => value.fmt(f),
            Self::Id(value) => value.fmt(f),
            Self::Timer(u64::MAX) => f.write_str("inf"),
            Self::Timer(_) => Self::Float(self.float()).fmt(f),
            Self::Enum(index) => index.fmt(f),
        }
    }
}
