use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::PathBuf;
use std::{fs, thread};

use goap_inspect::Server;
use serde_json::Value;
use tempfile::TempDir;

use crate::skirmish::{DUEL, Skirmish};
use crate::{VERSION_1, data_of, shown};

struct Following {
    file: PathBuf,
    address: SocketAddr,
    _folder: TempDir,
}

impl Following {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let file = folder.path().join("game.jsonl");
        let server = Server::bind(&file, 0).unwrap();
        let address = server.address();
        thread::spawn(|| server.run());
        Self { file, address, _folder: folder }
    }

    fn send(&self, request: &str) -> (u16, String) {
        let (mut stream, mut response) = (TcpStream::connect(self.address).unwrap(), String::new());
        stream.write_all(format!("{request}\r\nConnection: close\r\n\r\n").as_bytes()).unwrap();
        stream.read_to_string(&mut response).unwrap();
        (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.into())
    }

    fn get(&self, target: &str) -> (u16, String) {
        self.send(&format!("GET {target} HTTP/1.1\r\nHost: {}", self.address))
    }

    fn data_after(&self, contents: &[u8]) -> Value {
        fs::write(&self.file, contents).unwrap();
        serde_json::from_str(&self.get("/data").1).unwrap()
    }
}

#[test]
fn only_loopback_names_are_answered() {
    let following = Following::new();
    assert!(following.address.ip().is_loopback());
    let cases = [
        ("GET / HTTP/1.1\r\nHost: LocalHost:8080", 200),
        ("GET /data HTTP/1.1\r\nhost: 127.0.0.1", 200),
        ("GET / HTTP/1.1\r\nHost: game.example", 403),
        ("GET /data HTTP/1.1\r\nHost: localhost.game.example:80", 403),
        ("GET /data HTTP/1.1\r\nHost: localhost:80@game.example", 403),
        ("GET / HTTP/1.1\r\nHost: localhost\r\nHost: game.example", 403),
        ("GET / HTTP/1.0", 403),
        ("POST / HTTP/1.1\r\nHost: localhost", 405),
        ("GET /game.jsonl HTTP/1.1\r\nHost: localhost", 404),
        ("hello", 400),
    ];
    for (request, status) in cases {
        assert_eq!(following.send(request).0, status, "{request}");
    }
}

#[test]
fn it_follows_a_file_that_appears_grows_and_starts_afresh() {
    let following = Following::new();
    assert!(data_of(&following.get("/").1)["live"]["problem"].is_string());

    let (shorter, longer) = (Skirmish { ticks: 5, ..DUEL }.record(), DUEL.record());
    for contents in [&VERSION_1[..10], &VERSION_1[..9_001], &VERSION_1[..20_002], VERSION_1, &shorter, &longer, b""] {
        let data = following.data_after(contents);
        assert_eq!((&data["runs"], &data["live"]["problem"]), (&shown(contents)["runs"], &Value::Null));
    }
}

#[test]
fn damage_is_shown_beside_what_came_before_it() {
    let following = Following::new();
    let data = following.data_after(&[VERSION_1, b"oops\n"].concat());
    assert!(data["live"]["problem"].as_str().unwrap().contains("is damaged"));
    assert_eq!(data["runs"], shown(VERSION_1)["runs"]);
    assert_eq!(following.data_after(VERSION_1)["live"]["problem"], Value::Null);
}

#[test]
fn nothing_is_sent_while_nothing_changes() {
    let following = Following::new();
    let data = following.data_after(&VERSION_1[..9_001]);
    let target = format!("/data?have={}", data["live"]["revision"].as_str().unwrap());
    assert_eq!(following.get(&target), (204, String::new()));
    fs::write(&following.file, VERSION_1).unwrap();
    assert_eq!(following.get(&target).0, 200);
}
