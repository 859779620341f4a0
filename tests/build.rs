//! Compiles `cases/` as a game's build script would, and lists it as the macro `for_each_case!`.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    fsm_build::Builder::new().allow_warnings().compile("cases")?;

    let mut calls = String::new();
    for file in fsm_build::files::files_in(Path::new("cases"), "fsm") {
        let file = file?;
        let stem = file.file_stem().unwrap_or_default().display().to_string();
        writeln!(calls, "$callback!({stem}, {stem:?}, {:?});", file.display().to_string())?;
    }
    let list = format!(
        "/// Calls a macro for each case: `callback!(guard, \"guard\", \"cases/guard.fsm\");`\n\
         #[macro_export]\n\
         macro_rules! for_each_case {{ ($callback:ident) => {{\n{calls}}}; }}\n"
    );
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("cases.rs"), list)?)
}
