//! What the editor asks the server.

use lsp_server::ErrorCode;
use lsp_types::request::{
    CodeActionRequest, Completion, DocumentSymbolRequest, GotoDefinition, HoverRequest, Initialize,
    PrepareRenameRequest, References, Rename, Request, Shutdown,
};
use lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, CompletionOptions, DocumentSymbolParams, InitializeParams,
    InitializeResult, MarkupKind, OneOf, ReferenceParams, RenameOptions, RenameParams, ServerCapabilities, ServerInfo,
    TextDocumentPositionParams, TextDocumentSyncKind, TextDocumentSyncOptions, WorkspaceFoldersServerCapabilities,
    WorkspaceServerCapabilities,
};
use serde_json::{Value, json};

use super::{Outcome, Phase, Server, failure, not_open, parameters};
use crate::features::{Abilities, Place, completion, navigation, outline, quick_fixes, rename};
use crate::workspace::Workspace;

/// A selection may cover thousands of findings.
const MOST_FINDINGS_FIXED: usize = 20;

impl Server {
    pub(super) fn request(&mut self, method: &str, json: Value) -> Outcome<Value> {
        match (self.phase, method) {
            (Phase::Starting, Initialize::METHOD) => Ok(json!(self.initialize(parameters(json)?))),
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
        if request.context.only.is_some_and(|kinds| !kinds.contains(&CodeActionKind::QUICKFIX)) {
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

    fn initialize(&mut self, request: InitializeParams) -> InitializeResult {
        #[allow(deprecated, reason = "older editors send nothing else")]
        let root = request.root_uri;
        let folders = request.workspace_folders.into_iter().flatten().map(|folder| folder.uri);
        self.workspace.folders = folders.chain(root).filter_map(|uri| uri.to_file_path().ok()).collect();
        self.workspace.folders.dedup();
        let editor = request.capabilities.text_document.unwrap_or_default();
        let formats = editor.hover.and_then(|hover| hover.content_format);
        self.editor = Abilities {
            shows_markdown: formats.is_some_and(|formats| formats.first() == Some(&MarkupKind::Markdown)),
            nests_symbols: editor.document_symbol.and_then(|it| it.hierarchical_document_symbol_support) == Some(true),
            has_schemas: request.initialization_options.is_some_and(|options| options["editorHasSchemas"] == true),
        };
        self.phase = Phase::Running;
        let server = ServerInfo { name: "goap-cli".into(), version: Some(env!("CARGO_PKG_VERSION").into()) };
        InitializeResult { capabilities: capabilities(), server_info: Some(server) }
    }
}

fn place(workspace: &Workspace, at: TextDocumentPositionParams) -> Outcome<Place<'_>> {
    let file = workspace.file(&at.text_document.uri).ok_or_else(|| not_open(&at.text_document.uri))?;
    let offset = file.positions.offset(at.position);
    Ok(Place::new(workspace, file, offset))
}

fn capabilities() -> ServerCapabilities {
    let change = Some(TextDocumentSyncKind::INCREMENTAL);
    let trigger_characters = Some(vec!["\"".into(), "{".into(), "/".into()]);
    let rename = RenameOptions { prepare_provider: Some(true), work_done_progress_options: Default::default() };
    let folders =
        WorkspaceFoldersServerCapabilities { supported: Some(true), change_notifications: Some(OneOf::Left(true)) };
    ServerCapabilities {
        text_document_sync: Some(
            TextDocumentSyncOptions { open_close: Some(true), change, ..Default::default() }.into(),
        ),
        completion_provider: Some(CompletionOptions { trigger_characters, ..Default::default() }),
        hover_provider: Some(true.into()),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        document_symbol_provider: Some(OneOf::Left(true)),
        rename_provider: Some(OneOf::Right(rename)),
        code_action_provider: Some(true.into()),
        workspace: Some(WorkspaceServerCapabilities { workspace_folders: Some(folders), file_operations: None }),
        ..ServerCapabilities::default()
    }
}
