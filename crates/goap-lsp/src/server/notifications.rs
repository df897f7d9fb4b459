//! What the editor tells the server.

use lsp_types::notification::{
    DidChangeTextDocument, DidChangeWatchedFiles, DidChangeWorkspaceFolders, DidCloseTextDocument, DidOpenTextDocument,
    Notification,
};
use lsp_types::{
    DidChangeTextDocumentParams, DidChangeWorkspaceFoldersParams, DidCloseTextDocumentParams,
    DidOpenTextDocumentParams, Url,
};
use serde_json::Value;

use super::{Outcome, Server, not_open, parameters};

impl Server {
    /// The protocol lets a server ignore what it does not know.
    pub(super) fn notification(&mut self, method: &str, json: Value) -> Outcome<()> {
        match method {
            DidOpenTextDocument::METHOD => {
                let DidOpenTextDocumentParams { text_document: it } = parameters(json)?;
                self.workspace.open(it.uri.clone(), it.version, &it.text);
                self.touch(it.uri)?;
            }
            DidChangeTextDocument::METHOD => {
                let DidChangeTextDocumentParams { text_document: it, content_changes } = parameters(json)?;
                let document = self.workspace.document_mut(&it.uri).ok_or_else(|| not_open(&it.uri))?;
                document.change(it.version, content_changes);
                self.touch(it.uri)?;
            }
            DidCloseTextDocument::METHOD => {
                let DidCloseTextDocumentParams { text_document: it } = parameters(json)?;
                self.touch(it.uri.clone())?;
                self.workspace.close(&it.uri);
            }
            DidChangeWatchedFiles::METHOD => self.poll(),
            DidChangeWorkspaceFolders::METHOD => {
                let DidChangeWorkspaceFoldersParams { event } = parameters(json)?;
                let removed = Vec::from_iter(event.removed.iter().filter_map(|it| it.uri.to_file_path().ok()));
                self.workspace.folders.retain(|folder| !removed.contains(folder));
                self.workspace.folders.extend(event.added.iter().filter_map(|it| it.uri.to_file_path().ok()));
            }
            _ => {}
        }
        Ok(())
    }

    fn touch(&mut self, uri: Url) -> Outcome<()> {
        self.diagnostics.touch(&uri, &self.workspace.document(&uri).ok_or_else(|| not_open(&uri))?.identity);
        self.hovers.forget();
        self.current = Some(uri);
        Ok(())
    }
}
