//! What the editor tells the server.

use lsp_types::Url;
use lsp_types::notification::{
    DidChangeTextDocument, DidChangeWatchedFiles, DidChangeWorkspaceFolders, DidCloseTextDocument, DidOpenTextDocument,
    Notification,
};

use super::{Outcome, Params, Server, not_open};

impl Server {
    /// The protocol lets a server ignore what it does not know.
    pub(super) fn notification(&mut self, method: &str, params: &Params) -> Outcome<()> {
        let version = || params.get("/textDocument/version");
        match method {
            DidOpenTextDocument::METHOD => {
                self.workspace.open(params.uri()?, version()?, &params.get::<String>("/textDocument/text")?);
                self.touch(params.uri()?)?;
            }
            DidChangeTextDocument::METHOD => {
                let uri = params.uri()?;
                let document = self.workspace.document_mut(&uri).ok_or_else(|| not_open(&uri))?;
                document.change(version()?, params.get("/contentChanges")?);
                self.touch(uri)?;
            }
            DidCloseTextDocument::METHOD => {
                self.touch(params.uri()?)?;
                self.workspace.close(&params.uri()?);
            }
            DidChangeWatchedFiles::METHOD => self.poll(),
            DidChangeWorkspaceFolders::METHOD => {
                let (removed, added) = (params.folders("/event/removed")?, params.folders("/event/added")?);
                self.workspace.folders.retain(|folder| !removed.contains(folder));
                self.workspace.folders.extend(added);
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
