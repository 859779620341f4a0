//! What a diagram says of a rule, or of a state's own steps.

use fsm_core::Effect;

use super::fold::Transition;

/// `push: on alarm and health < 20 / shout`
pub(super) fn wording(transition: Transition<'_>) -> String {
    let reason = transition.reason().to_string();
    // The arrow's source already says so.
    let prefix = if transition.is_any_state() { "any state, " } else { "" };
    let reason = reason.strip_prefix(prefix).unwrap_or(&reason);
    match transition.effect() {
        Effect::To => format!("{reason}{}", details(transition)),
        Effect::Stay => format!("stay: {reason}{}{}", details(transition), action(transition)),
        effect => format!("{}: {reason}{}", effect.label(), details(transition)),
    }
}

/// What a transition's own summary leaves out.
pub(super) fn details(transition: Transition<'_>) -> String {
    let history = transition.history().map(|history| format!(" ({} history)", history.name()));
    let action = (transition.effect() != Effect::Stay).then(|| action(transition));
    let force = transition.is_forced().then(|| " (forced)".to_owned());
    let weight = transition.weight().map(|weight| format!(" (weight {weight})"));
    let cooldowns = transition.cooldowns().map(|length| format!(" (cooldown {length} s)"));
    let assigned = transition.assignments().map(|assignment| format!(" / {assignment}"));
    let sent = transition.sent().map(|message| format!(" / send {message}"));
    let marks = history.into_iter().chain(force).chain(weight).chain(cooldowns);
    marks.chain(assigned).chain(sent).chain(action).collect()
}

pub(super) fn reaction(rule: Transition<'_>) -> String {
    format!("react: {}{}{}", rule.reason(), details(rule), action(rule))
}

/// `enter: combo = 0, alert = true`, unless there are no items.
pub(super) fn note(key: &str, items: impl Iterator<Item = impl ToString>) -> Option<String> {
    let items: Vec<_> = items.map(|item| item.to_string()).collect();
    (!items.is_empty()).then(|| format!("{key}: {}", items.join(", ")))
}

fn action(transition: Transition<'_>) -> String {
    transition.action().map_or_default(|action| format!(" / {action}"))
}
