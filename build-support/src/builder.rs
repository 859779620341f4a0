//! The `build.rs` helper.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, fs};

use fsm_lang::{Accepted, Convertible, Form};

use crate::Error;
use crate::emit::Files;
use crate::error::Problem;
use crate::files::files_in;
use crate::module::{source, sweep};
use crate::outputs::{claim, write_asset, write_module};

/// A build script may call [`compile`] many times, and only the first call may [`sweep`].
static SWEPT: AtomicBool = AtomicBool::new(false);

/// Generates a module for a `.fsm` file, or for each one in a folder and the folders in it.
///
/// A relative path starts at the package's folder. Each module goes by its file's stem, which is
/// what `fsm_core::include_generated!` takes, and warnings are printed as Cargo's. The build script
/// runs again when the file or one of its parts changes, or when anything in the folder does.
///
/// # Errors
///
/// Every error in every file. It is also an error if a file cannot be read or written, or if two
/// have the same stem, in any letter case.
pub fn compile(path: impl AsRef<Path>) -> Result<(), Error> {
    Builder::new().compile(path)
}

/// [`compile`] with options.
///
/// ```no_run
/// fsm_build::Builder::new().deny_warnings().binary_output("assets/ai").compile("machines")?;
/// # Ok::<(), fsm_build::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Builder {
    out_dir: Option<PathBuf>,
    warnings: Warnings,
    /// Folders to write converted files to, each with its form.
    conversions: Vec<(PathBuf, Form)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Warnings {
    #[default]
    Print,
    Deny,
    Allow,
}

impl Builder {
    /// The options that [`compile`] uses.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes warnings errors, as `fsm check --deny-warnings` does.
    pub fn deny_warnings(mut self) -> Self {
        self.warnings = Warnings::Deny;
        self
    }

    /// Prints no warnings, for machines that a tool exports and nobody edits.
    pub fn allow_warnings(mut self) -> Self {
        self.warnings = Warnings::Allow;
        self
    }

    /// Also writes each machine to `folder` as `STEM.fsmb`, for `Definition::load`.
    ///
    /// The build script runs again if one is deleted. Cargo lets no build change a packaged crate,
    /// so there a `folder` outside `OUT_DIR` is left alone, with a warning if it is out of date.
    pub fn binary_output(mut self, folder: impl Into<PathBuf>) -> Self {
        self.conversions.push((folder.into(), Form::Binary));
        self
    }

    /// Also writes each machine to `folder` as `STEM.json`. Needs the `json` feature.
    #[cfg(feature = "json")]
    pub fn json_output(mut self, folder: impl Into<PathBuf>) -> Self {
        self.conversions.push((folder.into(), Form::Json));
        self
    }

    /// Writes under `folder` instead of Cargo's `OUT_DIR`, for use outside a build script.
    pub fn out_dir(mut self, folder: impl Into<PathBuf>) -> Self {
        self.out_dir = Some(folder.into());
        self
    }

    /// As [`compile`], with these options. One builder can compile any number of paths.
    ///
    /// # Errors
    ///
    /// As [`compile`], and any warning after [`Builder::deny_warnings`].
    pub fn compile(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        println!("cargo::rerun-if-changed={}", path.display());
        let out_dir = self.out_dir.clone().or_else(|| env::var_os("OUT_DIR").map(PathBuf::from));
        let out_dir = out_dir.ok_or_else(|| {
            Problem::Setup(
                "`OUT_DIR` is not set; call this from `build.rs`, or use `Builder::out_dir`".into(),
            )
        })?;
        let modules = out_dir.join("fsm");
        fs::create_dir_all(&modules).map_err(Problem::io("create", &modules))?;
        if self.out_dir.is_none() && !SWEPT.swap(true, Ordering::Relaxed) {
            sweep(&modules).map_err(Problem::io("clear", &modules))?;
        }
        let files =
            if path.is_dir() { files_in(path, "fsm").collect() } else { Ok(vec![path.into()]) };
        let files: Vec<PathBuf> = files.map_err(Problem::io("read", path))?;
        let problems: Vec<_> =
            files.iter().filter_map(|file| self.compile_file(file, &modules).err()).collect();
        if problems.is_empty() { Ok(()) } else { Err(Error(problems)) }
    }

    fn compile_file(&self, file: &Path, modules: &Path) -> Result<(), Problem> {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let module = modules.join(format!("{stem}.rs"));
        claim(&module, file)?;
        let (machine, files) = load(file)?;
        let Accepted { model, warnings, .. } = &machine.accepted;
        match self.warnings {
            Warnings::Deny if !warnings.is_empty() => {
                return Err(Problem::Invalid(warnings.clone().into_errors()));
            }
            Warnings::Print => {
                warnings.to_string().lines().for_each(|line| println!("cargo::warning={line}"));
            }
            _ => {}
        }
        for (folder, form) in &self.conversions {
            write_form(
                &machine,
                *form,
                &folder.join(format!("{stem}.{}", form.extension())),
                file,
            )?;
        }
        write_module(&module, source(file, model, &files)?.as_bytes(), file)
    }
}

/// Converts one machine, as `fsm build` does: to binary if `output` ends in `.fsmb`, and with the
/// `json` feature to JSON if it ends in `.json`. It generates no module and prints no warnings.
///
/// # Errors
///
/// The machine's errors, or that `output` cannot be written, is `input`, or has been written from
/// another file. An old `output` is then untouched.
pub fn convert(input: impl AsRef<Path>, output: impl AsRef<Path>) -> Result<(), Error> {
    let (input, output) = (input.as_ref(), output.as_ref());
    println!("cargo::rerun-if-changed={}", input.display());
    let form = Form::of(output).ok_or_else(|| {
        Problem::Setup(format!(
            "{} must end in .fsmb, or with the `json` feature in .json",
            output.display()
        ))
    })?;
    Ok(write_form(&load(input)?.0, form, output, input)?)
}

fn load(file: &Path) -> Result<(Convertible, Files), Problem> {
    let bytes = fsm_lang::read_file(file).map_err(Problem::io("read", file))?;
    let mut files = vec![(file.to_string_lossy().into(), bytes.clone())];
    let read = &mut |part: &str| {
        println!("cargo::rerun-if-changed={part}");
        fsm_lang::read_file(part).inspect(|bytes| files.push((part.into(), bytes.clone())))
    };
    let machine = Convertible::compile(&file.to_string_lossy(), &bytes, read);
    Ok((machine.map_err(|rejected| Problem::Invalid(rejected.errors))?, files))
}

fn write_form(
    machine: &Convertible,
    form: Form,
    output: &Path,
    input: &Path,
) -> Result<(), Problem> {
    let parts = machine.accepted.warnings.part_paths().map(Path::new);
    let inputs: Vec<_> = [input].into_iter().chain(parts).collect();
    write_asset(output, &machine.to_form(form).map_err(Problem::Invalid)?, &inputs)
}
