//! What no script has made a machine do.

use super::Subject;

pub(super) fn lines(subject: &Subject) -> Vec<String> {
    let (model, tally) = (subject.model(), &subject.tally);
    let share = |counts: &[u64]| {
        format!("{} of {}", counts.iter().filter(|&&it| it > 0).count(), counts.len())
    };
    let heading = format!(
        "\ncoverage of {}: {} states, {} transitions, options and reactions",
        subject.path(),
        share(&tally.entries),
        share(&tally.firings)
    );
    let states =
        model.state_ids().filter(|state| tally.entries[state.position()] == 0).map(|state| {
            let place = subject.place(subject.spans.states[state.index()]);
            format!("  {place}: never entered: {}", model.state(state).name)
        });
    let rules = model.rules.iter().enumerate().filter(|&(id, _)| tally.firings[id] == 0).map(
        |(id, rule)| {
            let (place, origin) = (subject.place(subject.spans.rules[id]), subject.origin(id));
            let what = match rule.chance {
                _ if rule.is_reaction => format!("a reaction in {origin}"),
                Some(_) => format!("the option {origin} -> {}", subject.outcome(id)),
                None => format!("{origin} -> {}", subject.outcome(id)),
            };
            let on =
                rule.on.iter().map(|&it| format!("on {}", model.messages[usize::from(it)].name));
            let wording = (!rule.wording.is_empty()).then(|| rule.wording.to_string());
            let when = on.chain(wording).collect::<Vec<_>>().join(", ");
            let when = if when.is_empty() { when } else { format!(" ({when})") };
            format!("  {place}: never fired: {what}{when}")
        },
    );
    [heading].into_iter().chain(states).chain(rules).collect()
}
