//! Renaming, and the question about `formerly` that follows it.

use gen_lsp_types::{
    ApplyWorkspaceEditParams, ApplyWorkspaceEditRequest, MessageActionItem, MessageType,
    PrepareRenameParams, PrepareRenameResult, RenameParams, ShowMessageRequest,
    ShowMessageRequestParams, WorkspaceEdit,
};
use lsp_server::Response;

use super::server::{Answer, Server};

const YES: &str = "Add formerly";

impl Server {
    pub(super) fn renamable(&mut self, asked: &PrepareRenameParams) -> Answer<PrepareRenameResult> {
        let (path, lines, offset) = self.documents.cursor(&asked.text_document_position_params)?;
        Ok(Some(lines.range(&self.documents.workspace.renamable(&path, offset)?).into()))
    }

    pub(super) fn rename(&mut self, asked: &RenameParams) -> Answer<WorkspaceEdit> {
        self.documents.require_all_synchronized()?;
        let (path, _, offset) = self.documents.cursor(&asked.text_document_position_params)?;
        self.documents.require_synchronized(&path)?;
        let rename = self.documents.workspace.rename(&path, offset, &asked.new_name)?;
        let edit = self.documents.edit(rename.change)?;
        if let Some(caution) = &rename.caution {
            self.show(MessageType::Warning, &without_links(caution));
        }
        if let Some(first) = rename.saved.first().filter(|_| self.client.applies_edits) {
            let action = |title: &str| MessageActionItem {
                title: title.into(),
                ..MessageActionItem::default()
            };
            let old = without_links(&first.old);
            let question = self.ask::<ShowMessageRequest>(&ShowMessageRequestParams {
                kind: MessageType::Info,
                message: format!(
                    "Old saves know this as \"{old}\". Add formerly, so that they still open?"
                ),
                actions: Some(vec![action(YES), action("No")]),
            });
            self.questions.insert(question, rename.saved);
        }
        Ok(Some(edit))
    }

    pub(super) fn hear(&mut self, response: &Response) -> Result<(), String> {
        let is_yes = response.response_result.as_ref().is_ok_and(|choice| choice["title"] == YES);
        let Some(renames) = self.questions.remove(&response.id).filter(|_| is_yes) else {
            return Ok(());
        };
        self.documents.require_all_synchronized()?;
        if let Some(change) = self.documents.workspace.keep_saves(&renames) {
            let (label, edit) = (Some(YES.into()), self.documents.edit(change)?);
            self.ask::<ApplyWorkspaceEditRequest>(&ApplyWorkspaceEditParams {
                label,
                edit,
                metadata: None,
            });
        } else {
            let advice = "formerly was not added: the declaration has changed since the rename";
            self.show(MessageType::Warning, advice);
        }
        Ok(())
    }
}

/// An editor may make links of brackets in a message.
fn without_links(message: &str) -> String {
    message.replace(['[', ']'], " ")
}
