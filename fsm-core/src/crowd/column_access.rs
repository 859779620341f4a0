//! One parameter of every agent, as a slice.

use core::any::Any;
use core::fmt;
use std::string::{String, ToString};
use std::vec::Vec;

use fsm_model::Type;

use super::Crowd;
use super::columns::{Column, with_array};
use crate::catalog::{Catalog, Space};
use crate::role::Columnar;
use crate::{Parameter, Scalar, Standalone};

/// Why a loaded machine's handle has no column. With a generated handle, these do not compile.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ColumnError {
    /// The parameter with this name is a timer, which is stored in nanoseconds.
    Timer(String),
    /// A reload has changed the type of the parameter with this name.
    TypeChanged(String),
    /// A reload has removed the parameter, or the handle is from another definition.
    UnknownParameter,
}

impl fmt::Display for ColumnError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Timer(name) => {
                write!(f, "the timer `{name}` has no column; get and set it through `member`")
            }
            Self::TypeChanged(name) => {
                write!(f, "a reload has changed the type of `{name}`; look up its handle again")
            }
            Self::UnknownParameter => f.write_str("the crowd's definition has no such parameter"),
        }
    }
}

impl core::error::Error for ColumnError {}

impl<M: Standalone<Value: 'static>> Crowd<M> {
    /// A parameter's value for each agent. It is empty for a handle that a reload has outdated.
    ///
    /// Timers and enums are not stored as a game sees them, so go through [`Crowd::member`] for those.
    ///
    /// # Panics
    ///
    /// For a loaded machine's timer. [`Crowd::try_column`] returns an error instead.
    #[track_caller]
    pub fn column<T: Scalar>(&self, parameter: Parameter<M::Marker, T, impl Columnar>) -> &[T] {
        unwrap_column(self.try_column(parameter))
    }

    /// The same values, to set.
    ///
    /// # Panics
    ///
    /// For a loaded machine's timer. [`Crowd::try_column_mut`] returns an error instead.
    #[track_caller]
    pub fn column_mut<T: Scalar>(&mut self, parameter: Parameter<M::Marker, T>) -> &mut [T] {
        unwrap_column(self.try_column_mut(parameter))
    }

    /// As [`Crowd::column`], for a loaded machine, whose file decides the parameter's type.
    ///
    /// # Errors
    ///
    /// If the parameter is a timer, or a reload has outdated the handle.
    pub fn try_column<T: Scalar>(
        &self,
        parameter: Parameter<M::Marker, T, impl Columnar>,
    ) -> Result<&[T], ColumnError> {
        let Some(group) = &self.group else { return Ok(&[]) };
        let column = &group.columns.slots[find_cell(&group.rules, parameter)?];
        let array: &dyn Any = with_array!(column, |array| array);
        array.downcast_ref::<Vec<T>>().map(Vec::as_slice).ok_or(ColumnError::UnknownParameter)
    }

    /// The same values, to set.
    ///
    /// # Errors
    ///
    /// As [`Crowd::try_column`].
    pub fn try_column_mut<T: Scalar>(
        &mut self,
        parameter: Parameter<M::Marker, T>,
    ) -> Result<&mut [T], ColumnError> {
        let Some(group) = &mut self.group else { return Ok(&mut []) };
        let column = &mut group.columns.slots[find_cell(&group.rules, parameter)?];
        let array: &mut dyn Any = with_array!(column, |array| array);
        array.downcast_mut::<Vec<T>>().map(Vec::as_mut_slice).ok_or(ColumnError::UnknownParameter)
    }
}

#[inline]
fn find_cell<K, T: Scalar>(
    catalog: &impl Catalog,
    parameter: Parameter<K, T, impl Columnar>,
) -> Result<usize, ColumnError> {
    const { assert!(!matches!(T::TYPE, Type::Enum), "an enum has no column; use `member`") };
    let index = catalog.position(Space::Parameter, parameter.key);
    let declared = &catalog.model().parameters[index.ok_or(ColumnError::UnknownParameter)?];
    match declared.value_type {
        Type::Timer => Err(ColumnError::Timer(declared.name.to_string())),
        other if other != T::TYPE => Err(ColumnError::TypeChanged(declared.name.to_string())),
        _ => Ok(declared.slot.cell as usize),
    }
}

/// An edit to the file must not end a running game, so an outdated handle is ignored, as in `set`.
#[track_caller]
fn unwrap_column<Slice: Default>(column: Result<Slice, ColumnError>) -> Slice {
    match column {
        Ok(slice) => return slice,
        Err(error @ ColumnError::Timer(_)) => panic!("{error}"),
        Err(error @ ColumnError::TypeChanged(_)) => log::error!(target: "fsm", "{error}"),
        Err(ColumnError::UnknownParameter) => {}
    }
    Slice::default()
}
