//! No text and no place in it makes a feature panic, or point outside it.

use std::ops::Range;
use std::path::Path;

use fsm_ide::{Workspace, apply};

use crate::project::{HOST, corpus};

fn ask_everything(text: &str, offsets: &[usize]) {
    let (mut workspace, path) = (Workspace::default(), Path::new("untitled"));
    workspace.set(path, text);
    let check =
        |range: &Range<usize>| assert!(text.get(range.clone()).is_some(), "{range:?} in {text}");
    workspace.problems(path).iter().for_each(|problem| check(&problem.range));
    workspace.folds(path).iter().for_each(|fold| check(&fold.range));
    workspace.colours(path).iter().for_each(|(range, _)| check(range));
    for heading in workspace.outline(path) {
        assert!(
            heading.range.start <= heading.name_range.start
                && heading.name_range.end <= heading.range.end,
            "{text}"
        );
    }
    for fix in workspace.fixes(path, &(0..text.len())) {
        assert_ne!(apply(text, &fix.edits), text, "{}", fix.title);
    }
    for offset in offsets.iter().map(|&offset| text.floor_char_boundary(offset)) {
        for completion in workspace.complete(path, offset) {
            assert!((completion.range.start..=completion.range.end).contains(&offset), "{text}");
            assert!(!text[completion.range].contains(['\n', '\r']), "{text}");
        }
        workspace.hover(path, offset).inspect(|hover| check(&hover.range));
        workspace.definitions(path, offset).iter().for_each(|site| check(&site.range));
        drop(workspace.rename(path, offset, "new name"));
    }
    drop(fsm_ide::format_text("untitled", text));
}

#[test]
fn a_file_at_every_keystroke_of_its_writing() {
    for end in 0..=HOST.len() {
        ask_everything(&HOST[..end], &[end, end.saturating_sub(1)]);
    }
}

#[test]
fn our_machines_with_slips() {
    const SLIPS: [&str; 24] = [
        "{", "}", "\"", "'", "[[", "]]", "[", "]", "=", ",", ";", "--", "--[[", "\r\n", "\r", "\t",
        "𝒜", "é", "\\", "local ", "return ", "(", ".", "“",
    ];
    let mut rng = fastrand::Rng::with_seed(1);
    for (_, original) in corpus().into_iter().filter(|(_, text)| text.len() < 5000) {
        for _ in 0..12 {
            let (mut text, mut offsets) = (original.clone(), vec![0]);
            for _ in 0..rng.usize(1..4) {
                let start = text.floor_char_boundary(rng.usize(..=text.len()));
                let (end, slip) =
                    (text.floor_char_boundary(start + rng.usize(..12)), rng.choice(SLIPS).unwrap());
                text.replace_range(start..end, slip);
                offsets.extend([start, start + slip.len(), rng.usize(..=text.len())]);
            }
            ask_everything(&text, &offsets);
        }
    }
}

#[test]
fn texts_past_the_limits() {
    for piece in ["{", "}", "a = {", "\"\n", "local ", "[", "local a = a\n"] {
        let text = format!("return {{ {}", piece.repeat(20_000));
        ask_everything(&text, &[text.len() / 2, text.len()]);
    }
}
