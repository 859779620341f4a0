//! Finds and renames a machine's names in its `.script` files.

use std::ops::Range;
use std::path::{Path, PathBuf};

use fsm_lang::Report;
use fsm_lang::editor::is_expression_name;
use fsm_lang::script::{Command, Line, NameUse, Script, get_default_machine_path};

use crate::navigate::Reach;
use crate::rename::{describe_first_error, describe_site, require_expression_name};
use crate::{Edit, Site, Workspace};

/// One use of a symbol in a script.
pub(crate) struct ScriptUse {
    /// The symbol's own name.
    pub(crate) site: Site,
    /// The same with its scopes and quotes.
    word: Range<usize>,
    is_in_expression: bool,
}

impl Workspace {
    /// The edits that rename the symbol of `reach` in the script at `path`.
    pub(crate) fn rename_in_script(
        &self,
        path: &Path,
        reach: &Reach,
        new_name: &str,
    ) -> Result<Vec<Edit>, String> {
        let uses = self.find_script_uses(path, reach)?;
        let text = self.text(path).unwrap_or_default();
        let create_edit = |ScriptUse { site, word, is_in_expression }| {
            if is_in_expression {
                require_expression_name(reach.kind, new_name, || describe_site(&site, &text))?;
            }
            let is_valid_unquoted =
                if is_in_expression { is_expression_name(new_name) } else { is_word(new_name) };
            if is_valid_unquoted || text[word.clone()].starts_with(['"', '\'']) {
                return Ok(Edit { range: site.range, text: new_name.into() });
            }
            let (prefix, suffix) =
                (&text[word.start..site.range.start], &text[site.range.end..word.end]);
            Ok(Edit { range: word, text: format!("\"{prefix}{new_name}{suffix}\"") })
        };
        uses.into_iter().map(create_edit).collect()
    }

    /// The uses of the symbol of `reach`, in order. Fails if a syntax error may hide some.
    pub(crate) fn find_script_uses(
        &self,
        path: &Path,
        reach: &Reach,
    ) -> Result<Vec<ScriptUse>, String> {
        let Some(text) = self.text(path).ok().filter(|text| text.contains(&reach.name)) else {
            return Ok(Vec::new());
        };
        let script = match Script::parse(&path.to_string_lossy(), text.as_bytes()) {
            Ok(script) => script,
            Err(report) => return refuse_if_related(path, &text, &report, reach),
        };
        let mut uses = Vec::new();
        for lines in script.lines.chunk_by(|_, next| get_machine_path(path, next).is_none()) {
            let machine_path =
                get_machine_path(path, &lines[0]).unwrap_or_else(|| get_default_machine_path(path));
            let Some(machine) = self.compile(&machine_path) else { continue };
            let Some(model) = &machine.examined.model else { continue };
            let declarations = machine.list_declarations(&reach.find_symbols(&machine));
            for name_use in lines.iter().flat_map(|line| line.list_names(model, &script.source)) {
                let NameUse { kind, owner, name, span, is_in_expression } = name_use;
                // A state's name is also the prefix of the names in its scope.
                let declaration = declarations.iter().find(|it| {
                    let suffix = name.strip_prefix(&*it.name);
                    (it.kind, it.owner.as_deref()) == (kind, owner.as_deref())
                        && suffix.is_some_and(|it| it.is_empty() || it.starts_with('.'))
                });
                let Some(declaration) = declaration else { continue };
                let word = span.range();
                let range = find_component(&text, &word, declaration.name.matches('.').count());
                uses.push(ScriptUse {
                    site: Site { path: path.into(), range },
                    word,
                    is_in_expression,
                });
            }
        }
        uses.sort_by_key(|found| found.site.range.start);
        Ok(uses)
    }
}

/// The machine that `line` switches the script to.
fn get_machine_path(script_path: &Path, line: &Line) -> Option<PathBuf> {
    let (Command::Machine(file) | Command::Reload(file)) = &line.command else { return None };
    Some(script_path.with_file_name(&file.text))
}

/// A script with a syntax error blocks the rename if it may test one of the affected files.
fn refuse_if_related(
    path: &Path,
    text: &str,
    report: &Report,
    reach: &Reach,
) -> Result<Vec<ScriptUse>, String> {
    let default_machine = reach.aliases.get_primary(&get_default_machine_path(path));
    let is_related = reach.machines.iter().flat_map(|it| it.0.list_input_paths()).any(|input| {
        reach.aliases.get_primary(input) == default_machine
            || input.file_name().is_some_and(|name| text.contains(&*name.to_string_lossy()))
    });
    match describe_first_error(report).filter(|_| is_related) {
        Some(error) => Err(format!("first fix the error {error}")),
        None => Ok(Vec::new()),
    }
}

/// The range of the dot-separated component number `index` of `word`, excluding quotes.
fn find_component(text: &str, word: &Range<usize>, index: usize) -> Range<usize> {
    let quote_length = usize::from(text[word.clone()].starts_with(['"', '\'']));
    let mut components = text[word.start + quote_length..word.end - quote_length].split('.');
    let offset: usize = components.by_ref().take(index).map(|it| it.len() + 1).sum();
    let start = word.start + quote_length + offset;
    start..start + components.next().map_or(0, str::len)
}

/// Whether any command reads `name` as one word without quotes.
fn is_word(name: &str) -> bool {
    name.chars().all(crate::is_in_word)
}
