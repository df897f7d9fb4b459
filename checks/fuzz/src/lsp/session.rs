//! An editor that says all that it has to say, and then reads the answers.

use std::io::Cursor;

use serde_json::{Value, json};

#[derive(Default)]
pub(super) struct Session(Vec<u8>);

impl Session {
    pub(super) fn tell(&mut self, method: &str, params: Value) {
        self.send(&json!({ "jsonrpc": "2.0", "method": method, "params": params }));
    }

    pub(super) fn ask(&mut self, id: &str, method: &str, params: Value) {
        self.send(&json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params }));
    }

    fn send(&mut self, message: &Value) {
        let body = message.to_string();
        self.0.extend(format!("Content-Length: {}\r\n\r\n{body}", body.len()).bytes());
    }

    /// Runs the server, and gives all that it said.
    pub(super) fn run(self) -> Vec<Value> {
        let mut output = Vec::new();
        goap_lsp::serve(Cursor::new(self.0), &mut output).expect("memory can be read and written");
        let (output, mut messages) = (String::from_utf8(output).unwrap(), Vec::new());
        let mut rest = output.as_str();
        while let Some((header, after)) = rest.split_once("\r\n\r\n") {
            let body;
            (body, rest) = after.split_at(header.trim_start_matches("Content-Length: ").parse().unwrap());
            messages.push(serde_json::from_str(body).unwrap());
        }
        messages
    }
}
