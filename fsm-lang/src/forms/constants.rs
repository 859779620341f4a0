//! The top-level keys that only JSON and binary have: `constants`, in place of `local`, `parts` and `$schema`.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::Code;
use crate::data::{Constant, Constants, Data, Entry, File, Kind, Quoted};
use crate::diagnostic::Sink;
use crate::suggest::is_spelling_of;

const HELP: &str = "write `\"constants\": { \"attackRange\": 1.1 }`";

pub(super) fn split_off(mut machine: Data, sink: &mut Sink) -> File {
    let (mut constants, mut parts) = (Constants::new(), BTreeMap::new());
    if let Kind::Table(entries) = &machine.kind {
        let mut rest = Vec::new();
        for entry in entries.iter() {
            match entry.key.as_ref().map(Quoted::text) {
                Some("$schema") => {}
                Some(key) if is_spelling_of(key, "constants") => {
                    read(&entry.value, &mut constants, sink);
                }
                Some("parts") => read_parts(&entry.value, &mut parts, sink),
                _ => rest.push(entry.clone()),
            }
        }
        machine.kind = Kind::Table(rest.into());
    }
    File { machine, constants, parts }
}

fn read_parts(object: &Data, parts: &mut BTreeMap<String, Rc<File>>, sink: &mut Sink) {
    let help = "write `\"parts\": { \"swing.fsm\": { \"states\": ... } }`";
    if !matches!(&object.kind, Kind::Table(all) if all.iter().all(|entry| entry.key.is_some())) {
        return sink.error(Code::WrongValue, object.span, "`parts` takes an object", help);
    }
    for (name, value) in
        object.entries().iter().filter_map(|it| Some((it.key.as_ref()?, &it.value)))
    {
        let part = split_off(value.clone(), sink);
        if !part.parts.is_empty() {
            let help = "list them beside it, in the machine's `parts`";
            sink.error(Code::MisplacedKey, name.span(), "a part cannot have `parts` itself", help);
        }
        if parts.insert(name.text().into(), part.into()).is_some() {
            let message = format!("the part `{}` is given twice", name.text());
            sink.error(Code::Duplicate, name.span(), message, "keep one of them");
        }
    }
}

fn read(object: &Data, constants: &mut Constants, sink: &mut Sink) {
    let entries = match &object.kind {
        Kind::Table(entries) if entries.iter().all(|entry| entry.key.is_some()) => entries,
        Kind::Invalid => return,
        _ => return sink.error(Code::WrongValue, object.span, "`constants` takes an object", HELP),
    };
    for Entry { key, value } in entries.iter() {
        let Some(name) = key else { continue };
        if !matches!(value.kind, Kind::Number(..) | Kind::Bool(_) | Kind::Invalid) {
            let message =
                format!("expected a number or a boolean, found {}", value.kind.describe());
            sink.error(Code::WrongValue, value.span, message, HELP);
        }
        let constant = Constant { name: name.span(), value: value.clone() };
        if let Some(first) = constants.insert(name.text().into(), constant) {
            sink.twice(&format!("the constant `{}`", name.text()), name.span(), first.name);
        }
    }
}
