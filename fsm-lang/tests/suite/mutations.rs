//! The fuzz targets' checks, on seeded mutations of valid input.

use std::ffi::OsStr;
use std::{fs, panic};

use fastrand::Rng;

use crate::accept;
use crate::any_input::{self, CLAIMS, EXPRESSIONS, machine_around};

const SPLICES: &[&str] = &[
    "{", "}", "\"", "'", ",", "=", "(", ")", "[", "]", "[[", "--", "--[[", "\\", "\n", "\r", " ",
    "-", ".", ":", "#", "“", "換", "，", "\u{A0}", "\u{1b}", "0x", "1e99", "local ", "not ",
    "isIn(", "end", "+", "*", "/", "%", "min(", "random(",
];

fn cases(extension: &str) -> Vec<Vec<u8>> {
    let folders = ["cases", "cases/behaviour"].map(|name| {
        fs::read_dir(format!("{}/../tests/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
    });
    let mut paths: Vec<_> =
        folders.into_iter().flatten().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension() == Some(OsStr::new(extension)));
    paths.sort();
    paths.iter().map(|path| fs::read(path).unwrap()).collect()
}

fn mutate(bytes: &mut Vec<u8>, rng: &mut Rng) {
    let start = rng.usize(..=bytes.len());
    let end = (start + rng.usize(..8)).min(bytes.len());
    let new = match rng.u8(..8) {
        0 => return bytes.truncate(start),
        1 => vec![rng.u8(..)],
        2 => bytes[start..end].repeat(2),
        3 => Vec::new(),
        _ => SPLICES[rng.usize(..SPLICES.len())].into(),
    };
    bytes.splice(start..end, new);
}

fn check(samples: &[Vec<u8>], target: fn(&[u8])) {
    for seed in 0..1500 {
        let mut rng = Rng::with_seed(seed);
        let mut bytes = samples[rng.usize(..samples.len())].clone();
        (0..rng.u8(1..4)).for_each(|_| mutate(&mut bytes, &mut rng));
        let outcome = panic::catch_unwind(|| target(&bytes));
        assert!(outcome.is_ok(), "seed {seed}:\n{}", bytes.escape_ascii());
    }
}

#[test]
fn mutated_machines_load_or_are_refused() {
    check(&cases("fsm"), any_input::text);
}

#[test]
fn mutated_expressions_load_or_are_refused() {
    let samples: Vec<_> = EXPRESSIONS.iter().map(|&sample| sample.into()).collect();
    check(&samples, |bytes| any_input::text(machine_around(bytes).as_bytes()));
}

#[test]
fn every_line_of_the_sample_expressions_is_in_a_valid_machine() {
    for sample in EXPRESSIONS {
        let machine = machine_around(sample.as_bytes());
        accept(&machine);
        for expression in sample.lines().filter_map(|line| line.rsplit(": ").next()) {
            assert!(machine.contains(&format!("\"{expression}\"")), "no place for {expression}");
        }
    }
}

#[test]
fn mutated_scripts_load_or_are_refused() {
    check(&cases("script"), any_input::script);
    check(&[CLAIMS.into()], any_input::script);
}
