//! Writes a target's first inputs, made from the test cases, to `corpus/TARGET`.

use std::error::Error;
use std::ffi::OsStr;
use std::path::Path;
use std::{env, fs};

use fsm_core::StateMachine;
use fsm_fuzz::savers::SAVERS;
use fsm_fuzz::{any_bytes, any_input, play};
use fsm_lang::{Convertible, Form};
use walkdir::WalkDir;

type Seeds = Result<Vec<Vec<u8>>, Box<dyn Error>>;

const FUZZ: &str = env!("CARGO_MANIFEST_DIR");
/// The one part that a case includes, and the one that a fixture does.
const BLOW: &[u8] = include_bytes!("../../tests/cases/reuse/parts/blow.fsm");
const SWING: &[u8] = include_bytes!("../../tests/fixtures/v2/swing.fsm");
const SNAPSHOTS_OF_EACH: u64 = 16;

fn main() -> Result<(), Box<dyn Error>> {
    let target = env::args().nth(1).ok_or("name a target")?;
    let seeds = match target.as_str() {
        "text" => cases("fsm")?.into_iter().map(with_part).collect(),
        "expression" => any_input::EXPRESSIONS.iter().map(|&lines| lines.into()).collect(),
        "script" => [cases("script")?, vec![any_input::CLAIMS.into()]].concat(),
        // These two targets supply the binary's header and the opening brace themselves.
        "binary" => converted(Form::Binary, |file| file[any_bytes::seal(&[]).len()..].into())?,
        "json" => converted(Form::Json, |file| compact(file)[1..].into())?,
        "snapshot" => snapshots()?,
        _ => return Err(format!("there is no target `{target}`").into()),
    };
    let corpus = Path::new(FUZZ).join("corpus").join(target);
    fs::create_dir_all(&corpus)?;
    for (number, seed) in seeds.iter().enumerate() {
        fs::write(corpus.join(format!("seed-{number}")), seed)?;
    }
    Ok(())
}

fn cases(extension: &str) -> Seeds {
    let mut files = Vec::new();
    if extension == "fsm" {
        files.push(fs::read(format!("{FUZZ}/../tests/machines/sums.fsm"))?);
    }
    for folder in ["cases", "fixtures"] {
        for entry in WalkDir::new(format!("{FUZZ}/../tests/{folder}")).sort_by_file_name() {
            let path = entry?.into_path();
            if path.extension() == Some(OsStr::new(extension)) {
                files.push(fs::read(path)?);
            }
        }
    }
    Ok(files)
}

fn part_of(machine: &[u8]) -> Option<&'static [u8]> {
    let has = |word: &[u8]| machine.windows(word.len()).any(|it| it == word);
    has(b"include").then(|| if has(b"swing.fsm") { SWING } else { BLOW })
}

fn with_part(machine: Vec<u8>) -> Vec<u8> {
    part_of(&machine)
        .map(|part| [&machine[..], &[play::PART_MARK], part].concat())
        .unwrap_or(machine)
}

fn converted(form: Form, trim: fn(&[u8]) -> Vec<u8>) -> Seeds {
    let convert = |text: &Vec<u8>| {
        let machine = Convertible::compile("case", text, &mut |_| {
            Ok(part_of(text).unwrap_or_default().into())
        })
        .expect("the case is valid");
        trim(&machine.to_form(form).expect("it was valid"))
    };
    Ok(cases("fsm")?.iter().map(convert).collect())
}

/// Without line ends and indents, on which mutations would be wasted.
fn compact(json: &[u8]) -> Vec<u8> {
    json.split(|&byte| byte == b'\n').flat_map(<[u8]>::trim_ascii).copied().collect()
}

fn snapshots() -> Seeds {
    let mut seeds = Vec::new();
    for (definition, index) in SAVERS.iter().zip(0..) {
        let mut machine = play::spawn(definition);
        for number in 0..SNAPSHOTS_OF_EACH {
            play::turn(&mut machine, number);
            for bytes in [play::saved(&machine).into(), postcard::to_vec(&machine.snapshot())?]
            {
                assert!(any_bytes::snapshot(definition, &bytes), "a seed is refused");
                seeds.push([vec![index], bytes].concat());
            }
        }
    }
    // What release 0.1 saved of the first machine.
    for extension in ["json", "postcard"] {
        let old = fs::read(format!("{FUZZ}/../tests/fixtures/v1/keeper.snapshot.{extension}"))?;
        seeds.push([vec![0], old].concat());
    }
    Ok(seeds)
}
