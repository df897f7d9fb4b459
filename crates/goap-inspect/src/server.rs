//! The inspector for a game that is still running, served to this machine alone.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{fmt, thread};

use crate::follow::Follower;
use crate::{ReadError, page};

const LONGEST_REQUEST: usize = 1 << 16;
const MOST_CONNECTIONS: usize = 64;
const PATIENCE: Duration = Duration::from_secs(10);

/// Serves the inspector on the loopback address, and keeps it up to date with a recording's file. The file may be
/// missing at first, end in the middle of a line, and be started afresh.
///
/// ```no_run
/// let server = goap_inspect::Server::bind("game.jsonl", 0)?;
/// println!("http://{}/", server.address());
/// server.run();
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    follower: Arc<Mutex<Follower>>,
}

struct Response {
    status: &'static str,
    kind: &'static str,
    body: String,
}

impl Server {
    /// Listens on a port of 127.0.0.1. Port 0 is any that is free.
    pub fn bind(recording: impl Into<PathBuf>, port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let follower = Arc::new(Mutex::new(Follower::new(recording.into())));
        Ok(Self { address: listener.local_addr()?, listener, follower })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Reads what the file holds now, to learn early of a file that is no recording.
    pub fn check(&self) -> Result<(), ReadError> {
        self.follower.lock().unwrap_or_else(PoisonError::into_inner).catch_up()
    }

    /// Answers requests for as long as the process lives.
    pub fn run(self) -> ! {
        loop {
            // Each connection has a thread, since browsers open some that they never use.
            match self.listener.accept() {
                Ok((stream, _)) if Arc::strong_count(&self.follower) <= MOST_CONNECTIONS => {
                    let follower = Arc::clone(&self.follower);
                    drop(thread::Builder::new().spawn(move || serve(stream, &follower)));
                }
                _ => thread::sleep(Duration::from_millis(50)),
            }
        }
    }
}

impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Server").field(&self.address).finish()
    }
}

fn serve(mut stream: TcpStream, follower: &Mutex<Follower>) -> io::Result<()> {
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    let (mut bytes, mut piece) = (Vec::new(), [0; 4096]);
    let Response { status, kind, body } = loop {
        let count = stream.read(&mut piece)?;
        bytes.extend_from_slice(&piece[..count]);
        let mut headers = [httparse::EMPTY_HEADER; 64];
        let mut request = httparse::Request::new(&mut headers);
        match request.parse(&bytes) {
            Ok(httparse::Status::Complete(_)) => break respond(&request, follower),
            Ok(httparse::Status::Partial) if count > 0 && bytes.len() < LONGEST_REQUEST => {}
            _ => break plain("400 Bad Request", "That is not an HTTP request."),
        }
    };
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {kind}; charset=utf-8\r\nContent-Length: {}\r\nCache-Control: no-store\r\n\
         X-Content-Type-Options: nosniff\r\nCross-Origin-Resource-Policy: same-origin\r\nConnection: close\r\n\r\n",
        body.len()
    );
    stream.write_all(head.as_bytes())?;
    stream.write_all(body.as_bytes())
}

fn plain(status: &'static str, text: &str) -> Response {
    Response { status, kind: "text/plain", body: text.into() }
}

fn respond(request: &httparse::Request<'_, '_>, follower: &Mutex<Follower>) -> Response {
    let hosts: Vec<_> = request.headers.iter().filter(|header| header.name.eq_ignore_ascii_case("host")).collect();
    if !matches!(hosts[..], [host] if str::from_utf8(host.value).is_ok_and(is_loopback)) {
        return plain("403 Forbidden", "The inspector answers only to 127.0.0.1 and localhost.");
    }
    if request.method != Some("GET") {
        return plain("405 Method Not Allowed", "The inspector answers only to GET.");
    }
    let target = request.path.unwrap_or_default();
    let (path, query) = target.split_once('?').unwrap_or((target, ""));
    if !matches!(path, "/" | "/data") {
        return plain("404 Not Found", "The inspector is at /.");
    }
    let mut follower = follower.lock().unwrap_or_else(PoisonError::into_inner);
    // A problem is part of the data, and the page shows it.
    let _ = follower.catch_up();
    match path {
        "/" => Response { status: "200 OK", kind: "text/html", body: page::html(&follower.data()) },
        _ if query.strip_prefix("have=") == Some(&follower.revision()) => plain("204 No Content", ""),
        _ => Response { status: "200 OK", kind: "application/json", body: follower.data() },
    }
}

/// Another site can point its own name at 127.0.0.1, but the browser then sends that name. Any port will do, since a
/// tunnel may change it.
fn is_loopback(host: &str) -> bool {
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")
}
