//! The client's open documents, and the protocol's names for places in any file.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use fsm_ide::{Change, Level, Problem, Site, Workspace};
use gen_lsp_types::{
    Code, Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity,
    DidChangeTextDocumentParams, DidSaveTextDocumentParams, Location, PublishDiagnosticsParams,
    TextDocumentContentChangeEvent, TextDocumentItem, TextDocumentPositionParams, Uri,
    WorkspaceEdit,
};

use super::lines::Lines;

#[derive(Default)]
pub(super) struct Documents {
    pub(super) workspace: Workspace,
    open: HashMap<PathBuf, Open>,
    /// Those whose problems may have changed, with the one that is being typed in last.
    pub(super) unchecked: Vec<PathBuf>,
    pub(super) sends_related_information: bool,
}

struct Open {
    /// As the client spells it.
    uri: Uri,
    version: i32,
    lines: Rc<Lines>,
    published: Option<PublishDiagnosticsParams>,
    /// False after a lost change, until the client sends the whole text.
    is_synchronized: bool,
}

const DESYNCHRONIZED: &str = "a message from the editor could not be decoded, so the server's copy of this file may be \
     outdated; save or reopen the file";

/// A buffer that has no file goes by its address.
pub(super) fn path_of(uri: &Uri) -> PathBuf {
    let file =
        Some(uri).filter(|uri| uri.scheme() == "file").and_then(|uri| uri.to_file_path().ok());
    file.unwrap_or_else(|| uri.as_str().into())
}

impl Documents {
    pub(super) fn open(&mut self, TextDocumentItem { uri, version, text, .. }: TextDocumentItem) {
        let path = path_of(&uri);
        self.workspace.set(&path, &text);
        self.open.insert(
            path.clone(),
            Open {
                uri,
                version,
                lines: Lines::of(text.into()).into(),
                published: None,
                is_synchronized: true,
            },
        );
        self.touch(Some(&path));
    }

    pub(super) fn change(&mut self, change: DidChangeTextDocumentParams) -> Result<(), String> {
        let path = path_of(&change.text_document.text_document_identifier.uri);
        let open =
            self.open.get_mut(&path).ok_or_else(|| format!("{} is not open", path.display()))?;
        for event in change.content_changes {
            let text = match event {
                TextDocumentContentChangeEvent::TextDocumentContentChangePartial(edit) => {
                    let range = open.lines.offsets(edit.range);
                    fsm_ide::apply(&open.lines.text, &[fsm_ide::Edit { range, text: edit.text }])
                }
                TextDocumentContentChangeEvent::TextDocumentContentChangeWholeDocument(whole) => {
                    open.is_synchronized = true;
                    whole.text
                }
            };
            open.lines = Lines::of(text.into()).into();
        }
        open.version = change.text_document.version;
        self.workspace.set(&path, &open.lines.text);
        self.touch(Some(&path));
        Ok(())
    }

    pub(super) fn save(&mut self, saved: DidSaveTextDocumentParams) {
        let path = path_of(&saved.text_document.uri);
        if let Some((open, text)) = self.open.get_mut(&path).zip(saved.text) {
            self.workspace.set(&path, &text);
            (open.lines, open.is_synchronized) = (Lines::of(text.into()).into(), true);
        }
        self.touch(None);
    }

    /// Records a lost change to the document at `uri`, or to any document if that is unknown.
    pub(super) fn mark_desynchronized(&mut self, uri: Option<&Uri>) {
        let changed_path = uri.map(path_of);
        for (path, open) in &mut self.open {
            if changed_path.as_ref().is_none_or(|changed| changed == path) {
                open.is_synchronized = false;
            }
        }
        self.touch(None);
    }

    /// An edit for outdated text would overwrite what the user has typed.
    pub(super) fn require_synchronized(&self, path: &Path) -> Result<(), String> {
        match self.open.get(path) {
            Some(open) if open.is_synchronized => Ok(()),
            Some(_) => Err(format!("{}: {DESYNCHRONIZED}", path.display())),
            None => Err(format!("{} is not open in the server; reopen it", path.display())),
        }
    }

    pub(super) fn require_all_synchronized(&self) -> Result<(), String> {
        self.open.keys().try_for_each(|path| self.require_synchronized(path))
    }

    pub(super) fn list_machine_files(&self, uri: &Uri) -> Vec<Uri> {
        let paths = self.workspace.list_machine_files(&path_of(uri));
        paths.iter().filter_map(|path| self.uri(path).ok()).collect()
    }

    /// Gives what takes its problems off the screen.
    pub(super) fn close(&mut self, uri: Uri) -> PublishDiagnosticsParams {
        let path = path_of(&uri);
        self.open.remove(&path);
        self.workspace.close(&path);
        self.touch(None);
        PublishDiagnosticsParams::new(uri, None, Vec::new())
    }

    /// Any file may be a part of any other. The workspace knows which need no new work.
    pub(super) fn touch(&mut self, changed: Option<&Path>) {
        self.unchecked = self.open.keys().cloned().collect();
        self.unchecked.sort_by_key(|path| Some(&**path) == changed);
    }

    /// A document's problems, unless the client has just these.
    pub(super) fn news(&self, path: &Path) -> Option<PublishDiagnosticsParams> {
        let open = self.open.get(path)?;
        let problems = if open.is_synchronized {
            self.workspace.problems(path)
        } else {
            let (message, related) = (DESYNCHRONIZED.into(), Vec::new());
            vec![Problem {
                range: 0..0,
                level: Level::Warning,
                code: "desynchronized",
                message,
                related,
            }]
        };
        let diagnostics = problems.into_iter().map(|problem| self.diagnostic(&open.lines, problem));
        let news = PublishDiagnosticsParams::new(
            open.uri.clone(),
            open.is_synchronized.then_some(open.version),
            diagnostics.collect(),
        );
        (open.published.as_ref() != Some(&news)).then_some(news)
    }

    pub(super) fn note_published(&mut self, news: &PublishDiagnosticsParams) {
        if let Some(open) = self.open.get_mut(&path_of(&news.uri)) {
            open.published = Some(news.clone());
        }
    }

    pub(super) fn lines(&self, path: &Path) -> Result<Rc<Lines>, String> {
        if let Some(open) = self.open.get(path) {
            return Ok(open.lines.clone());
        }
        let text = self
            .workspace
            .text(path)
            .map_err(|error| format!("cannot read {}: {error}", path.display()))?;
        Ok(Lines::of(text).into())
    }

    pub(super) fn document(&self, uri: &Uri) -> Result<(PathBuf, Rc<Lines>), String> {
        let path = path_of(uri);
        self.lines(&path).map(|lines| (path, lines))
    }

    pub(super) fn cursor(
        &self,
        at: &TextDocumentPositionParams,
    ) -> Result<(PathBuf, Rc<Lines>, usize), String> {
        let (path, lines) = self.document(&at.text_document.uri)?;
        let offset = lines.offset(at.position);
        Ok((path, lines, offset))
    }

    fn uri(&self, path: &Path) -> Result<Uri, String> {
        let open = self.open.get(path).map(|open| open.uri.clone());
        open.or_else(|| Uri::from_file_path(path).ok())
            .ok_or_else(|| format!("{} has no address", path.display()))
    }

    /// It reads each file once, if that file's sites come together.
    pub(super) fn locations(&self, sites: &[Site]) -> Result<Vec<Location>, String> {
        let mut locations = Vec::new();
        for sites in sites.chunk_by(|one, other| one.path == other.path) {
            let (uri, lines) = (self.uri(&sites[0].path)?, self.lines(&sites[0].path)?);
            locations.extend(
                sites.iter().map(|site| Location::new(uri.clone(), lines.range(&site.range))),
            );
        }
        Ok(locations)
    }

    pub(super) fn edit(&self, change: Change) -> Result<WorkspaceEdit, String> {
        let files = change
            .into_iter()
            .map(|(path, edits)| Ok((self.uri(&path)?, self.lines(&path)?.edits(edits))));
        Ok(WorkspaceEdit {
            changes: Some(files.collect::<Result<_, String>>()?),
            ..WorkspaceEdit::default()
        })
    }

    pub(super) fn diagnostic(&self, lines: &Lines, problem: Problem) -> Diagnostic {
        let related = problem.related.into_iter().filter_map(|(site, message)| {
            Some(DiagnosticRelatedInformation::new(self.locations(&[site]).ok()?.pop()?, message))
        });
        Diagnostic {
            range: lines.range(&problem.range),
            severity: Some(match problem.level {
                Level::Error => DiagnosticSeverity::Error,
                Level::Warning => DiagnosticSeverity::Warning,
                Level::Note => DiagnosticSeverity::Information,
            }),
            code: Some(Code::String(problem.code.into())),
            source: Some("fsm".into()),
            message: problem.message.into(),
            related_information: Some(related.collect::<Vec<_>>())
                .filter(|related| self.sends_related_information && !related.is_empty()),
            ..Diagnostic::default()
        }
    }
}
