//! `docs/diagnostics.md` has an entry for every error and warning, and its examples are true.

use fsm_cli::runner::{Failure, Runner, Style};
use fsm_lang::script::Script;
use fsm_lang::{Code, Report};

const PAGE: &str = include_str!("../../../docs/diagnostics.md");

fn check_machine(text: &str) -> Report {
    let outcome = fsm_lang::compile("example.fsm", text.as_bytes());
    outcome.map_or_else(|rejected| rejected.errors, |accepted| accepted.warnings)
}

fn run_script(text: &str) -> Report {
    let machine = fsm_tests::load("{ states = { Idle = {}, Chase = {} } }").spawn();
    let outcome = Script::parse("example.script", text.as_bytes())
        .map_err(Failure::from)
        .and_then(|script| Runner::new(machine, Style::Changes).run(&script, &mut Vec::new()));
    let Err(Failure::Diagnostics(report)) = outcome else { panic!("{text} gave {outcome:?}") };
    report
}

#[test]
fn every_code_has_an_entry_whose_example_gives_it() {
    let entries: Vec<_> = PAGE.split("\n### `").skip(1).collect();
    assert_eq!(entries.len(), Code::ALL.len(), "one entry for each code");
    for &code in Code::ALL {
        let entry = entries.iter().find(|entry| entry.starts_with(&format!("{}`", code.name())));
        let entry = entry.unwrap_or_else(|| panic!("`{}` has no entry", code.name()));
        // A binary file cannot be shown, nor a machine that is too large to check or to plan.
        // A conflict takes three files.
        if matches!(
            code,
            Code::BadBinary | Code::Unchecked | Code::Slow | Code::ConflictingDeclarations
        ) {
            continue;
        }
        let block = entry.split("```").nth(1).expect("the entry has an example");
        let (language, example) = block.split_once('\n').unwrap();
        let report = if language == "lua" { check_machine(example) } else { run_script(example) };
        let comment = example.lines().next().unwrap().trim_start_matches(['-', '#', ' ']);
        let found: Vec<_> =
            report.diagnostics.iter().map(|each| (each.code, &*each.message)).collect();
        assert_eq!(found, [(code, comment)]);
    }
}
