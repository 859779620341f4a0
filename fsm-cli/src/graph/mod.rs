//! `fsm graph`

mod chart;
mod dot;
mod fold;
mod layout;
mod measure;
mod mermaid;
mod svg;
mod text;
mod untangle;
mod wording;

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use fsm_core::Definition;

use self::chart::Chart;
pub(crate) use self::fold::{Folds, State};
pub(crate) use self::svg::svg;
use crate::output::{self, Failure};

#[derive(clap::Args)]
pub(crate) struct Graph {
    /// The machine, in any form; `-` reads standard input
    file: PathBuf,
    /// What to write [default: by OUT's extension, else svg]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// The file to write, instead of standard output: .svg, .dot, .gv, .mmd or .mermaid
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Hide the inside of the state with this full name; may be repeated
    #[arg(long, value_name = "STATE")]
    fold: Vec<String>,
    /// Hide the inside of every included part
    #[arg(long)]
    fold_parts: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// Source for Graphviz
    Dot,
    /// A Mermaid state diagram, for Markdown
    Mermaid,
    /// A finished picture
    Svg,
}

impl Format {
    fn of(path: &Path) -> Option<Self> {
        match &*path.extension()?.to_str()?.to_ascii_lowercase() {
            "dot" | "gv" => Some(Self::Dot),
            "mmd" | "mermaid" => Some(Self::Mermaid),
            "svg" => Some(Self::Svg),
            _ => None,
        }
    }
}

impl Graph {
    pub(crate) fn execute(self) -> Result<(), Failure> {
        let format = self.format().unwrap_or_else(|error| error.exit());
        let (name, bytes) = output::read(&self.file)?;
        let mut machine = Some(bytes);
        let read = |path: &str| machine.take().map_or_else(|| fsm_lang::read_file(path), Ok);
        let definition = Definition::load_with(&name, read)?;
        output::print_report(definition.warnings().report());
        let folds = self.folds(&definition)?;
        let diagram = match format {
            Format::Dot => dot::dot(&Chart::new(&definition, &folds)),
            Format::Mermaid => {
                let chart = Chart::new(&definition, &folds);
                let diagram = mermaid::mermaid(&chart);
                for warning in mermaid::warnings(&chart, &diagram) {
                    output::note(&format!("\x1b[1;93mwarning\x1b[0m: {warning}"));
                }
                diagram
            }
            Format::Svg => svg(&definition, &folds)
                .map_err(|cause| Failure::Message(format!("cannot draw {name}: {cause}")))?,
        };
        match self.output {
            Some(path) => output::write(&path, diagram.as_bytes(), definition.warnings().report()),
            None => output::print(diagram.as_bytes()),
        }
    }

    fn folds(&self, definition: &Definition) -> Result<Folds, Failure> {
        for name in &self.fold {
            let refusal =
                |cause: String| Failure::Message(format!("cannot fold `{name}`: {cause}"));
            let state = definition.state(name).map_err(|error| refusal(error.to_string()))?;
            if definition.outline().state(state).is_some_and(State::is_leaf) {
                return Err(refusal("it has no states inside it".into()));
            }
        }
        Ok(Folds::new(definition, |state| {
            self.fold_parts && state.part().is_some()
                || self.fold.iter().any(|it| it == state.name())
        }))
    }

    fn format(&self) -> Result<Format, clap::Error> {
        let (None, Some(path)) = (self.format, &self.output) else {
            return Ok(self.format.unwrap_or(Format::Svg));
        };
        Format::of(path).ok_or_else(|| {
            let message = format!(
                "{} does not end in .svg, .dot, .gv, .mmd or .mermaid; rename it or give --format\n",
                path.display()
            );
            clap::Error::raw(clap::error::ErrorKind::InvalidValue, message)
        })
    }
}
