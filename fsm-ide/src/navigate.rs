//! Where a name is declared, and where it is used.

use std::collections::HashSet;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use fsm_lang::editor::beside;
use fsm_lang::keys::Shape;

use crate::identity::PathAliases;
use crate::machine::{Machine, Occurrence};
use crate::{NameKind, Site, Workspace, is_script};

/// A symbol, through every machine that shares a file in which it is written.
pub(crate) struct Reach {
    /// Each with the symbols that it is there. The first is the one that was asked about.
    pub(crate) machines: Vec<(Rc<Machine>, HashSet<usize>)>,
    /// Those that read one of its files, or may, but were not found to name it.
    pub(crate) bystanders: Vec<Rc<Machine>>,
    /// Every script that the search found, for any machine.
    pub(crate) script_paths: Vec<PathBuf>,
    pub(crate) aliases: PathAliases,
    pub(crate) kind: NameKind,
    /// The symbol's name, without scopes.
    pub(crate) name: String,
    /// Where it is written, by primary path.
    sites: HashSet<Site>,
}

impl Reach {
    /// The occurrence's site under its file's primary path.
    pub(crate) fn get_site(&self, machine: &Machine, occurrence: &Occurrence) -> Site {
        let site = machine.site_of(occurrence);
        Site { path: self.aliases.get_primary(&site.path), ..site }
    }

    /// The symbols of `machine` that are written at one of the known sites.
    pub(crate) fn find_symbols(&self, machine: &Machine) -> HashSet<usize> {
        let occurrences = machine.symbols().occurrences.iter();
        occurrences
            .filter(|it| it.kind == self.kind && self.sites.contains(&self.get_site(machine, it)))
            .map(|it| it.symbol)
            .collect()
    }

    fn has_site_in(&self, path: &Path) -> bool {
        let primary = self.aliases.get_primary(path);
        self.sites.iter().any(|site| site.path == primary)
    }

    fn shares_file_with(&self, machine: &Machine) -> bool {
        machine.list_input_paths().any(|path| self.has_site_in(path))
    }

    /// Each place once, in order.
    pub(crate) fn occurrences(&self) -> Vec<(Site, &Occurrence)> {
        let mut all = Vec::new();
        for (machine, symbols) in &self.machines {
            let found =
                machine.symbols().occurrences.iter().filter(|it| symbols.contains(&it.symbol));
            all.extend(found.map(|it| (self.get_site(machine, it), it)));
        }
        all.sort_by_cached_key(|(site, it)| {
            (site.path.clone(), site.range.start, !it.is_declaration)
        });
        all.dedup_by(|one, other| one.0 == other.0);
        all
    }
}

impl Workspace {
    /// What declares the name at `offset`, or the file that an `include` there names.
    pub fn definitions(&self, path: &Path, offset: usize) -> Vec<Site> {
        let declared = self.machine(path).and_then(|machine| {
            let symbol = machine.occurrence_at(offset)?.symbol;
            let found = machine.occurrences_of(symbol).filter(|it| it.is_declaration);
            let (own, others): (Vec<_>, _) =
                found.map(|it| machine.site_of(it)).partition(|it| it.path == path);
            let is_there = own.iter().any(|site| crate::touches(&site.range, offset));
            Some(if own.is_empty() || (is_there && !others.is_empty()) { others } else { own })
        });
        declared.or_else(|| Some(vec![self.included_at(path, offset)?])).unwrap_or_default()
    }

    fn included_at(&self, path: &Path, offset: usize) -> Option<Site> {
        let file = self.file(path)?;
        let entry = file
            .tree
            .entry_at(offset)
            .filter(|&it| matches!(file.roles[it].shape(), Some(Shape::Path)))?;
        let part = beside(path.to_str()?, file.tree.string(entry)?);
        self.text(part.as_ref()).is_ok().then(|| Site { path: part.into(), range: 0..0 })
    }

    /// Every occurrence of the name at `offset`, in parts, hosts and scripts too, and whether it declares it.
    pub fn references(&self, path: &Path, offset: usize) -> Vec<(Site, bool)> {
        let Some(reach) = self.reach(path, offset) else { return Vec::new() };
        let in_machines =
            reach.occurrences().into_iter().map(|(site, it)| (site, it.is_declaration));
        let scripts = reach.script_paths.iter().flat_map(|it| self.find_script_uses(it, &reach));
        in_machines.chain(scripts.flatten().map(|found| (found.site, false))).collect()
    }

    /// Those in the file itself.
    pub fn highlights(&self, path: &Path, offset: usize) -> Vec<Range<usize>> {
        let Some(machine) = self.machine(path) else { return Vec::new() };
        let symbol = machine.occurrence_at(offset).map(|it| it.symbol);
        machine
            .own_occurrences()
            .filter(|it| Some(it.symbol) == symbol)
            .map(|it| it.range.clone())
            .collect()
    }

    pub(crate) fn reach(&self, path: &Path, offset: usize) -> Option<Reach> {
        let machine = self.machine(path)?;
        let &Occurrence { kind, ref range, .. } = machine.occurrence_at(offset)?;
        let aliases = PathAliases::default();
        // An open file must be edited under the path of its buffer.
        for open_path in [path].into_iter().chain(self.list_open_paths()) {
            aliases.get_primary(open_path);
        }
        let (mut script_paths, machine_paths): (Vec<_>, Vec<_>) =
            self.find_sources(path).into_iter().partition(|source| is_script(source));
        script_paths.retain(|script| aliases.get_primary(script) == *script);
        let may_have_parts = |host: &&PathBuf| {
            *host != path
                && self.text(host).is_ok_and(|text| text.to_ascii_lowercase().contains("include"))
        };
        let hosts = machine_paths.iter().filter(may_have_parts).filter_map(|it| self.compile(it));
        let mut machines: Vec<_> = [machine.clone()]
            .into_iter()
            .chain(hosts.map(Rc::new))
            .map(|it| (it, HashSet::new()))
            .collect();
        let mut reach = Reach {
            machines: Vec::new(),
            bystanders: Vec::new(),
            script_paths,
            aliases,
            kind,
            name: self.text(path).ok()?[range.clone()].into(),
            sites: HashSet::from([Site { path: path.into(), range: range.clone() }]),
        };
        let mut site_count = 0;
        while std::mem::replace(&mut site_count, reach.sites.len()) < reach.sites.len() {
            for (machine, symbols) in &mut machines {
                if reach.shares_file_with(machine) {
                    *symbols = reach.find_symbols(machine);
                    for occurrence in symbols.iter().flat_map(|&it| machine.occurrences_of(it)) {
                        reach.sites.insert(reach.get_site(machine, occurrence));
                    }
                }
            }
        }
        for (machine, symbols) in machines {
            if !symbols.is_empty() {
                reach.machines.push((machine, symbols));
            } else if reach.shares_file_with(&machine)
                || machine.may_read(|it| reach.has_site_in(it))
            {
                reach.bystanders.push(machine);
            }
        }
        Some(reach)
    }
}
