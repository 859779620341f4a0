//! A finding in words, and as JSON.

use std::path::PathBuf;

use fsm_core::Definition;
use fsm_lang::promise::{Checkpoints, Pledge, Promise};
use fsm_prove::{Finding, Verdict};
use serde_json::json;

use crate::output::{self, counted};

/// The most lines of a script that are printed.
const MOST_LINES: usize = 40;

pub(super) fn word(verdict: &Verdict) -> &'static str {
    match verdict {
        Verdict::Holds => "holds",
        Verdict::Broken => "broken",
        Verdict::Undecided(_) => "undecided",
    }
}

/// It has no room for why a promise is undecided, so that goes to standard error.
pub(super) fn object(file: &str, promise: &Promise, finding: &Finding) -> serde_json::Value {
    if let Verdict::Undecided(why) = &finding.verdict {
        output::note(&format!("{file}: `{}` is undecided: {why}", promise.name));
    }
    let checked_after: &[_] = match promise.checkpoints {
        Checkpoints::Updates => &["update"],
        Checkpoints::AllCalls => &["start", "message", "update"],
    };
    json!({
        "promise": promise.name,
        "verdict": word(&finding.verdict),
        "script": finding.script,
        "checkedAfter": checked_after,
    })
}

pub(super) fn describe(
    definition: &Definition,
    promise: &Promise,
    finding: &Finding,
    saved: Option<PathBuf>,
) -> Vec<String> {
    let report = definition.warnings().report();
    let place = format!(" ({})", output::place(promise.span, report));
    let (colour, place) = match finding.verdict {
        Verdict::Holds => ("32", ""),
        Verdict::Broken => ("1;91", &*place),
        Verdict::Undecided(_) => ("1;93", &*place),
    };
    let mut details = match (&finding.verdict, &finding.script) {
        (Verdict::Undecided(why), _) => vec![why.clone()],
        (Verdict::Broken, None) => vec!["no run makes it true".into()],
        (_, script) => script.iter().flat_map(|text| text.lines().map(Into::into)).collect(),
    };
    if let Some(more) = details.len().checked_sub(MOST_LINES).filter(|&more| more > 1) {
        let gap =
            format!("# {} left out here; `--scripts FOLDER` saves all", counted(more, "line"));
        details.splice(MOST_LINES / 2..MOST_LINES / 2 + more, [gap]);
    }
    details.extend(saved.map(|path| {
        let [machine, script] = [report.source.path(), &path.to_string_lossy()].map(argument);
        format!("# To watch it: fsm view {machine} --script {script}")
    }));
    let checkpoints = match promise.checkpoints {
        Checkpoints::Updates => "each update",
        Checkpoints::AllCalls if matches!(promise.pledge, Pledge::ReturnsTo { .. }) => {
            "each update, and its goal after each message too"
        }
        Checkpoints::AllCalls => "start, each message and each update",
    };
    let (verdict, name) = (word(&finding.verdict), &promise.name);
    let heading =
        format!("  \x1b[{colour}m{verdict:<9}\x1b[0m  {name}{place}, checked after {checkpoints}");
    [heading].into_iter().chain(details.iter().map(|line| format!("{:15}{line}", ""))).collect()
}

/// Double quotes serve in the shells of Windows too.
fn argument(path: &str) -> String {
    if path.contains(char::is_whitespace) { format!("\"{path}\"") } else { path.into() }
}
