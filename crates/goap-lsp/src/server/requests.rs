//! What the editor asks the server.

use std::rc::Rc;

use lsp_server::ErrorCode;
use lsp_types::request::{
    CodeActionRequest, Completion, DocumentSymbolRequest, GotoDefinition, HoverRequest, Initialize,
    PrepareRenameRequest, References, Rename, Request, Shutdown,
};
use lsp_types::{CodeActionKind, Range, TextDocumentSyncKind, Url};
use serde_json::{Value, json};

use super::{Outcome, Params, Phase, Server, failure, not_open};
use crate::features::{EditorSupport, Place, completion, navigation, outline, quick_fixes, rename};
use crate::text::{File, positions};
use crate::workspace::Workspace;

/// A selection may cover thousands of findings.
const MOST_FINDINGS_FIXED: usize = 20;

impl Server {
    pub(super) fn request(&mut self, method: &str, params: &Params) -> Outcome<Value> {
        match (self.phase, method) {
            (Phase::Starting, Initialize::METHOD) => self.initialize(params),
            (Phase::Starting, _) => Err(failure(ErrorCode::ServerNotInitialized, "initialize must come first")),
            (Phase::Running, Initialize::METHOD) => Err(failure(ErrorCode::InvalidRequest, "initialize came twice")),
            (Phase::Running, Shutdown::METHOD) => {
                (self.phase, self.diagnostics) = (Phase::ShutDown, Default::default());
                Ok(Value::Null)
            }
            (Phase::Running, _) => self.feature(method, params),
            (Phase::ShutDown, _) => Err(failure(ErrorCode::InvalidRequest, "only exit may follow shutdown")),
        }
    }

    fn feature(&mut self, method: &str, params: &Params) -> Outcome<Value> {
        self.poll();
        let workspace = &self.workspace;
        let place = || {
            let file = file(workspace, params)?;
            let offset = positions::offset(&file.source, params.get("/position")?);
            Ok(Place::new(workspace, file, offset))
        };
        let refused = |reason| failure(ErrorCode::RequestFailed, reason);
        Ok(match method {
            Completion::METHOD => {
                let (uri, position) = (params.uri()?, params.get("/position")?);
                json!(completion::complete(workspace, &uri, position, self.editor).ok_or_else(|| not_open(&uri))?)
            }
            HoverRequest::METHOD => json!(self.hovers.hover(&place()?, self.editor)),
            GotoDefinition::METHOD => json!(navigation::definition(&place()?)),
            References::METHOD => json!(navigation::references(&place()?, params.get("/context/includeDeclaration")?)),
            DocumentSymbolRequest::METHOD => outline::outline(&*file(workspace, params)?, self.editor.nests_symbols),
            PrepareRenameRequest::METHOD => rename::prepare(&place()?).map_err(refused)?,
            Rename::METHOD => rename::rename(&place()?, &params.get::<String>("/newName")?).map_err(refused)?,
            CodeActionRequest::METHOD => self.code_actions(params)?,
            _ => return Err(failure(ErrorCode::MethodNotFound, format!("the server has no method {method:?}"))),
        })
    }

    fn code_actions(&mut self, params: &Params) -> Outcome<Value> {
        let (file, range) = (file(&self.workspace, params)?, params.get::<Range>("/range")?);
        if params.0["context"]["only"].as_array().is_some_and(|only| !only.contains(&json!(CodeActionKind::QUICKFIX))) {
            return Ok(json!([]));
        }
        while self.diagnostics.is_stale() {
            self.check_next();
        }
        let found = self.diagnostics.in_file(&file.uri);
        let touched = found.filter(|(_, it)| it.range.start <= range.end && range.start <= it.range.end);
        let fixes = touched.take(MOST_FINDINGS_FIXED).flat_map(|(finding, diagnostic)| {
            let place = Place::new(&self.workspace, file.clone(), finding.span().range().start);
            quick_fixes::quick_fixes(&place, finding, diagnostic)
        });
        Ok(fixes.collect())
    }

    fn initialize(&mut self, params: &Params) -> Outcome<Value> {
        let missing = || failure(ErrorCode::InvalidParams, "bad parameters: /capabilities is missing");
        let editor = &params.0.get("capabilities").ok_or_else(missing)?["textDocument"];
        // Older editors send this in place of the folders.
        let root = params.get::<Option<Url>>("/rootUri")?.and_then(|uri| uri.to_file_path().ok());
        self.workspace.folders = params.folders("/workspaceFolders")?.into_iter().chain(root).collect();
        self.workspace.folders.dedup();
        self.editor = EditorSupport {
            shows_markdown: editor["hover"]["contentFormat"][0] == "markdown",
            nests_symbols: editor["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true,
            has_schemas: params.0["initializationOptions"]["editorHasSchemas"] == true,
        };
        self.phase = Phase::Running;
        let server = json!({ "name": "goap-cli", "version": env!("CARGO_PKG_VERSION") });
        Ok(json!({ "capabilities": capabilities(), "serverInfo": server }))
    }
}

fn file(workspace: &Workspace, params: &Params) -> Outcome<Rc<File>> {
    let uri = params.uri()?;
    workspace.file(&uri).ok_or_else(|| not_open(&uri))
}

fn capabilities() -> Value {
    json!({
        "textDocumentSync": { "openClose": true, "change": TextDocumentSyncKind::INCREMENTAL },
        "hoverProvider": true,
        "completionProvider": { "triggerCharacters": ["\"", "{", "/"] },
        "definitionProvider": true,
        "referencesProvider": true,
        "documentSymbolProvider": true,
        "codeActionProvider": true,
        "renameProvider": { "prepareProvider": true },
        "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
    })
}
