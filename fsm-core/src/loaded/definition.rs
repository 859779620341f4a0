//! A file, loaded.

use core::fmt;
use std::io;
use std::path::Path;
use std::sync::Arc;
use std::vec::Vec;

use fsm_lang::{Accepted, ReadPart};
use fsm_model::Model;

use super::files::Files;
use super::interpreter::Interpreters;
use super::numbering::{Family, Numbering};
use super::{Diagnostics, LoadError, LoadedMachine};
use crate::handle::Key;
use crate::outline::{ActionInfo, MessageInfo, Outline, ParameterInfo, StateInfo, TransitionInfo};
use crate::standalone::Spawn;

/// A machine's rules, read at run time. Cloning is cheap, and threads can share one.
///
/// ```
/// # use fsm_core::{Definition, prelude::*};
/// let definition = Definition::load("doc/guard.fsm")?;
/// let health = definition.parameter::<f32>("health")?;
///
/// let mut ai = definition.spawn();
/// ai.set(health, 10.0);
/// ai.update(1.0 / 60.0, &mut ());
/// assert_eq!(ai.state(), definition.state("Flee")?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A handle from another definition fails an assertion in debug builds. In release builds it is
/// ignored: it writes nothing, and reads as zero.
#[derive(Clone)]
pub struct Definition(
    pub(super) Arc<Shared>,
    /// [`Numbering::first_moved`], kept here so that setting a parameter follows no pointer.
    pub(super) Key,
);

pub(super) struct Shared {
    pub(super) model: Model,
    pub(super) numbering: Numbering,
    /// None for a machine with no plan.
    pub(super) interpreters: Option<Interpreters>,
    family: Arc<Family>,
    warnings: Diagnostics,
    pub(super) files: Files,
}

impl Definition {
    /// Reads a file and its parts: `.fsm` text, `.fsmb`, or with the `json` feature JSON, told apart by content.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or has errors.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        Self::read_from_disk(path.as_ref(), Family::new())
    }

    /// As [`Definition::load`], from a game's own archive. It reads nothing but through `read`, which
    /// it asks once for `path`, and once for each part by a path that starts as `path` does.
    ///
    /// ```
    /// # use fsm_core::Definition;
    /// let definition = Definition::load_with("ai/goblin.fsm", |path| match path {
    ///     "ai/goblin.fsm" => Ok("{ states = { Jab = { include = 'swing.fsm' } } }".into()),
    ///     "ai/swing.fsm" => Ok("{ states = { Windup = {} } }".into()),
    ///     _ => Err(std::io::ErrorKind::NotFound.into()),
    /// })?;
    /// assert!(definition.state("Jab.Windup").is_ok());
    /// # Ok::<(), fsm_core::LoadError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Definition::load`].
    pub fn load_with(
        path: &str,
        mut read: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Self, LoadError> {
        Self::read_through(path, &mut read, Family::new())
    }

    /// Reads a file's contents. `name` stands for its path: diagnostics show it, and its stem
    /// names the machine unless the file does.
    ///
    /// # Errors
    ///
    /// If the contents have errors, or an `include`, which this has no way to read.
    pub fn from_bytes(name: &str, bytes: impl AsRef<[u8]>) -> Result<Self, LoadError> {
        Self::compile(name, bytes.as_ref(), None, Family::new())
    }

    /// Reads a new version of this definition. Each accepts the other's handles, and ignores one
    /// whose name it lacks. Agents move over with [`LoadedMachine::reload`].
    ///
    /// # Errors
    ///
    /// As [`Definition::load`].
    pub fn reload(&self, path: impl AsRef<Path>) -> Result<Self, LoadError> {
        Self::read_from_disk(path.as_ref(), self.0.family.clone())
    }

    /// As [`Definition::reload`], from a game's own archive: see [`Definition::load_with`].
    ///
    /// # Errors
    ///
    /// As [`Definition::load`].
    pub fn reload_with(
        &self,
        path: &str,
        mut read: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Self, LoadError> {
        Self::read_through(path, &mut read, self.0.family.clone())
    }

    /// As [`Definition::reload`], from a file's contents.
    ///
    /// # Errors
    ///
    /// As [`Definition::from_bytes`].
    pub fn reload_from_bytes(
        &self,
        name: &str,
        bytes: impl AsRef<[u8]>,
    ) -> Result<Self, LoadError> {
        Self::compile(name, bytes.as_ref(), None, self.0.family.clone())
    }

    fn read_from_disk(path: &Path, family: Arc<Family>) -> Result<Self, LoadError> {
        let bytes = super::error::read(path)?;
        Self::compile(
            &path.to_string_lossy(),
            &bytes,
            Some(&mut |part| fsm_lang::read_file(part)),
            family,
        )
    }

    fn read_through(
        path: &str,
        read: ReadPart<'_>,
        family: Arc<Family>,
    ) -> Result<Self, LoadError> {
        let bytes = read(path).map_err(|source| LoadError::Io { path: path.into(), source })?;
        Self::compile(path, &bytes, Some(read), family)
    }

    fn compile(
        name: &str,
        bytes: &[u8],
        read: Option<ReadPart<'_>>,
        family: Arc<Family>,
    ) -> Result<Self, LoadError> {
        let mut files = Files::default();
        files.add(name, bytes);
        let Accepted { model, warnings, .. } = match read {
            Some(read) => {
                let read = &mut |part: &str| read(part).inspect(|bytes| files.add(part, bytes));
                fsm_lang::compile_with(name, bytes, read)
            }
            None => fsm_lang::compile(name, bytes),
        }?;
        Ok(Self::new(model, Diagnostics(warnings), family, files))
    }

    pub(super) fn new(
        model: Model,
        warnings: Diagnostics,
        family: Arc<Family>,
        files: Files,
    ) -> Self {
        let numbering = Numbering::new(&model, &family);
        let interpreters = Interpreters::new(&model);
        Self::of(Shared { model, numbering, interpreters, family, warnings, files })
    }

    fn of(shared: Shared) -> Self {
        let first_moved = shared.numbering.first_moved();
        Self(Arc::new(shared), first_moved)
    }

    /// What looks like a mistake in the file. Loading prints nothing itself.
    pub fn warnings(&self) -> &Diagnostics {
        &self.0.warnings
    }

    /// The paths that its parts were read from, for a game that watches files in its own way.
    pub fn parts(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.warnings.0.part_paths()
    }

    /// A new agent, which has not started.
    pub fn spawn(&self) -> LoadedMachine {
        self.spawn_carrying()
    }

    /// A new agent that carries a `T` on each frame of its stack.
    pub fn spawn_carrying<T: Clone + Default>(&self) -> LoadedMachine<T> {
        LoadedMachine::with_rules(self)
    }

    /// The machine's name.
    pub fn name(&self) -> &str {
        self.0.model.name()
    }

    /// Everything that the file declares, in its wording.
    pub fn outline(&self) -> Outline<'_, LoadedMachine> {
        Outline::new(self)
    }

    /// Every state, in file order.
    pub fn states(&self) -> impl ExactSizeIterator<Item = StateInfo<'_, LoadedMachine>> {
        self.outline().states()
    }

    /// Every parameter, in file order.
    pub fn parameters(&self) -> impl ExactSizeIterator<Item = ParameterInfo<'_, LoadedMachine>> {
        self.outline().parameters()
    }

    /// Every message, in file order.
    pub fn messages(&self) -> impl ExactSizeIterator<Item = MessageInfo<'_, LoadedMachine>> {
        self.outline().messages()
    }

    /// Every action.
    pub fn actions(&self) -> impl ExactSizeIterator<Item = ActionInfo<'_, LoadedMachine>> {
        self.outline().actions()
    }

    /// Every transition: the machine's `anyState`, then each state's lists.
    pub fn transitions(&self) -> impl ExactSizeIterator<Item = TransitionInfo<'_, LoadedMachine>> {
        self.outline().transitions()
    }
}

/// For a tool that has compiled the file itself, to learn more of it than a game needs.
#[doc(hidden)]
impl From<Accepted> for Definition {
    fn from(Accepted { model, warnings, .. }: Accepted) -> Self {
        Self::new(model, Diagnostics(warnings), Family::new(), Files::default())
    }
}

/// The same definition on the reference search, which tests hold the fast paths to.
pub fn without_plan(definition: &Definition) -> Definition {
    let Shared { model, family, warnings, files, .. } = &*definition.0;
    Definition::of(Shared {
        model: model.clone(),
        numbering: Numbering::new(model, family),
        interpreters: None,
        family: family.clone(),
        warnings: warnings.clone(),
        files: files.clone(),
    })
}

/// Definitions are equal if one is a clone of the other.
impl PartialEq for Definition {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Definition {}

impl fmt::Debug for Definition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Definition").field(&self.name()).finish()
    }
}
