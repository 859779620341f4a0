//! Containers that are constants in a generated machine and owned in a loaded one.

#[cfg(feature = "alloc")]
use alloc::{boxed::Box, string::String, vec::Vec};
use core::fmt;
use core::ops::{Deref, Range};

/// A read-only list.
#[derive(Clone, Debug)]
pub enum Table<T: 'static> {
    /// Part of the program.
    Static(&'static [T]),
    /// Read from a file.
    #[cfg(feature = "alloc")]
    Owned(Box<[T]>),
}

impl<T> Deref for Table<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        match self {
            Self::Static(rows) => rows,
            #[cfg(feature = "alloc")]
            Self::Owned(rows) => rows,
        }
    }
}

impl<T: PartialEq> PartialEq for Table<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

#[cfg(feature = "alloc")]
impl<T> From<Vec<T>> for Table<T> {
    fn from(rows: Vec<T>) -> Self {
        Self::Owned(rows.into())
    }
}

#[cfg(feature = "alloc")]
impl<T> FromIterator<T> for Table<T> {
    fn from_iter<I: IntoIterator<Item = T>>(rows: I) -> Self {
        Self::Owned(rows.into_iter().collect())
    }
}

/// A read-only string.
#[derive(Clone, Debug)]
pub enum Text {
    /// Part of the program.
    Static(&'static str),
    /// Read from a file.
    #[cfg(feature = "alloc")]
    Owned(Box<str>),
}

impl Deref for Text {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        match self {
            Self::Static(text) => text,
            #[cfg(feature = "alloc")]
            Self::Owned(text) => text,
        }
    }
}

impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

#[cfg(feature = "alloc")]
impl From<String> for Text {
    fn from(text: String) -> Self {
        Self::Owned(text.into())
    }
}

#[cfg(feature = "alloc")]
impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self::Owned(text.into())
    }
}

/// The name in the file, then those in `formerly`.
pub fn all_names<'a>(name: &'a str, formerly: &'a [Text]) -> impl Iterator<Item = &'a str> {
    [name].into_iter().chain(formerly.iter().map(|name| &**name))
}

/// Consecutive indices, from the first up to but not including the second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Run(pub u32, pub u32);

impl Run {
    /// The indices.
    #[inline(always)]
    pub fn indices(self) -> Range<usize> {
        self.0 as usize..self.1 as usize
    }

    /// Whether there are none.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == self.1
    }
}

impl From<Range<usize>> for Run {
    fn from(range: Range<usize>) -> Self {
        Self(range.start as u32, range.end as u32)
    }
}
