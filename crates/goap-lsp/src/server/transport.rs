//! Frames in and out. lsp-server's own reader stops at the first bad one, and trusts its length.

use std::io::{self, BufRead, Read, Write};

use goap_schema::Source;
use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};

/// Room for the largest file, with its escapes.
const MOST_BYTES: u64 = 4 * Source::MOST_BYTES as u64;

/// A frame that is no message, and the error to answer it with.
pub(super) struct Malformed {
    id: Value,
    code: ErrorCode,
    cause: String,
}

pub(super) type Frame = Result<Message, Malformed>;

impl Malformed {
    fn unreadable(cause: impl Into<String>) -> Self {
        Self { id: Value::Null, code: ErrorCode::ParseError, cause: cause.into() }
    }

    /// lsp-server's responses cannot have a null id.
    pub(super) fn answer(self, output: &mut impl Write) -> io::Result<()> {
        let error = json!({ "code": self.code as i32, "message": self.cause });
        let body = json!({ "jsonrpc": "2.0", "id": self.id, "error": error }).to_string();
        write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
        output.flush()
    }
}

/// The next frame, or `None` at the end of the input.
pub(super) fn read(input: &mut impl BufRead) -> io::Result<Option<Frame>> {
    let (mut length, mut has_headers) = (None, false);
    loop {
        let mut line = Vec::new();
        if input.take(MOST_BYTES).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(line.trim_ascii()).to_ascii_lowercase();
        if line.is_empty() && has_headers {
            break;
        }
        has_headers |= !line.is_empty();
        // After a bad frame, what is left of its body stands before the next header.
        if let Some((_, stated)) = line.rsplit_once("content-length:") {
            length = stated.trim().parse::<u64>().ok();
        }
    }
    let Some(length) = length.filter(|&length| length <= MOST_BYTES) else {
        let cause = format!("a frame needs a Content-Length header of at most {MOST_BYTES}");
        return Ok(Some(Err(Malformed::unreadable(cause))));
    };
    let mut body = Vec::new();
    Ok((input.take(length).read_to_end(&mut body)? as u64 == length).then(|| parse(&body)))
}

fn parse(body: &[u8]) -> Frame {
    let value: Value = serde_json::from_slice(body).map_err(|it| Malformed::unreadable(format!("not JSON: {it}")))?;
    let id = value.get("id").cloned();
    let message = match (&id, value.get("method")) {
        (Some(_), Some(_)) => serde_json::from_value(value).map(Message::Request),
        (Some(_), None) => serde_json::from_value(value).map(Message::Response),
        (None, _) => serde_json::from_value(value).map(Message::Notification),
    };
    message.map_err(|error| Malformed {
        id: id.filter(|id| id.is_number() || id.is_string()).unwrap_or_default(),
        code: ErrorCode::InvalidRequest,
        cause: format!("not a JSON-RPC message: {error}"),
    })
}
