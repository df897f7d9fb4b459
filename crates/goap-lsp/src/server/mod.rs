//! The server's main loop: messages in order, and checks when there is a pause.

mod notifications;
mod requests;
mod transport;

use std::io::{self, BufReader, BufWriter, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use lsp_server::{ErrorCode, Message, Notification, Request, Response, ResponseError};
use lsp_types::notification::{Exit, LogMessage, Notification as Method, PublishDiagnostics};
use lsp_types::{LogMessageParams, MessageType, Url, WorkspaceFolder};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::features::EditorSupport;
use crate::features::diagnostics::Diagnostics;
use crate::features::hover::Hovers;
use crate::workspace::Workspace;

/// A check waits for this much quiet, so a burst of edits gets one, and a completion that follows an edit goes first.
const PAUSE: Duration = Duration::from_millis(10);
/// How often an idle server looks for changes on disk.
const POLL: Duration = Duration::from_millis(500);

/// How a session ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The editor asked for a shutdown first. The protocol's exit status for this is 0.
    Orderly,
    /// The editor sent `exit`, or closed the input, without that. The exit status is 1.
    Abrupt,
}

/// Serves one editor until it leaves. Only a failure to read or write is an `Err`.
///
/// The input is read on a thread, which ends when the input does.
pub fn serve(input: impl Read + Send + 'static, output: impl Write) -> io::Result<Ending> {
    let (sender, frames) = mpsc::channel();
    thread::spawn(move || {
        let mut input = BufReader::new(input);
        std::iter::from_fn(|| transport::read(&mut input).transpose()).all(|frame| sender.send(frame).is_ok())
    });
    let (mut server, mut output) = (Server::default(), BufWriter::new(output));
    loop {
        match frames.recv_timeout(if server.diagnostics.is_stale() { PAUSE } else { POLL }) {
            Ok(frame) => match frame? {
                Ok(Message::Notification(it)) if it.method == Exit::METHOD => break,
                Ok(message) => server.receive(message),
                Err(malformed) => malformed.answer(&mut output)?,
            },
            Err(RecvTimeoutError::Timeout) => server.when_idle(),
            Err(RecvTimeoutError::Disconnected) => break,
        }
        server.outbox.drain(..).try_for_each(|message| message.write(&mut output))?;
    }
    Ok(if server.phase == Phase::ShutDown { Ending::Orderly } else { Ending::Abrupt })
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    Starting,
    Running,
    ShutDown,
}

#[derive(Default)]
struct Server {
    phase: Phase,
    workspace: Workspace,
    diagnostics: Diagnostics,
    hovers: Hovers,
    editor: EditorSupport,
    /// The file that was last edited, which is checked first.
    current: Option<Url>,
    outbox: Vec<Message>,
}

type Outcome<T> = Result<T, ResponseError>;

fn failure(code: ErrorCode, message: impl Into<String>) -> ResponseError {
    ResponseError { code: code as i32, message: message.into(), data: None }
}

fn not_open(uri: &Url) -> ResponseError {
    failure(ErrorCode::InvalidParams, format!("{uri} is not open"))
}

/// A message's parameters. They are read one by one, since deserializing the protocol's whole types would take a third
/// of this crate's code.
struct Params(Value);

impl Params {
    fn get<T: DeserializeOwned>(&self, pointer: &str) -> Outcome<T> {
        let value = T::deserialize(self.0.pointer(pointer).unwrap_or(&Value::Null));
        value.map_err(|error| failure(ErrorCode::InvalidParams, format!("bad parameters: {pointer}: {error}")))
    }

    fn uri(&self) -> Outcome<Url> {
        self.get("/textDocument/uri")
    }

    /// The paths in a list of workspace folders, which may be absent.
    fn folders(&self, pointer: &str) -> Outcome<Vec<PathBuf>> {
        let folders: Option<Vec<WorkspaceFolder>> = self.get(pointer)?;
        Ok(folders.iter().flatten().filter_map(|folder| folder.uri.to_file_path().ok()).collect())
    }
}

impl Server {
    fn receive(&mut self, message: Message) {
        match message {
            Message::Request(Request { id, method, params }) => {
                let response_result = self.guarded(|server| server.request(&method, &Params(params)));
                self.outbox.push(Response { id, response_result }.into());
            }
            Message::Notification(Notification { method, params }) if self.phase == Phase::Running => {
                self.logged(&method, |server| server.notification(&method, &Params(params)));
            }
            Message::Notification(_) | Message::Response(_) => {}
        }
    }

    /// Does one check that is due, so that messages never wait for more than one.
    fn when_idle(&mut self) {
        if !self.diagnostics.is_stale() {
            self.poll();
        }
        self.logged("checking", |server| {
            server.check_next();
            Ok(())
        });
    }

    fn poll(&mut self) {
        if self.diagnostics.poll() {
            self.hovers.forget();
        }
    }

    fn check_next(&mut self) {
        self.diagnostics.check_next(&self.workspace, self.current.as_ref());
        for update in self.diagnostics.take_updates(&self.workspace) {
            self.notify::<PublishDiagnostics>(update);
        }
    }

    /// A fault in one answer is reported, and does not cost the user every other feature.
    fn guarded<T>(&mut self, work: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        let fault = "the server has a fault; its standard error says where";
        catch_unwind(AssertUnwindSafe(|| work(self))).unwrap_or_else(|_| Err(failure(ErrorCode::InternalError, fault)))
    }

    /// For work that has no response to carry an error.
    fn logged(&mut self, what: &str, work: impl FnOnce(&mut Self) -> Outcome<()>) {
        if let Err(error) = self.guarded(work) {
            let message = format!("{what}: {}", error.message);
            self.notify::<LogMessage>(LogMessageParams { typ: MessageType::ERROR, message });
        }
    }

    fn notify<N: Method>(&mut self, params: N::Params) {
        self.outbox.push(Notification::new(N::METHOD.into(), params).into());
    }
}
