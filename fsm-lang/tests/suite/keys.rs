//! The key table agrees with the reader and with the manual.

use std::fs;

use fsm_lang::Code;
use fsm_lang::keys::{Key, Place, Shape};

use crate::{accept, reject};

fn all() -> impl Iterator<Item = (Place, &'static Key)> {
    Place::ALL.iter().flat_map(|&place| place.keys().iter().map(move |key| (place, key)))
}

/// A machine whose one table at `place` has `entries`, and whatever else it cannot do without.
fn machine(place: Place, entries: &str) -> String {
    let needed = |key: &str, value: &str| {
        if entries.starts_with(&format!("{key} =")) {
            String::new()
        } else {
            format!("{key} = {value},")
        }
    };
    let states = needed("states", "{ B = {} }");
    match place {
        Place::Machine => format!("{{ {states} {entries} }}"),
        Place::State => format!("{{ states = {{ A = {{ {states} {entries} }} }} }}"),
        Place::Transition if entries.starts_with("push =") => {
            format!("{{ {states} anyState = {{ {{ {entries} }} }} }}")
        }
        Place::Transition => {
            format!("{{ {states} anyState = {{ {{ {} {entries} }} }} }}", needed("to", "'B'"))
        }
        Place::Option => {
            format!("{{ {states} anyState = {{ {{ choose = {{ {{ {entries} }} }} }} }} }}")
        }
        Place::Reaction => {
            format!("{{ {states} reactions = {{ {{ {} {entries} }} }} }}", needed("action", "'a'"))
        }
        Place::Promise => format!("{{ {states} promises = {{ p = {{ {entries} }} }} }}"),
        Place::Parameter => {
            let value_type = needed("type", "'int'");
            format!("{{ {states} parameters = {{ p = {{ {value_type} {entries} }} }} }}")
        }
    }
}

#[test]
fn the_reader_refuses_a_value_of_another_type() {
    for (place, key) in all() {
        let wrong = match key.shape {
            Shape::Flag(_) | Shape::Count(_) | Shape::Literal => "'text'",
            Shape::FlagOrName => "1",
            _ => "false",
        };
        let report = reject(machine(place, &format!("{} = {wrong}", key.name)));
        let mut errors = report.diagnostics.iter();
        let found =
            errors.any(|it| it.code == Code::WrongValue && report.source.slice(it.span()) == wrong);
        assert!(found, "{} in {place:?}:\n{report}", key.name);
    }
}

#[test]
fn a_flag_at_its_default_is_as_good_as_absent() {
    for (place, key) in all() {
        if let Shape::Flag(default) = key.shape {
            let given = accept(machine(place, &format!("{} = {default}", key.name)));
            assert!(given.model == accept(machine(place, "")).model, "{}", key.name);
        }
    }
}

#[test]
fn the_manual_names_every_key() {
    let page = fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/language.md"));
    let page = page.unwrap();
    let section = page.split("\n## ").find(|section| section.starts_with("Keys")).unwrap();
    let rows = section.lines().filter_map(|row| row.strip_prefix('|')?.split('|').next());
    let code = rows.flat_map(|cell| cell.split('`').skip(1).step_by(2));
    let listed: Vec<_> = code.filter_map(|code| code.split(' ').next()).collect();
    for (_, key) in all() {
        assert!(listed.contains(&key.name), "the manual has no row for `{}`", key.name);
    }
    for name in listed {
        assert!(all().any(|(_, key)| key.name == name), "the language has no key `{name}`");
    }
}
