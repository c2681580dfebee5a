//! A live preview, on loopback only. It answers from memory, so no request can name a file.

mod http;

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, PoisonError, RwLock};
use std::time::{Duration, SystemTime};

use serde_json::json;

use super::Disk;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::files::Files;
use crate::campaign;

use http::{Request, Response};

const BETWEEN_LOOKS: Duration = Duration::from_millis(250);
const MOST_CONNECTIONS: usize = 128;
const RELOADER: &str = "serve.js";

/// One build of the site, by path.
pub type Preview = BTreeMap<String, Vec<u8>>;

#[derive(Clone, Default)]
struct Served {
    /// The last that succeeded.
    build: Option<Arc<Preview>>,
    /// Changes with each build that succeeds.
    version: u64,
    error: Option<String>,
}

pub struct Server {
    listener: TcpListener,
    port: u16,
    state: RwLock<Served>,
}

impl Server {
    /// Port 0 takes any free one.
    pub fn bind(port: u16) -> Result<Self> {
        let bound = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .and_then(|listener| Ok((listener.local_addr()?.port(), listener)));
        let (port, listener) = bound.map_err(|cause| {
            Diagnostic::new(format!("cannot listen on port {port}: {cause}")).hint("choose another with --port")
        })?;
        Ok(Self { listener, port, state: RwLock::default() })
    }

    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    pub fn open_in_browser(&self, page: &str) -> std::io::Result<()> {
        open::that_detached(self.url() + page)
    }

    /// Builds, calls `ready`, and serves for ever, building again whenever a file at or below `watched` changes.
    pub fn run(&self, watched: &[PathBuf], build: impl Fn() -> Result<Preview>, ready: impl FnOnce()) -> ! {
        let mut seen = fingerprint(watched);
        self.update(build());
        ready();
        let connections = AtomicUsize::new(0);
        std::thread::scope(|scope| {
            scope.spawn(|| {
                for stream in self
                    .listener
                    .incoming()
                    .flatten()
                    .filter(|_| connections.load(Ordering::Relaxed) < MOST_CONNECTIONS)
                {
                    connections.fetch_add(1, Ordering::Relaxed);
                    scope.spawn(|| {
                        self.answer(stream);
                        connections.fetch_sub(1, Ordering::Relaxed);
                    });
                }
            });
            loop {
                std::thread::sleep(BETWEEN_LOOKS);
                let now = fingerprint(watched);
                if now != seen {
                    seen = now;
                    self.update(build());
                }
            }
        })
    }

    fn update(&self, built: Result<Preview>) {
        let mut state = self.state.write().unwrap_or_else(PoisonError::into_inner);
        match built {
            Ok(build) => *state = Served { build: Some(Arc::new(build)), version: state.version + 1, error: None },
            Err(error) => state.error = Some(error.to_string()),
        }
    }

    fn answer(&self, mut stream: TcpStream) {
        let request = Request::read(&mut stream);
        let has_body = !request.as_ref().is_ok_and(|request| request.method == "HEAD");
        let response = request.map_or_else(|refusal| refusal, |request| self.respond(&request));
        // A browser that has moved on needs no answer.
        let _ = response.send(&mut stream, has_body);
    }

    /// Another site can point a name of its own at this address, or post to it from a page; both show in these headers.
    fn is_own(&self, request: &Request) -> bool {
        let host = request
            .header("host")
            .filter(|&host| ["127.0.0.1", "localhost"].iter().any(|name| host == format!("{name}:{}", self.port)));
        host.is_some_and(|host| {
            request.header("origin").is_none_or(|origin| origin.strip_prefix("http://") == Some(host))
        })
    }

    fn respond(&self, request: &Request) -> Response {
        if !self.is_own(request) {
            return Response::plain(403, &format!("This preview answers only at {}", self.url()));
        }
        let state = self.state.read().unwrap_or_else(PoisonError::into_inner).clone();
        match (request.method.as_str(), request.path.as_str()) {
            ("GET", "api/status") => Response::json(200, &json!({ "version": state.version, "error": state.error })),
            ("GET" | "HEAD", path) => file(path, &state),
            _ => Response::plain(405, "That cannot be done here."),
        }
    }
}

fn file(path: &str, state: &Served) -> Response {
    let found = |status, path: &str, bytes: &[u8]| {
        let extension = campaign::extension(path);
        let reloader = format!("<script src=\"/{RELOADER}\" data-version=\"{}\"></script>", state.version);
        Response {
            status,
            media_type: http::media_type(&extension),
            body: [bytes, if extension == "html" { reloader.as_bytes() } else { &[] }].concat(),
        }
    };
    let path = if path.is_empty() || path.ends_with('/') { format!("{path}index.html") } else { path.to_owned() };
    match state.build.as_ref().and_then(|build| build.get(&path)) {
        _ if path == RELOADER => found(200, RELOADER, include_bytes!("reload.js")),
        Some(bytes) => found(200, &path, bytes),
        None => found(
            404,
            "missing.html",
            b"<!doctype html><title>Not found</title><p>There is no such page. <a href=\"/\">Home</a></p>",
        ),
    }
}

fn fingerprint(watched: &[PathBuf]) -> Vec<(PathBuf, Option<(SystemTime, u64)>)> {
    let below = |path: &PathBuf| match Disk
        .below(path, &|folder| folder.ends_with("output") || folder.join(campaign::MANIFEST).exists())
    {
        Ok(files) => files.into_iter().map(|file| path.join(file)).collect(),
        Err(_) => vec![path.clone()],
    };
    let stamp = |path: &PathBuf| path.metadata().and_then(|metadata| Ok((metadata.modified()?, metadata.len()))).ok();
    watched.iter().flat_map(below).map(|path| (path.clone(), stamp(&path))).collect()
}
