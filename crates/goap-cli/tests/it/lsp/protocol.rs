use serde_json::{Value, json};

use super::Editor;
use super::client::{Client, frame};

#[test]
fn a_malformed_frame_or_message_gets_an_error_and_the_server_goes_on() {
    let mut editor = Editor::new(&[]);
    let at = editor.set("a.goap.json", r#"{ "na‸me": "a" }"#);
    editor.shows("a.goap.json", &[]);
    for (bytes, id, code) in [
        (frame("{ nope").into_bytes(), json!(null), -32700),
        (frame("").into(), json!(null), -32700),
        (frame(&"[".repeat(100_000)).into(), json!(null), -32700),
        (b"Content-Length: 2\r\n\r\n\xff\xfe".into(), json!(null), -32700),
        (b"Content-Length: 3\r\n\r\n{\"id\":1}".into(), json!(null), -32700),
        (b"Content-Length: many\r\n\r\n{}".into(), json!(null), -32700),
        (b"Content-Length: 18446744073709551615\r\n\r\n".into(), json!(null), -32700),
        (b"hello\n\n".into(), json!(null), -32700),
        (frame("[1]").into(), json!(null), -32600),
        (frame(r#"{ "id": "a", "method": 7 }"#).into(), json!("a"), -32600),
        (frame(r#"{ "id": 1.5, "method": "shutdown" }"#).into(), json!(1.5), -32600),
        (frame(r#"{ "id": "b", "method": "textDocument/dance" }"#).into(), json!("b"), -32601),
        (frame(r#"{ "id": "c", "method": "textDocument/hover", "params": 7 }"#).into(), json!("c"), -32602),
    ] {
        editor.client.write(&bytes);
        let answer = editor.client.next().unwrap();
        assert_eq!((&answer["id"], &answer["error"]["code"]), (&id, &json!(code)), "{answer}");
        assert!(editor.ask("textDocument/hover", at.clone()).is_object());
    }
}

#[test]
fn a_closed_file_gets_an_error_from_every_feature() {
    let mut editor = Editor::new(&[("a.goap.json", "{}")]);
    let mut params = editor.set("a.goap.json", "{‸}");
    editor.close("a.goap.json");
    params["range"] = json!({ "start": params["position"], "end": params["position"] });
    params["context"] = json!({ "includeDeclaration": true, "diagnostics": [], "triggerKind": 1 });
    params["newName"] = json!("b");
    for feature in
        ["completion", "hover", "definition", "references", "documentSymbol", "prepareRename", "rename", "codeAction"]
    {
        let error = &editor.client.ask(&format!("textDocument/{feature}"), params.clone())["error"];
        assert!(error["message"].as_str().unwrap().ends_with("a.goap.json is not open"), "{feature}: {error}");
    }
}

#[test]
fn a_bad_notification_is_logged_and_an_unknown_one_ignored() {
    let mut editor = Editor::new(&[]);
    editor.client.notify("$/whatever", json!({}));
    let document = json!({ "uri": editor.uri("a"), "version": 2 });
    editor.client.notify("textDocument/didChange", json!({ "textDocument": document, "contentChanges": [] }));
    let logged = editor.client.next().unwrap();
    assert!(logged["method"] == "window/logMessage" && logged.to_string().contains("is not open"), "{logged}");
}

#[test]
fn the_exit_status_says_whether_a_shutdown_came_first() {
    let cache = tempfile::tempdir().unwrap();
    for (shuts_down, exits) in [(true, true), (true, false), (false, true), (false, false)] {
        let mut client = Client::start(cache.path());
        assert_eq!(client.ask("shutdown", Value::Null)["error"]["code"], -32002);
        client.ask("initialize", json!({ "capabilities": {} }));
        assert_eq!(client.ask("initialize", json!({ "capabilities": {} }))["error"]["code"], -32600);
        if shuts_down {
            assert_eq!(client.ask("shutdown", Value::Null).get("result"), Some(&Value::Null));
            assert_eq!(client.ask("textDocument/hover", json!({}))["error"]["code"], -32600);
        }
        if exits {
            client.notify("exit", Value::Null);
        } else {
            client.input = None;
        }
        assert_eq!(client.server.wait().unwrap().code(), Some(i32::from(!shuts_down)));
    }
}
