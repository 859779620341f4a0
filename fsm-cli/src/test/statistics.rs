//! Where a machine's time goes, and what it draws.

use unicode_width::UnicodeWidthStr;

use super::Subject;
use crate::output::counted;

pub(super) fn lines(subject: &Subject) -> Vec<String> {
    let (model, tally, runs) = (subject.model(), &subject.tally, counted(subject.runs, "run"));
    let mut lines =
        vec![format!("\nstatistics of {}: {runs}, {:.1} s in all", subject.path(), tally.seconds)];
    lines.extend(table(model.state_ids().map(|state| {
        let indent = "  ".repeat(model.lineage(state).count() - 1);
        let share = percent(tally.seconds_in[state.position()], tally.seconds);
        let entries = tally.entries[state.position()];
        (
            format!("{indent}{}", model.state(state).name),
            format!("{share} of the time, entered {}", times(entries)),
        )
    })));
    for (id, rule) in model.rules.iter().enumerate() {
        let Some(options) = rule.chance.map(|it| it.options.indices()).filter(|it| it.start == id)
        else {
            continue;
        };
        let draws: u64 = tally.firings[options.clone()].iter().sum();
        let (origin, place) = (subject.origin(id), subject.place(subject.spans.rules[id]));
        lines.push(format!("  choose in {origin} ({place}), drawn {}", times(draws)));
        #[expect(clippy::cast_precision_loss, reason = "shown to a tenth of a percent")]
        lines.extend(table(options.map(|option| {
            let count = tally.firings[option];
            let share = percent(count as f64, draws as f64);
            (
                format!("    {}", subject.outcome(option)),
                format!("{share} of the draws, {}", times(count)),
            )
        })));
    }
    lines
}

fn times(count: u64) -> String {
    counted(count as usize, "time")
}

fn percent(part: f64, whole: f64) -> String {
    format!("{:5.1}%", if whole > 0.0 { 100.0 * part / whole } else { 0.0 })
}

fn table(rows: impl Iterator<Item = (String, String)>) -> impl Iterator<Item = String> {
    let rows: Vec<_> = rows.collect();
    let width = rows.iter().map(|(name, _)| name.width()).max().unwrap_or(0);
    rows.into_iter()
        .map(move |(name, rest)| format!("{name}{}  {rest}", " ".repeat(width - name.width())))
}
