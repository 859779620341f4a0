//! Each state's name with its scopes, now and formerly.

use std::collections::{HashMap, HashSet};

use crate::data::Quoted;
use crate::diagnostic::Sink;
use crate::document::State;
use crate::limits;

pub(super) struct FullName {
    pub(super) name: Quoted,
    pub(super) formerly: Vec<Quoted>,
}

/// What goes before the names in a scope: each is empty, or ends in a dot.
struct Prefixes {
    /// The present one first.
    scope: Vec<String>,
    /// The same for the top of the file that it is written in.
    file: Vec<String>,
}

/// For the machine and then each state, in file order.
pub(super) fn full_names(root: &State, sink: &mut Sink) -> Option<Vec<FullName>> {
    let mut naming = Naming { names: Vec::new(), guesses: Vec::new(), sink };
    let top = Prefixes { scope: vec![String::new()], file: vec![String::new()] };
    naming.add(root, &top)?;
    let Naming { mut names, guesses, .. } = naming;
    if guesses.is_empty() {
        return Some(names);
    }
    let all = names[1..].iter().flat_map(|each| each.formerly.iter().chain([&each.name]));
    let taken: HashSet<_> = all.map(|name| name.text().to_owned()).collect();
    let mut claims = HashMap::<_, usize>::new();
    for (_, name) in &guesses {
        *claims.entry(name.text()).or_default() += 1;
    }
    for (state, name) in &guesses {
        if claims[name.text()] == 1 && !taken.contains(name.text()) {
            names[*state].formerly.push(name.clone());
        }
    }
    Some(names)
}

struct Naming<'a> {
    names: Vec<FullName>,
    /// A bare `formerly` in a scope may also be from before the state had one. That reading holds
    /// if no other state has a claim to it.
    guesses: Vec<(usize, Quoted)>,
    sink: &'a mut Sink,
}

impl Naming<'_> {
    fn add(&mut self, state: &State, around: &Prefixes) -> Option<()> {
        let (index, span) = (self.names.len(), state.name.span());
        let count = around.scope.len().max(around.file.len()) * (1 + state.formerly.len());
        let is_plain = matches!(&around.scope[..], [only] if only.is_empty());
        self.sink.within(limits::EARLIER_NAMES, count - 1, span).then_some(())?;
        let mut names: Vec<_> = under(&around.scope, &state.name).collect();
        for earlier in &state.formerly {
            if earlier.text().contains('.') || earlier.text() == state.name.text() {
                names.extend(under(&around.file, earlier));
            } else {
                names.extend(under(&around.scope, earlier));
                self.guesses.extend(
                    under(&around.file, earlier).map(|name| (index, name)).filter(|_| !is_plain),
                );
            }
        }
        (is_plain || self.sink.within(limits::NAME, names[0].text().len(), span)).then_some(())?;

        let inside = state.is_scoped.then(|| {
            let scope: Vec<_> = names.iter().map(|name| format!("{}.", name.text())).collect();
            let file = if state.include.is_some() { &scope } else { &around.file }.clone();
            Prefixes { scope, file }
        });
        self.names.push(FullName { name: names.remove(0), formerly: names });
        state
            .children
            .iter()
            .try_for_each(|child| self.add(child, inside.as_ref().unwrap_or(around)))
    }
}

fn under(prefixes: &[String], name: &Quoted) -> impl Iterator<Item = Quoted> {
    prefixes.iter().map(|prefix| match &**prefix {
        "" => name.clone(),
        _ => Quoted::whole(&format!("{prefix}{}", name.text()), name.span()),
    })
}
