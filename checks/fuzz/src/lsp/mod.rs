//! From a document and its edits to the language server's answers.
//!
//! An input's first piece is the document. Each other piece is an edit: a line, a column, the lines and the columns
//! from there to its end, and then the new text.

mod session;
mod text;

use std::collections::HashSet;

use goap_schema::{Report, Source, Tree};
use serde_json::{Value, json};

use crate::examples::Examples;
use crate::{BETWEEN, fnv, pieces};
use session::Session;
use text::{Position, places, position_json, range_json, range_of};

/// There is no such folder, so the server finds only the documents that are open.
const FOLDER: &str = "file:///C:/goap-fuzz-has-no-such-folder";
const REQUEST_FAILED: i64 = -32803;

pub(crate) fn seeds(examples: &Examples) -> Vec<Vec<u8>> {
    let edits: [&[u8]; 4] = [b"", b"\x03\x06\0\0\"", b"\x02\x01\x01\x02\r\n", "\x04\x07\0\x01é🐺".as_bytes()];
    let documents = examples.ending_in(".json").filter(|(_, bytes)| bytes.len() < 2000);
    documents.zip(edits.iter().cycle()).map(|((_, document), edit)| [document, edit].join(&BETWEEN[..])).collect()
}

pub(crate) fn check(input: &[u8]) -> bool {
    let mut pieces = pieces(input);
    let mut text = String::from_utf8_lossy(pieces.next().unwrap_or_default()).into_owned();
    let uri = format!("{FOLDER}/input.{}.json", if text.contains("duration") { "scenario" } else { "goap" });
    let (mut session, mut new_name) = (open(&uri, &text), "renamed".into());
    let mut is_confined = stays_in_folder(&text);
    for (&head, new) in pieces.filter_map(<[u8]>::split_first_chunk) {
        let [line, column, lines, columns] = head.map(u64::from);
        let (range, new) = ([(line, column), (line + lines, column + columns)], String::from_utf8_lossy(new));
        change(&mut session, &uri, json!({ "range": range_json(range), "text": new }));
        text::replace(&mut text, range, &new);
        is_confined &= stays_in_folder(&text);
        new_name = if stays_in_folder(&new) { new } else { new_name };
    }
    if !is_confined {
        return false;
    }

    // Few mutations would move a cursor that the input states, so every input has its own.
    let places = Vec::from_iter(places(&text));
    let cursor = places[fnv(input) as usize % places.len()].0;
    ask_everything(&mut session, "edited", &uri, cursor, &new_name);
    change(&mut session, &uri, json!({ "text": text }));
    ask_everything(&mut session, "whole", &uri, cursor, &new_name);

    let messages = session.run();
    let document = Document { uri, places: places.into_iter().map(|(position, _)| position).collect(), text };
    check_answers(&messages, &document);
    true
}

/// A path in a document must not lead the server to this computer's files. Only a comment may have a slash, and no
/// escape may hide one.
fn stays_in_folder(text: &str) -> bool {
    let rest = [" //", " /*", "*/", r#"\""#, r"\n", r"\u00e", r"\ud"]
        .iter()
        .fold(text.to_owned(), |text, harmless| text.replace(harmless, "_"));
    !rest.contains(['/', '\\']) && !rest.contains("..")
}

/// Opens the document, and the fixtures that it names.
fn open(uri: &str, text: &str) -> Session {
    let mut session = Session::default();
    let symbols = json!({ "hierarchicalDocumentSymbolSupport": text.len().is_multiple_of(2) });
    let hover = json!({ "contentFormat": [if text.len().is_multiple_of(3) { "plaintext" } else { "markdown" }] });
    let capabilities = json!({ "textDocument": { "documentSymbol": symbols, "hover": hover } });
    session.ask("start", "initialize", json!({ "capabilities": capabilities }));
    let named = Examples::fixtures().ending_in(".goap.json").filter(|(name, _)| text.contains(name));
    let named = named.map(|(name, bytes)| (format!("{FOLDER}/{name}"), String::from_utf8_lossy(bytes)));
    for (uri, text) in named.chain([(uri.into(), text.into())]) {
        let document = json!({ "uri": uri, "languageId": "jsonc", "version": 0, "text": text });
        session.tell("textDocument/didOpen", json!({ "textDocument": document }));
    }
    session
}

fn change(session: &mut Session, uri: &str, change: Value) {
    let document = json!({ "uri": uri, "version": 1 });
    session.tell("textDocument/didChange", json!({ "textDocument": document, "contentChanges": [change] }));
}

const REQUESTS: [&str; 8] =
    ["codeAction", "completion", "hover", "definition", "references", "documentSymbol", "prepareRename", "rename"];

fn ask_everything(session: &mut Session, round: &str, uri: &str, cursor: Position, new_name: &str) {
    let params = json!({
        "textDocument": { "uri": uri },
        "position": position_json(cursor),
        "range": range_json([(0, 0), (u32::MAX.into(), 0)]),
        "context": { "diagnostics": [], "includeDeclaration": true },
        "newName": new_name,
    });
    for request in REQUESTS {
        session.ask(&format!("{round} {request}"), &format!("textDocument/{request}"), params.clone());
    }
}

struct Document {
    uri: String,
    text: String,
    places: HashSet<Position>,
}

fn check_answers(messages: &[Value], document: &Document) {
    for message in messages {
        let is_refusal = message["id"].as_str().is_some_and(|id| id.ends_with("ename"));
        let is_fault = message.get("error").is_some_and(|error| !is_refusal || error["code"] != REQUEST_FAILED);
        assert!(!is_fault && message["method"] != "window/logMessage", "{message}");
    }
    let result = |id: String| &messages.iter().find(|it| it["id"] == id).expect("a request is answered")["result"];
    for request in REQUESTS {
        let [edited, whole] = ["edited", "whole"].map(|round| result(format!("{round} {request}")));
        let is_late = || [edited, whole].iter().any(|it| it.to_string().contains("Still planning"));
        assert!(edited == whole || is_late(), "edits gave {edited}, and the whole of {:?} gave {whole}", document.text);
        document.check_all(whole);
    }
    let latest = messages.iter().rev().map(|it| &it["params"]).find(|it| it["uri"] == document.uri);
    document.check_all(latest.expect("the document's findings are published"));
}

impl Document {
    /// Checks each range and each set of edits in this document, at any depth of an answer.
    fn check_all(&self, json: &Value) {
        if let Some(range @ [start, end]) = range_of(json) {
            assert!(start <= end && range.iter().all(|it| self.places.contains(it)), "{json} is not in the text");
        }
        match json {
            Value::Array(items) => items.iter().for_each(|item| self.check_all(item)),
            Value::Object(entries) if entries.get("uri").is_none_or(|uri| *uri == self.uri) => {
                entries.get(&self.uri).and_then(Value::as_array).inspect(|edits| self.check_edits(edits));
                let own = entries.iter().filter(|(key, _)| !key.starts_with(FOLDER) || **key == self.uri);
                own.for_each(|(_, value)| self.check_all(value));
            }
            _ => {}
        }
    }

    /// A quick fix or a rename leaves JSON as JSON.
    fn check_edits(&self, edits: &[Value]) {
        let mut edits = Vec::from_iter(edits.iter().map(|it| (range_of(&it["range"]).unwrap(), &it["newText"])));
        edits.sort_by_key(|&(range, _)| range);
        assert!(edits.is_sorted_by(|one, next| one.0[1] <= next.0[0]), "{edits:?} overlap");
        let mut edited = self.text.clone();
        edits.iter().rev().for_each(|&(range, new)| text::replace(&mut edited, range, new.as_str().unwrap()));
        let is_json = |text| Tree::parse(Source::new("", text), &mut Report::new()).is_some();
        assert!(is_json(&edited) || !is_json(&self.text), "{edits:?} break the text");
    }
}
