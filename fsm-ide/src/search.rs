//! Searches directories for machines and scripts.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::Workspace;

const REPOSITORY_MARKERS: [&str; 4] = [".git", ".hg", ".jj", ".svn"];

impl Workspace {
    /// The machines and scripts that may use the file at `path`.
    pub(crate) fn find_sources(&self, path: &Path) -> BTreeSet<PathBuf> {
        let roots = self.list_search_roots(path);
        let mut walks: Vec<_> = roots.iter().map(WalkDir::new).collect();
        if !self.is_in_search_root(path) {
            // Incomplete, so only for references: parts tend to be just below their hosts.
            let nearby = path.ancestors().nth(2).or(path.parent());
            walks.extend(nearby.map(|directory| WalkDir::new(directory).max_depth(3)));
        }
        let entries = walks
            .into_iter()
            .flat_map(|walk| walk.follow_links(true).into_iter().filter_entry(is_source).flatten());
        let files = entries.filter(|entry| entry.file_type().is_file()).map(DirEntry::into_path);
        let files = files.filter(|file| is_machine(file) || is_script(file));
        files.chain(self.list_open_paths().map(Into::into)).collect()
    }

    /// Whether `find_sources` covers all users of `path`. A buffer without a file has none.
    pub(crate) fn is_in_search_root(&self, path: &Path) -> bool {
        !path.is_absolute()
            || self.folders.iter().any(|directory| path.starts_with(directory))
            || find_project_root(path).is_some()
    }

    /// The workspace's directories and the file's project, without those that another contains.
    fn list_search_roots(&self, path: &Path) -> Vec<PathBuf> {
        let mut roots = self.folders.clone();
        if path.is_absolute() {
            roots.extend(find_project_root(path));
            // A link may lead into another project.
            let linked_root = path.canonicalize().ok().and_then(|it| find_project_root(&it));
            let is_listed = |linked: &PathBuf| {
                roots.iter().any(|root| root.canonicalize().is_ok_and(|it| linked.starts_with(it)))
            };
            let linked_root = linked_root.filter(|linked| !is_listed(linked));
            roots.extend(linked_root);
        }
        roots.sort();
        roots.dedup_by(|inner, outer| inner.starts_with(outer));
        roots
    }

    /// The names in `directory` that can continue an `include` path. Directories end in a slash.
    pub(crate) fn listing(&self, directory: &Path) -> BTreeSet<String> {
        let found = WalkDir::new(directory).follow_links(true).min_depth(1).max_depth(1);
        let found = found.into_iter().filter_entry(is_source).flatten().map(DirEntry::into_path);
        let unsaved = self.list_open_paths().filter(|path| path.parent() == Some(directory));
        let name = |path: PathBuf| {
            let name = path.file_name()?.to_str()?;
            if path.is_dir() {
                Some(format!("{name}/"))
            } else {
                is_machine(&path).then(|| name.into())
            }
        };
        found.chain(unsaved.map(Into::into)).filter_map(name).collect()
    }
}

/// The nearest repository around `path`, or else the outermost Cargo package.
fn find_project_root(path: &Path) -> Option<PathBuf> {
    // A repository of dotfiles does not make the whole home directory a project.
    let home = std::env::home_dir();
    let directories = path.ancestors().skip(1).filter(|&it| Some(it) != home.as_deref());
    let is_repository = |it: &&Path| REPOSITORY_MARKERS.iter().any(|name| it.join(name).exists());
    let repository = directories.clone().find(is_repository);
    let find_package = || directories.filter(|it| it.join("Cargo.toml").exists()).last();
    repository.or_else(find_package).map(Into::into)
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|actual| actual.eq_ignore_ascii_case(extension))
}

fn is_machine(path: &Path) -> bool {
    has_extension(path, "fsm") || has_extension(path, "json")
}

/// Whether `path` is a test script. Its buffer is tracked only so that a rename can edit it.
pub fn is_script(path: &Path) -> bool {
    has_extension(path, "script")
}

/// Excludes hidden files, and the output of a build or a package manager.
fn is_source(entry: &DirEntry) -> bool {
    let name = entry.file_name().as_encoded_bytes();
    let is_generated = entry.file_type().is_dir()
        && (name == b"node_modules" || entry.path().join("CACHEDIR.TAG").exists());
    entry.depth() == 0 || !(name.starts_with(b".") || is_generated)
}
