//! The files that an editor has open, over those on disk.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use fsm_lang::limits;

use crate::file::File;
use crate::formerly::Renamed;
use crate::identity::FileIdentity;
use crate::machine::Machine;
use crate::search::is_script;

/// Answers an editor's questions. Paths are absolute, or else name buffers that have no file.
#[derive(Default)]
pub struct Workspace {
    /// Where to look for the machines that include a part.
    pub folders: Vec<PathBuf>,
    open: HashMap<PathBuf, Rc<str>>,
    /// For open files. Each is good for as long as the texts that it was made from.
    files: RefCell<HashMap<PathBuf, Rc<File>>>,
    machines: RefCell<HashMap<PathBuf, Rc<Machine>>>,
    /// Those that may still lack their `formerly`.
    pub(crate) renamed: Vec<Renamed>,
}

impl Workspace {
    /// Gives a file the text of its buffer, whatever the disk has.
    pub fn set(&mut self, path: &Path, text: &str) {
        self.open.insert(path.into(), text.into());
    }

    /// Goes back to the disk for it.
    pub fn close(&mut self, path: &Path) {
        self.open.remove(path);
        self.files.get_mut().remove(path);
        self.machines.get_mut().remove(path);
    }

    /// A file's buffer, or else what an editor would show of it.
    ///
    /// # Errors
    ///
    /// The system's.
    pub fn text(&self, path: &Path) -> io::Result<Rc<str>> {
        if let Some(buffer) = self.open.get(path).or_else(|| self.find_linked_buffer(path)) {
            return Ok(buffer.clone());
        }
        let limit = if is_script(path) { limits::SCRIPT } else { limits::INPUT };
        Ok(encoding_rs::UTF_8.decode(&limit.read(std::fs::File::open(path)?)?).0.into())
    }

    /// The buffer of the same file under another path.
    fn find_linked_buffer(&self, path: &Path) -> Option<&Rc<str>> {
        let identity = FileIdentity::of(path);
        let buffers = self.open.iter().filter(|(open, _)| FileIdentity::of(open) == identity);
        buffers.min_by_key(|(open, _)| *open).map(|(_, text)| text)
    }

    pub(crate) fn file(&self, path: &Path) -> Option<Rc<File>> {
        let text = self.text(path).ok().filter(|_| !is_script(path))?;
        let make = || File::parse(text.clone());
        Some(self.kept(&self.files, path, |file| Rc::ptr_eq(&file.tree.text, &text), make))
    }

    /// The file as the compiler finds it, with its warnings.
    pub(crate) fn machine(&self, path: &Path) -> Option<Rc<Machine>> {
        let text = self.text(path).ok().filter(|_| !is_script(path))?;
        let read = &|path: &Path| self.text(path);
        let make = || Machine::examine(path, &text, read, true);
        Some(self.kept(&self.machines, path, |machine| machine.is_current(read), make))
    }

    fn kept<T>(
        &self,
        cache: &RefCell<HashMap<PathBuf, Rc<T>>>,
        path: &Path,
        is_current: impl Fn(&T) -> bool,
        make: impl FnOnce() -> T,
    ) -> Rc<T> {
        let known = cache.borrow().get(path).cloned();
        known.filter(|known| is_current(known)).unwrap_or_else(|| {
            let fresh = Rc::new(make());
            if self.open.contains_key(path) {
                cache.borrow_mut().insert(path.into(), fresh.clone());
            }
            fresh
        })
    }

    pub(crate) fn list_open_paths(&self) -> impl Iterator<Item = &Path> {
        self.open.keys().map(PathBuf::as_path)
    }

    /// Compiles the file without the analysis, and caches nothing.
    pub(crate) fn compile(&self, path: &Path) -> Option<Machine> {
        Some(Machine::examine(path, &self.text(path).ok()?, &|part| self.text(part), false))
    }

    /// The machine's own file, and each part that it includes directly or indirectly.
    pub fn list_machine_files(&self, path: &Path) -> Vec<PathBuf> {
        let machine = self.machine(path);
        machine.iter().flat_map(|it| it.list_input_paths()).map(Into::into).collect()
    }

    /// Whether a part of an open machine has changed since that machine was last compiled.
    pub fn has_outdated_machine(&self) -> bool {
        self.machines.borrow().values().any(|machine| !machine.is_current(&|it| self.text(it)))
    }
}
