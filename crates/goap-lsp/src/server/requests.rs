//! What the editor asks the server.

use lsp_server::ErrorCode;
use lsp_types::request::{
    CodeActionRequest, Completion, DocumentSymbolRequest, GotoDefinition, HoverRequest, Initialize,
    PrepareRenameRequest, References, Rename, Request, Shutdown,
};
use lsp_types::{
    CodeAction, CodeActionKind, DocumentSymbolParams, Range, ReferenceParams, RenameParams, TextDocumentIdentifier,
    TextDocumentPositionParams, TextDocumentSyncKind, Url, WorkspaceFolder,
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Outcome, Phase, Server, failure, not_open, parameters};
use crate::features::{Abilities, Place, completion, navigation, outline, quick_fixes, rename};
use crate::workspace::Workspace;

/// A selection may cover thousands of findings.
const MOST_FINDINGS_FIXED: usize = 20;

// These two have only what the server reads. The protocol's whole types would be a third of this crate's code.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct InitializeParams {
    /// Older editors send this in place of the folders.
    root_uri: Option<Url>,
    workspace_folders: Option<Vec<WorkspaceFolder>>,
    capabilities: Value,
    #[serde(default)]
    initialization_options: Value,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct CodeActionParams {
    text_document: TextDocumentIdentifier,
    range: Range,
    context: Value,
}

impl Server {
    pub(super) fn request(&mut self, method: &str, json: Value) -> Outcome<Value> {
        match (self.phase, method) {
            (Phase::Starting, Initialize::METHOD) => Ok(self.initialize(parameters(json)?)),
            (Phase::Starting, _) => Err(failure(ErrorCode::ServerNotInitialized, "initialize must come first")),
            (Phase::Running, Initialize::METHOD) => Err(failure(ErrorCode::InvalidRequest, "initialize came twice")),
            (Phase::Running, Shutdown::METHOD) => {
                (self.phase, self.diagnostics) = (Phase::ShutDown, Default::default());
                Ok(Value::Null)
            }
            (Phase::Running, _) => self.feature(method, json),
            (Phase::ShutDown, _) => Err(failure(ErrorCode::InvalidRequest, "only exit may follow shutdown")),
        }
    }

    fn feature(&mut self, method: &str, json: Value) -> Outcome<Value> {
        self.poll();
        let workspace = &self.workspace;
        let refused = |reason| failure(ErrorCode::RequestFailed, reason);
        Ok(match method {
            Completion::METHOD => {
                let TextDocumentPositionParams { text_document: it, position } = parameters(json)?;
                json!(completion::complete(workspace, &it.uri, position, self.editor).ok_or_else(|| not_open(&it.uri))?)
            }
            HoverRequest::METHOD => json!(self.hovers.hover(&place(workspace, parameters(json)?)?, self.editor)),
            GotoDefinition::METHOD => json!(navigation::definition(&place(workspace, parameters(json)?)?)),
            References::METHOD => {
                let ReferenceParams { text_document_position: at, context, .. } = parameters(json)?;
                json!(navigation::references(&place(workspace, at)?, context.include_declaration))
            }
            DocumentSymbolRequest::METHOD => {
                let DocumentSymbolParams { text_document: it, .. } = parameters(json)?;
                let file = workspace.file(&it.uri).ok_or_else(|| not_open(&it.uri))?;
                json!(outline::outline(&file, self.editor.nests_symbols))
            }
            PrepareRenameRequest::METHOD => {
                json!(rename::prepare(&place(workspace, parameters(json)?)?).map_err(refused)?)
            }
            Rename::METHOD => {
                let RenameParams { text_document_position: at, new_name, .. } = parameters(json)?;
                json!(rename::rename(&place(workspace, at)?, &new_name).map_err(refused)?)
            }
            CodeActionRequest::METHOD => json!(self.code_actions(parameters(json)?)?),
            _ => return Err(failure(ErrorCode::MethodNotFound, format!("the server has no method {method:?}"))),
        })
    }

    fn code_actions(&mut self, request: CodeActionParams) -> Outcome<Vec<CodeAction>> {
        let (uri, range) = (request.text_document.uri, request.range);
        let file = self.workspace.file(&uri).ok_or_else(|| not_open(&uri))?;
        if request.context["only"].as_array().is_some_and(|kinds| !kinds.contains(&json!(CodeActionKind::QUICKFIX))) {
            return Ok(Vec::new());
        }
        while self.diagnostics.is_stale() {
            self.check_next();
        }
        let touched =
            self.diagnostics.in_file(&uri).filter(|(_, it)| it.range.start <= range.end && range.start <= it.range.end);
        let fixes = touched.take(MOST_FINDINGS_FIXED).flat_map(|(finding, diagnostic)| {
            let place = Place::new(&self.workspace, file.clone(), finding.span().range().start);
            quick_fixes::quick_fixes(&place, finding, diagnostic)
        });
        Ok(fixes.collect())
    }

    fn initialize(&mut self, request: InitializeParams) -> Value {
        let folders = request.workspace_folders.into_iter().flatten().map(|folder| folder.uri);
        self.workspace.folders = folders.chain(request.root_uri).filter_map(|uri| uri.to_file_path().ok()).collect();
        self.workspace.folders.dedup();
        let editor = &request.capabilities["textDocument"];
        self.editor = Abilities {
            shows_markdown: editor["hover"]["contentFormat"][0] == "markdown",
            nests_symbols: editor["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true,
            has_schemas: request.initialization_options["editorHasSchemas"] == true,
        };
        self.phase = Phase::Running;
        let server = json!({ "name": "goap-cli", "version": env!("CARGO_PKG_VERSION") });
        json!({ "capabilities": capabilities(), "serverInfo": server })
    }
}

fn place(workspace: &Workspace, at: TextDocumentPositionParams) -> Outcome<Place<'_>> {
    let file = workspace.file(&at.text_document.uri).ok_or_else(|| not_open(&at.text_document.uri))?;
    let offset = file.positions.offset(at.position);
    Ok(Place::new(workspace, file, offset))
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
