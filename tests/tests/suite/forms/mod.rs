//! Machines as JSON and as binary.

mod binary;
mod building;
mod json;
mod schema;
mod version_1;
mod version_2;

use fsm_cli::runner::Style;
use fsm_core::Definition;
use fsm_lang::{Convertible, Form};
use fsm_tests::cases::Case;
use fsm_tests::random::{self, Features};
use fsm_tests::{assert_same_lines, cases, run};

const FORMS: [Form; 2] = [Form::Binary, Form::Json];

#[track_caller]
fn convert(bytes: impl AsRef<[u8]>, form: Form) -> Vec<u8> {
    convert_at("test.fsm", bytes.as_ref(), form)
}

fn convert_case(case: Case, form: Form) -> Vec<u8> {
    convert_at(
        &case.path().with_file_name("test.fsm").to_string_lossy(),
        case.read("fsm").as_bytes(),
        form,
    )
}

fn convert_at(path: &str, bytes: &[u8], form: Form) -> Vec<u8> {
    let machine = Convertible::compile(path, bytes, &mut |part| fsm_lang::read_file(part));
    machine.unwrap().to_form(form).unwrap()
}

/// The diagnostics of a file that must not load.
#[track_caller]
fn refusal(bytes: impl AsRef<[u8]>) -> String {
    Definition::from_bytes("bad", bytes).expect_err("the file is bad").to_string()
}

#[test]
fn every_case_gives_its_trace_in_each_form() {
    for case in cases::all() {
        for form in FORMS {
            // The extension is wrong on purpose: forms go by content.
            let loaded = Definition::from_bytes("other.fsm", convert_case(case, form));
            let trace = run(loaded.unwrap().spawn(), &case.read("script"), Style::Trace);
            assert_same_lines(&trace, &case.read("trace"));
        }
    }
}

#[test]
fn converting_keeps_the_model_its_wording_and_its_warnings() {
    let warnings = |bytes: &[u8]| {
        let mut names: Vec<_> =
            Definition::from_bytes("test.fsm", bytes).unwrap().warnings().names().collect();
        names.sort_unstable();
        names.dedup();
        names
    };
    let random = (0..30).map(|seed| random::machine(seed, Features::ALL));
    for text in random.chain([crate::KEEPER.read("fsm")]) {
        crate::any_bytes::file(text.as_bytes());
        for form in FORMS {
            assert_eq!(warnings(&convert(&text, form)), warnings(text.as_bytes()), "{text}");
        }
    }
}

#[test]
fn the_output_is_the_same_from_any_form() {
    let text = crate::KEEPER.read("fsm");
    for form in FORMS {
        for between in FORMS {
            assert_eq!(convert(convert(&text, between), form), convert(&text, form));
        }
    }
}
