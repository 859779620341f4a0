//! No example goes unchecked.

use std::fs;

use super::page::{Page, root};

fn has_doctests(page: &Page) -> bool {
    include_str!("../../../src/manual.rs").contains(&format!("/{}\"", page.name))
}

#[test]
fn every_machine_compiles_without_a_warning() {
    // That page's machines are wrong on purpose, and `diagnostics_page` checks how.
    for page in Page::all().iter().filter(|page| page.name != "docs/diagnostics.md") {
        for block in page.blocks_in("lua") {
            // Parts are found beside the block's copy.
            let copy = root().join("tests").join(block.file().unwrap_or(&page.name));
            let (path, text) = (copy.to_string_lossy(), block.text.as_bytes());
            match fsm_lang::compile_with(&path, text, &mut |part| fsm_lang::read_file(part)) {
                Ok(accepted) => {
                    assert!(accepted.warnings.diagnostics.is_empty(), "{}", accepted.warnings);
                }
                Err(rejected) => panic!("{}", rejected.errors),
            }
        }
    }
}

#[test]
fn doctests_run_the_machines_that_their_pages_show() {
    for page in Page::all().into_iter().filter(has_doctests) {
        for block in page.blocks_in("lua") {
            let file = block.file().expect("the first line of a machine names its file");
            let text = fs::read_to_string(root().join("tests").join(file)).expect(file);
            assert_eq!(block.text, text, "{} and tests/{file}", page.name);
        }
    }
}

#[test]
fn every_page_with_rust_is_run() {
    // `walkthroughs` runs the first two, and `fsm-bevy` the last.
    let elsewhere = ["README.md", "docs/tutorial.md", "docs/bevy.md"];
    for page in Page::all().iter().filter(|page| page.blocks_in("rust").next().is_some()) {
        let is_run = has_doctests(page) || elsewhere.contains(&&*page.name);
        assert!(is_run, "add {} to tests/src/manual.rs", page.name);
    }
}
