//! The machine's files as they were read. No other file can be written.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use fsm_lang::Report;
use fsm_lang::tuning::{self, Tunables};

use crate::rewrite::rewrite;

#[derive(PartialEq)]
pub(super) struct Files {
    machine: String,
    contents: BTreeMap<String, Vec<u8>>,
}

impl Files {
    pub(super) fn read(machine: &Path) -> (Self, Option<Tunables>) {
        let mut contents = BTreeMap::new();
        let mut read = |path: &str| {
            let bytes = read_plain(path)?;
            contents.insert(path.into(), bytes.clone());
            Ok(bytes)
        };
        let machine = machine.to_string_lossy().into_owned();
        let tunables =
            read(&machine).ok().and_then(|bytes| tuning::find(&machine, &bytes, &mut read).ok());
        (Self { machine, contents }, tunables)
    }

    pub(super) fn bytes(&self, path: &str) -> Result<&[u8], String> {
        let bytes = self.contents.get(path).map(Vec::as_slice);
        bytes.ok_or_else(|| format!("{path} is not a file of this machine"))
    }

    /// The machine as it would be with `bytes` in the file `changed`.
    pub(super) fn compile_with(&self, changed: &str, bytes: &[u8]) -> Result<Tunables, Report> {
        let mut read = |path: &str| {
            let found = if path == changed { Ok(bytes) } else { self.bytes(path) };
            found.map(<[u8]>::to_vec).map_err(io::Error::other)
        };
        tuning::find(&self.machine, &read(&self.machine).unwrap_or_default(), &mut read)
    }

    /// Replaces a file in one step, unless it or another is no longer as it was read.
    pub(super) fn write(&mut self, path: &str, bytes: &[u8]) -> Result<(), String> {
        self.bytes(path)?;
        let is_stale =
            |(path, read): &(&String, &Vec<u8>)| read_plain(path).ok().as_ref() != Some(read);
        if let Some((stale, _)) = self.contents.iter().find(is_stale) {
            return Err(format!("{stale} has changed on disk, so nothing was written; try again"));
        }
        rewrite(path.as_ref(), bytes)?;
        self.contents.insert(path.into(), bytes.into());
        Ok(())
    }
}

/// Reading a pipe again would block.
fn read_plain(path: &str) -> io::Result<Vec<u8>> {
    if Path::new(path).is_file() {
        fsm_lang::read_file(path)
    } else {
        Err(io::ErrorKind::NotFound.into())
    }
}
