//! The files that a machine includes, read through Bevy's asset system.

use std::collections::{BTreeSet, HashMap};
use std::io;

use bevy_asset::{AssetPath, LoadContext};

/// The bytes of a part, or why there are none.
pub(crate) type Contents = Result<Vec<u8>, String>;

/// Stands between the compiler, which cannot wait for a file, and Bevy, which makes it wait.
pub(crate) struct Files {
    machine: AssetPath<'static>,
    /// By the paths that the compiler uses, which start with the machine's source.
    known: HashMap<String, Contents>,
    missed: BTreeSet<String>,
}

impl Files {
    pub(crate) fn new(machine: AssetPath<'static>, bytes: Vec<u8>) -> Self {
        let known = HashMap::from([(machine.to_string(), Ok(bytes))]);
        Self { machine, known, missed: BTreeSet::new() }
    }

    /// Fails for a file that has not been fetched, and notes it for the next fetch.
    pub(crate) fn get(&mut self, name: &str) -> io::Result<Vec<u8>> {
        let Some(contents) = self.known.get(name) else {
            self.missed.insert(name.into());
            return Err(io::ErrorKind::WouldBlock.into());
        };
        contents.clone().map_err(io::Error::other)
    }

    pub(crate) fn has_missed(&self) -> bool {
        !self.missed.is_empty()
    }

    pub(crate) async fn fetch_missed(&mut self, context: &LoadContext<'_>) {
        for name in std::mem::take(&mut self.missed) {
            let contents = match self.locate(&name) {
                Some(part) => read(context, &part).await,
                None => Err("it lies outside its machine's asset source".into()),
            };
            self.known.insert(name, contents);
        }
    }

    /// The machine's file, and each part that was looked for, whether or not it exists.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (AssetPath<'static>, &Contents)> {
        self.known.iter().filter_map(|(name, contents)| Some((self.locate(name)?, contents)))
    }

    fn locate(&self, name: &str) -> Option<AssetPath<'static>> {
        let source = self.machine.source();
        let path = match source.as_str() {
            Some(source) => name.strip_prefix(source)?.strip_prefix("://")?,
            None => name,
        };
        // Parsing it would take a `#` for the start of a label.
        let part = AssetPath::from_path_buf(path.into()).with_source(source.clone_owned());
        // Bevy checks the paths of loads, but not those of reads. A game that has loaded the machine
        // from outside has made its choice.
        (!part.is_unapproved() || self.machine.is_unapproved()).then_some(part)
    }
}

/// Does not make `part` a loader dependency: see [`crate::watch`].
async fn read(context: &LoadContext<'_>, part: &AssetPath<'static>) -> Contents {
    let mut scratch = context.begin_labeled_asset();
    scratch.read_asset_bytes(part).await.map_err(|error| error.to_string())
}
