//! Doc comments in the file's wording.

use std::fmt::Write;

use fsm_model::{Effect, Model, Rule, Run, StateId};

/// `text` as inline code, whatever it holds.
pub(super) fn code(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        // rustc refuses comments with characters that change the direction of text.
        if character.is_control()
            || matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
        {
            shown.extend(character.escape_unicode());
        } else {
            shown.push(character);
        }
    }
    let longest_run = shown.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run + 1);
    let padding = if longest_run == 0 { "" } else { " " };
    format!("{fence}{padding}{shown}{padding}{fence}")
}

/// The lines of a state's documentation.
pub(super) fn state(model: &Model, id: StateId) -> Vec<String> {
    let state = model.state(id);
    let mut title = format!(" {}", code(&state.name));
    if state.parent != StateId::MACHINE {
        let _ = write!(title, ", in {}", code(&model.state(state.parent).name));
    }
    let notes = [
        (model.state(state.parent).initial == id, " Initial."),
        (state.parallel, " Parallel."),
        (!state.interruptible, " Not interruptible."),
        (state.is_final, " Final."),
    ];
    title.push('.');
    title.extend(notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)));
    let mut lines = vec![title];
    lines.extend(transitions(model, state.owned()));
    lines.extend(transitions(model, state.reactions));
    lines
}

/// A Markdown list, after a blank line.
pub(super) fn transitions(model: &Model, run: Run) -> impl Iterator<Item = String> {
    let items = model.rules[run.indices()].iter().map(|each| transition(model, each));
    (!run.is_empty()).then(String::new).into_iter().chain(items)
}

fn transition(model: &Model, transition: &Rule) -> String {
    let target = || code(&model.state(transition.target).name);
    let mut line = match transition.effect {
        Effect::To => format!(" - to {}", target()),
        Effect::Push => format!(" - push {}", target()),
        Effect::Clear => format!(" - clear to {}", target()),
        Effect::Pop => " - pop".into(),
        _ if transition.is_reaction => " - react".into(),
        _ => " - stay".into(),
    };
    if let Some(history) = transition.history {
        let _ = write!(line, " with {} history", history.name());
    }
    if let Some(action) = transition.action() {
        let _ = write!(line, ", reporting {}", code(&model.actions[usize::from(action)]));
    }
    format!("{line}: {}", code(&model.reason(Some(transition), None).to_string()))
}
