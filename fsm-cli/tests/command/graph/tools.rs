//! The real Graphviz and the real Mermaid draw our output. `.ci/run` installs them.

use std::path::Path;
use std::process::Command;

use fsm_core::Definition;
use roxmltree::{Document, Node, ParsingOptions};
use serde_json::json;

use super::{draw, machines};
use crate::{Folder, Outcome};

/// Labels wrap at spaces, and a word joiner is invisible.
fn squeeze(text: &str) -> String {
    text.replace([' ', '\n', '\u{a0}', '\u{2060}'], "")
}

fn text_of(picture: Node<'_, '_>) -> String {
    let texts = picture.descendants().filter(Node::is_text).filter_map(|node| node.text());
    texts.map(squeeze).collect()
}

/// Checks that the text of a picture has the name of each state, part, message and action in use.
fn assert_shows_names(machine: &str, shown: &str) {
    let definition = Definition::from_bytes("machine", machine).unwrap();
    let outline = definition.outline();
    let states = outline.states().flat_map(|state| [Some(state.short_name()), state.part()]);
    let states = states.flatten().map(String::from);
    let messages = outline.transitions().flat_map(fsm_core::outline::TransitionInfo::messages);
    let actions = outline.actions().map(|action| format!("/ {action}"));
    for name in states.chain(messages.map(|message| message.to_string())).chain(actions) {
        assert!(shown.contains(&squeeze(&name)), "no {name} in {shown}");
    }
}

#[test]
#[ignore = "needs Graphviz"]
fn graphviz_draws_every_case_and_random_nested_machines_without_a_warning() {
    let dense = (0..100).map(|seed| machines::random(seed, 16, 24, 8));
    for machine in machines::all().into_iter().chain((0..200).map(machines::nested)).chain(dense) {
        assert_shows_names(&machine, &graphviz_text(&draw(&machine, "dot")));
    }
}

/// The text of Graphviz's picture, which it must draw without a warning.
fn graphviz_text(diagram: &str) -> String {
    let folder = Folder::new().with("a.dot", diagram);
    let outcome = Outcome::of(Command::new("dot").args(["-Tsvg", "a.dot"]).current_dir(&folder.0));
    assert_eq!((outcome.status, &*outcome.errors), (Some(0), ""), "{diagram}");
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    text_of(Document::parse_with_options(&outcome.out, options).unwrap().root())
}

/// `texts` has a tool draw diagrams in `format`, and gives the text of each picture.
fn assert_draws_folds(format: &str, texts: impl Fn(&[String]) -> Vec<String>) {
    let odd_paths = machines::odd_paths();
    let known = [
        draw(machines::CROSSINGS, &format!("{format} --fold Box")),
        draw(&odd_paths, &format!("{format} --fold-parts")),
    ];
    let random = (0..30).map(|seed| {
        let machine = machines::nested(seed);
        let options = machines::fold_options(&machines::some_nested_states(&machine, seed));
        draw(&machine, &format!("{format}{options}"))
    });
    let shown = texts(&known.into_iter().chain(random).collect::<Vec<_>>());
    for text in ["3 states folded", "(to Box.Deep.A)", "(from Box.B)"] {
        assert!(shown[0].contains(&squeeze(text)), "no {text} in {}", shown[0]);
    }
    let definition = Definition::from_bytes("machine", &odd_paths).unwrap();
    for path in definition.outline().states().filter_map(fsm_core::outline::StateInfo::part) {
        assert!(shown[1].contains(&squeeze(path)), "no {path} in {}", shown[1]);
    }
}

#[test]
#[ignore = "needs Graphviz"]
fn graphviz_draws_folded_boxes() {
    assert_draws_folds("dot", |diagrams| diagrams.iter().map(|it| graphviz_text(it)).collect());
}

#[test]
#[ignore = "needs Chromium, and `npm install` in .ci/mermaid"]
fn mermaid_draws_folded_boxes() {
    assert_draws_folds("mermaid", |diagrams| mermaid_texts("mermaid", diagrams));
}

/// Checks that the Mermaid in the npm package `package` draws every name and every arrow.
fn assert_mermaid_draws(package: &str, machines: &[String]) {
    let diagrams: Vec<_> = machines.iter().map(|machine| draw(machine, "mermaid")).collect();
    for (machine, shown) in machines.iter().zip(mermaid_texts(package, &diagrams)) {
        assert_shows_names(machine, &shown);
    }
}

/// The text of each of Mermaid's pictures, which must have every arrow.
fn mermaid_texts(package: &str, diagrams: &[String]) -> Vec<String> {
    let installed = Path::new(env!("CARGO_MANIFEST_DIR")).join("../.ci/mermaid/node_modules");
    let library = installed.join(package).join("dist/mermaid.min.js");
    let folder = Folder::new()
        .with("library.js", &std::fs::read_to_string(library).unwrap())
        .with("diagrams.js", &format!("var diagrams = {};", json!(diagrams)))
        .with("render.js", include_str!("render.js"))
        .with("page.html", include_str!("mermaid.html"));
    let mut chromium = Command::new("chromium");
    chromium.args(["--headless", "--no-sandbox", "--user-data-dir=profile"]).current_dir(&folder.0);
    let outcome =
        Outcome::of(chromium.args(["--virtual-time-budget=600000", "--dump-dom", "page.html"]));
    let page = Document::parse(&outcome.out).unwrap_or_else(|error| panic!("{error}: {outcome:?}"));
    let pictures: Vec<_> = page.descendants().filter(|node| node.has_tag_name("pre")).collect();
    assert_eq!(pictures.len(), diagrams.len());
    for (diagram, picture) in diagrams.iter().zip(&pictures) {
        assert_eq!(picture.attribute("title"), None, "{diagram}");
        let arrows = diagram.matches("-->").count().to_string();
        assert_eq!(picture.attribute("data-arrows"), Some(&*arrows), "{diagram}");
    }
    pictures.into_iter().map(text_of).collect()
}

/// Every case, random nested machines, and those just short of each warning.
fn for_mermaid() -> Vec<String> {
    let largest = [machines::long_names(347, 125), machines::tower(4)];
    machines::all().into_iter().chain((0..60).map(machines::nested)).chain(largest).collect()
}

#[test]
#[ignore = "needs Chromium, and `npm install` in .ci/mermaid"]
fn mermaid_draws_every_arrow() {
    assert_mermaid_draws("mermaid", &for_mermaid());
}

#[test]
#[ignore = "needs Chromium, and `npm install` in .ci/mermaid"]
fn mermaid_11_draws_every_arrow_unless_there_is_a_warning() {
    let mut machines = for_mermaid();
    machines.retain(|machine| {
        !Folder::new().fsm("graph - --format mermaid", machine).errors.contains("Mermaid 11")
    });
    assert!(machines.len() > 80, "{}", machines.len());
    assert_mermaid_draws("mermaid-11", &machines);
}

#[test]
#[ignore = "needs Chromium, and `npm install` in .ci/mermaid"]
fn mermaid_draws_more_arrows_than_its_limit_for_flowcharts() {
    let states =
        (0..510).map(|n| format!("S{n} = {{ transitions = {{ {{ to = 'S{}' }} }} }},", n / 2));
    let machine = format!("{{ states = {{ {} }} }}", states.collect::<String>());
    assert_mermaid_draws("mermaid", &[machine]);
}
