//! The inspector for a game that is still running, served to this machine alone.

use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::{fmt, io, thread};

use tiny_http::{Header, Method, Request, ResponseBox};

use crate::follow::Follower;
use crate::{ReadError, page};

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
    http: tiny_http::Server,
    address: SocketAddr,
    follower: Mutex<Follower>,
}

impl Server {
    /// Listens on a port of 127.0.0.1. Port 0 is any that is free.
    pub fn bind(recording: impl Into<PathBuf>, port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let follower = Mutex::new(Follower::new(recording.into()));
        let address = listener.local_addr()?;
        Ok(Self {
            http: tiny_http::Server::from_listener(listener, None).map_err(io::Error::other)?,
            address,
            follower,
        })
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
            let Ok(request) = self.http.recv() else { continue };
            let response = respond(&request, &self.follower);
            // A browser that is slow to read must not hold up another.
            drop(thread::Builder::new().spawn(move || request.respond(response)));
        }
    }
}

impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Server").field(&self.address).finish()
    }
}

fn response(status: u16, kind: &str, body: impl Into<Vec<u8>>) -> ResponseBox {
    let headers = [
        ("Content-Type", &*format!("{kind}; charset=utf-8")),
        ("Cache-Control", "no-store"),
        ("X-Content-Type-Options", "nosniff"),
        ("Cross-Origin-Resource-Policy", "same-origin"),
    ]
    .map(|(name, value)| Header::from_bytes(name, value).expect("these are ASCII"));
    let whole = tiny_http::Response::from_data(body).with_status_code(status).with_chunked_threshold(usize::MAX);
    headers.into_iter().fold(whole.boxed(), ResponseBox::with_header)
}

fn respond(request: &Request, follower: &Mutex<Follower>) -> ResponseBox {
    let plain = |status, text: &str| response(status, "text/plain", text);
    let hosts: Vec<_> = request.headers().iter().filter(|header| header.field.equiv("Host")).collect();
    if !matches!(hosts[..], [host] if is_loopback(host.value.as_str())) {
        return plain(403, "The inspector answers only to 127.0.0.1 and localhost.");
    }
    if *request.method() != Method::Get {
        return plain(405, "The inspector answers only to GET.");
    }
    let target = request.url();
    let (path, query) = target.split_once('?').unwrap_or((target, ""));
    if !matches!(path, "/" | "/data") {
        return plain(404, "The inspector is at /.");
    }
    let mut follower = follower.lock().unwrap_or_else(PoisonError::into_inner);
    // A problem is part of the data, and the page shows it.
    let _ = follower.catch_up();
    match path {
        "/" => response(200, "text/html", page::html(&follower.data())),
        _ if query.strip_prefix("have=") == Some(&follower.revision()) => plain(204, ""),
        _ => response(200, "application/json", follower.data()),
    }
}

/// Another site can point its own name at 127.0.0.1, but the browser then sends that name. Any port will do, since a
/// tunnel may change it.
fn is_loopback(host: &str) -> bool {
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")
}
