//! The requests for text to put in a file: completions, fixes and formatting.

use fsm_ide::{Change, Completion, CompletionKind, Edit, NameKind};
use gen_lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, CodeActionResponse, Command, CompletionItem,
    CompletionItemKind, CompletionParams, CompletionResponse, DocumentFormattingParams,
    InsertTextFormat, MessageType, Range, TextEdit,
};

use super::capabilities::Client;
use super::queries::create_markup;
use super::server::{Answer, Server};

impl Server {
    pub(super) fn complete(&mut self, asked: &CompletionParams) -> Answer<CompletionResponse> {
        let (path, lines, offset) = self.documents.cursor(&asked.text_document_position_params)?;
        if self.documents.require_synchronized(&path).is_err() {
            return Ok(None);
        }
        let found = self.documents.workspace.complete(&path, offset);
        // They all replace the same text.
        let range = found.first().map_or_default(|first| lines.range(&first.range));
        let items =
            found.into_iter().enumerate().map(|(rank, it)| item(it, rank, range, &self.client));
        Ok(Some(items.collect::<Vec<_>>().into()))
    }

    pub(super) fn fixes(&mut self, asked: &CodeActionParams) -> Answer<Vec<CodeActionResponse>> {
        let (path, lines) = self.documents.document(&asked.text_document.uri)?;
        let is_wanted =
            asked.context.only.as_ref().is_none_or(|only| only.contains(&CodeActionKind::QuickFix))
                && self.documents.require_synchronized(&path).is_ok();
        let fixes = self.documents.workspace.fixes(&path, &lines.offsets(asked.range));
        let actions = fixes.into_iter().filter(|_| is_wanted).map(|fix| {
            let action = CodeAction {
                title: fix.title,
                kind: Some(CodeActionKind::QuickFix),
                diagnostics: Some(vec![self.documents.diagnostic(&lines, fix.problem)]),
                is_preferred: Some(fix.is_preferred),
                edit: Some(self.documents.edit(Change::from([(path.clone(), fix.edits)]))?),
                ..CodeAction::default()
            };
            Ok(action.into())
        });
        actions.collect::<Result<_, _>>().map(Some)
    }

    /// A syntax error is no failure of the request, or each save of such a file would raise an alarm.
    pub(super) fn format(&mut self, asked: &DocumentFormattingParams) -> Answer<Vec<TextEdit>> {
        let (path, lines) = self.documents.document(&asked.text_document.uri)?;
        if fsm_ide::is_script(&path) {
            return Ok(None);
        }
        self.documents.require_synchronized(&path)?;
        match fsm_ide::format_text(&path.to_string_lossy(), &lines.text) {
            Ok(formatted) => {
                Ok(Some(lines.edits(difference(&lines.text, &formatted).into_iter().collect())))
            }
            Err(report) => {
                let cause = report.diagnostics.first().map_or("", |error| &error.message);
                self.show(MessageType::Info, &format!("Not formatted: {cause}"));
                Ok(None)
            }
        }
    }
}

/// Whole lines, from the first that differs to the last, so that an editor keeps its place.
fn difference(old: &str, new: &str) -> Option<Edit> {
    let same = |(one, other): (&str, &str)| (one == other).then_some(one.len());
    let start = old.split_inclusive('\n').zip(new.split_inclusive('\n')).map_while(same).sum();
    let (old_rest, new_rest) =
        (old[start..].split_inclusive('\n'), new[start..].split_inclusive('\n'));
    let after: usize = old_rest.rev().zip(new_rest.rev()).map_while(same).sum();
    (old != new).then(|| Edit {
        range: start..old.len() - after,
        text: new[start..new.len() - after].into(),
    })
}

fn item(completion: Completion, rank: usize, range: Range, client: &Client) -> CompletionItem {
    let Completion { label, kind, detail, help, before, after, .. } = completion;
    let is_snippet = client.takes_snippets && !after.is_empty();
    let expects_name =
        kind == CompletionKind::Folder || (!after.is_empty() && before.ends_with(['"', '(']));
    let command = client.suggest_command.clone().filter(|_| expects_name);
    let escaped = |text: &str| text.replace('\\', r"\\").replace('$', r"\$").replace('}', r"\}");
    let text = if is_snippet {
        format!("{}$0{}", escaped(&before), escaped(after))
    } else {
        // The cursor ends up after the text, so the user types the closing delimiter.
        before
    };
    CompletionItem {
        label,
        command: command.map(|command| Command {
            title: "Suggest".into(),
            command,
            ..Command::default()
        }),
        kind: Some(match kind {
            CompletionKind::Key => CompletionItemKind::Property,
            CompletionKind::Name(NameKind::State) => CompletionItemKind::Class,
            CompletionKind::Name(NameKind::Parameter) => CompletionItemKind::Variable,
            CompletionKind::Name(NameKind::Field) => CompletionItemKind::Field,
            CompletionKind::Name(_) | CompletionKind::Folder
                if !client.supports_newer_completion_kinds =>
            {
                CompletionItemKind::Value
            }
            CompletionKind::Name(NameKind::Message) => CompletionItemKind::Event,
            CompletionKind::Name(NameKind::Constant) => CompletionItemKind::Constant,
            CompletionKind::Name(_) => CompletionItemKind::EnumMember,
            CompletionKind::Word => CompletionItemKind::Keyword,
            CompletionKind::Function => CompletionItemKind::Function,
            CompletionKind::File => CompletionItemKind::File,
            CompletionKind::Folder => CompletionItemKind::Folder,
        }),
        detail: Some(detail).filter(|detail| !detail.is_empty()),
        documentation: (!help.is_empty())
            .then(|| create_markup(help.into(), client.supports_completion_markdown).into()),
        sort_text: Some(format!("{rank:05}")),
        insert_text_format: is_snippet.then_some(InsertTextFormat::Snippet),
        text_edit: Some(TextEdit::new(range, text).into()),
        ..CompletionItem::default()
    }
}
