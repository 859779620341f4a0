//! `promises`.

use std::collections::HashMap;

use super::reader::{Given, Reader};
use crate::data::{Data, Kind, Quoted};
use crate::keys::PromiseKeys;
use crate::promise::Pledge;
use crate::{Code, Diagnostic, limits};

#[derive(Debug)]
pub(crate) struct Promise {
    pub(crate) name: Quoted,
    pub(crate) pledge: Pledge<Quoted>,
}

const EXAMPLE: &str = "[\"it can flee\"] = { reaches = \"isIn(Flee)\" }";

impl Reader<'_> {
    pub(super) fn promises(&mut self, key: Given<'_>) -> Vec<Promise> {
        let entries = self.entries(key, EXAMPLE);
        if !self.sink.within(limits::PROMISES, entries.len(), key.span) {
            return Vec::new();
        }
        let mut places = HashMap::new();
        let promises = entries.iter().filter_map(|entry| {
            let Some(name) = &entry.key else {
                let help = format!("give it a name: `{EXAMPLE}`");
                return self.wrong(&entry.value, "`name = { ... }` for a promise", &help);
            };
            if let Some(first) = places.insert(name.text(), name.span()) {
                let message = format!("the promise `{}` is given twice", name.text());
                let error = Diagnostic::new(Code::Duplicate, name.span(), message, "rename one");
                self.sink.push(error.also(first, "first given here"));
            }
            Some(Promise { name: self.sentence(name), pledge: self.pledge(&entry.value)? })
        });
        promises.collect()
    }

    /// Nothing refers to a promise, so its name may hold a `.`.
    fn sentence(&mut self, name: &Quoted) -> Quoted {
        self.declared(&Quoted::whole(&name.text().replace('.', " "), name.span()));
        name.clone()
    }

    fn pledge(&mut self, table: &Data) -> Option<Pledge<Quoted>> {
        let errors_before = self.sink.errors();
        let PromiseKeys { never, reaches, returns_to, unless } =
            PromiseKeys::read(|place| self.keys(table, place))?;
        if let Some(key) = unless.filter(|_| returns_to.is_none()) {
            self.misplaced(key, "is only for `returnsTo`", "add `and not ...` to the expression");
        }
        if let [first, second, ..] =
            [never, reaches, returns_to].iter().flatten().collect::<Vec<_>>()[..]
        {
            self.misplaced(
                *second,
                &format!("cannot go with `{}`", first.name),
                "make two promises",
            );
        }
        let [never, reaches, goal, unless] =
            [never, reaches, returns_to, unless].map(|key| self.claim(key?));
        let pledge = never
            .map(Pledge::Never)
            .or(reaches.map(Pledge::Reaches))
            .or(goal.map(|goal| Pledge::ReturnsTo { goal, unless }));
        if pledge.is_none() && self.sink.errors() == errors_before {
            let help = "add `never`, `reaches` or `returnsTo`, with an expression in quotes";
            self.sink.error(Code::MissingKey, table.span, "this promises nothing", help);
        }
        pledge
    }

    fn claim(&mut self, key: Given<'_>) -> Option<Quoted> {
        let Kind::String(text) = &key.value.kind else {
            let help = "write it in quotes, as one string: `\"isIn(Dead) and health > 0\"`";
            return self.wrong(key.value, &format!("an expression for `{}`", key.name), help);
        };
        Some(text.clone())
    }
}
