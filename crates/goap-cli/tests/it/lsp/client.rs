//! The editor's end of the protocol, on the real program. The benchmark uses it too.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

/// Only a server that hangs takes this long.
const PATIENCE: Duration = Duration::from_secs(20);

pub(crate) struct Client {
    pub(crate) server: Child,
    pub(crate) input: Option<ChildStdin>,
    messages: Receiver<Value>,
    /// What came while a response was awaited.
    pub(crate) notifications: Vec<Value>,
    requests: u64,
}

impl Client {
    /// Starts a server that keeps its cache in a folder.
    pub(crate) fn start(cache: &std::path::Path) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_goap-cli"));
        command.arg("lsp").env("XDG_CACHE_HOME", cache).env("LOCALAPPDATA", cache);
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut output, (sender, messages)) = (BufReader::new(server.stdout.take().unwrap()), mpsc::channel());
        thread::spawn(move || std::iter::from_fn(|| read(&mut output)).try_for_each(|message| sender.send(message)));
        Self { input: server.stdin.take(), server, messages, notifications: Vec::new(), requests: 0 }
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) {
        self.input.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub(crate) fn notify(&mut self, method: &str, params: Value) {
        self.write(frame(&json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string()).as_bytes());
    }

    /// The whole response.
    pub(crate) fn ask(&mut self, method: &str, params: Value) -> Value {
        self.requests += 1;
        let request = json!({ "jsonrpc": "2.0", "id": self.requests, "method": method, "params": params });
        self.write(frame(&request.to_string()).as_bytes());
        loop {
            match self.next().expect("the server answers") {
                response if response["id"] == self.requests => return response,
                other => self.notifications.push(other),
            }
        }
    }

    pub(crate) fn next(&mut self) -> Option<Value> {
        self.messages.recv_timeout(PATIENCE).ok()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

pub(crate) fn frame(body: &str) -> String {
    format!("Content-Length: {}\r\n\r\n{body}", body.len())
}

fn read(output: &mut impl BufRead) -> Option<Value> {
    let header = output.lines().next()?.ok()?;
    let mut rest = vec![0; header.strip_prefix("Content-Length: ").unwrap().parse::<usize>().unwrap() + 2];
    output.read_exact(&mut rest).ok()?;
    Some(serde_json::from_slice(&rest).unwrap())
}
