//! `formerly` and `retired`: a name in a save must have one meaning.

use std::collections::HashMap;

use super::Resolver;
use crate::data::Quoted;
use crate::diagnostic::Sink;
use crate::{Code, Diagnostic};

impl Resolver<'_> {
    pub(super) fn check_earlier_names(&mut self) {
        let (states, parameters) = (&self.names[1..], &self.document.parameters);
        let (settings, retired) = (&self.document.settings, &self.document.retired);
        let is_setting = |name: &Quoted| settings.iter().any(|it| it.name.text() == name.text());
        check(
            "state",
            states.iter().map(|state| &state.name),
            states.iter().flat_map(|state| &state.formerly),
            self.sink,
        );
        check(
            "parameter",
            parameters.iter().chain(settings).map(|parameter| &parameter.name),
            parameters
                .iter()
                .chain(settings)
                .flat_map(|each| &each.formerly)
                // A parameter that has become a setting is rightly called retired.
                .chain(retired.iter().filter(|name| !is_setting(name))),
            self.sink,
        );
    }
}

fn check<'a>(
    kind: &str,
    current: impl Iterator<Item = &'a Quoted>,
    earlier: impl Iterator<Item = &'a Quoted>,
    sink: &mut Sink,
) {
    let current: HashMap<_, _> = current.map(|name| (name.text(), name.span())).collect();
    let mut claimed = HashMap::new();
    for name in earlier {
        let (text, span) = (name.text(), name.span());
        if let Some(&declared) = current.get(text) {
            let message = format!("`{text}` cannot be an earlier name, since a {kind} has it now");
            let help = "a save could mean either; remove it here, or rename that one";
            let error = Diagnostic::new(Code::NameClash, span, message, help);
            sink.push(error.also(declared, "declared here"));
        } else if let Some(first) = claimed.insert(text, span) {
            sink.twice(&format!("the earlier {kind} name `{text}`"), span, first);
        }
    }
}
