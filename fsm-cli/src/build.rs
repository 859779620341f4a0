//! `fsm build`

use std::path::PathBuf;

use fsm_lang::{Convertible, Form};

use crate::output::{self, Failure};

#[derive(clap::Args)]
pub(crate) struct Build {
    /// The machine, in any form; `-` reads standard input
    file: PathBuf,
    /// The file to write: .fsmb for shipping, or .json for tools
    #[arg(short, long, value_name = "OUT", value_parser = target)]
    output: (PathBuf, Form),
    /// Treat warnings as errors
    #[arg(long)]
    deny_warnings: bool,
}

fn target(text: &str) -> Result<(PathBuf, Form), &'static str> {
    let form = Form::of(text.as_ref()).ok_or("the name must end in .fsmb or .json")?;
    Ok((text.into(), form))
}

impl Build {
    pub(crate) fn execute(self) -> Result<(), Failure> {
        let (path, form) = self.output;
        let (name, bytes) = output::read(&self.file)?;
        let machine = Convertible::compile(&name, &bytes, &mut |part| fsm_lang::read_file(part))
            .map_err(|rejected| rejected.errors)?;
        let (converted, warnings) = (machine.to_form(form)?, machine.accepted.warnings);
        if self.deny_warnings && !warnings.is_empty() {
            return Err(warnings.into_errors().into());
        }
        output::print_report(&warnings);
        output::write(&path, &converted, &warnings)
    }
}
