//! As much of HTTP as a preview needs: one bounded request to a connection.

use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

const LARGEST_HEAD: usize = 32 << 10;
const MOST_HEADERS: usize = 64;
const PATIENCE: Duration = Duration::from_secs(10);

pub struct Request {
    pub method: String,
    /// Decoded, without its query or its first slash.
    pub path: String,
    headers: Vec<(String, String)>,
}

pub struct Response {
    pub status: u16,
    pub media_type: &'static str,
    pub body: Vec<u8>,
}

impl Request {
    pub fn read(stream: &mut TcpStream) -> Result<Self, Response> {
        let deadline = Instant::now() + PATIENCE;
        let mut read_more = |bytes: &mut Vec<u8>| {
            let mut buffer = [0; 8192];
            let read = stream
                .set_read_timeout(Some(deadline.saturating_duration_since(Instant::now())))
                .and_then(|()| stream.read(&mut buffer));
            let count = read
                .ok()
                .filter(|&count| count > 0)
                .ok_or_else(|| Response::plain(408, "The request did not arrive whole."))?;
            bytes.extend_from_slice(&buffer[..count]);
            Ok(())
        };
        let mut bytes = Vec::new();
        loop {
            read_more(&mut bytes)?;
            match Self::parse(&bytes) {
                Ok(Some(request)) => return Ok(request),
                Ok(None) if bytes.len() < LARGEST_HEAD => {}
                Ok(None) => return Err(Response::plain(431, "The request’s headers are too long.")),
                Err(_) => return Err(Response::plain(400, "That is not an HTTP request.")),
            }
        }
    }

    fn parse(bytes: &[u8]) -> Result<Option<Self>, httparse::Error> {
        let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
        let mut head = httparse::Request::new(&mut headers);
        let httparse::Status::Complete(_) = head.parse(bytes)? else { return Ok(None) };
        let path = head.path.unwrap_or_default().split('?').next().unwrap_or_default().trim_start_matches('/');
        Ok(Some(Self {
            method: head.method.unwrap_or_default().to_owned(),
            path: percent_encoding::percent_decode_str(path).decode_utf8_lossy().into_owned(),
            headers: head
                .headers
                .iter()
                .map(|header| (header.name.to_lowercase(), String::from_utf8_lossy(header.value).to_lowercase()))
                .collect(),
        }))
    }

    /// In lower case.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }
}

impl Response {
    pub fn plain(status: u16, text: &str) -> Self {
        Self { status, media_type: media_type("txt"), body: text.into() }
    }

    pub fn json(status: u16, value: &serde_json::Value) -> Self {
        Self { status, media_type: media_type("json"), body: value.to_string().into_bytes() }
    }

    pub fn send(&self, stream: &mut TcpStream, has_body: bool) -> io::Result<()> {
        let Self { status, media_type, body } = self;
        let head = format!(
            "HTTP/1.1 {status} \r\nContent-Type: {media_type}\r\nContent-Length: {}\r\nCache-Control: no-store\r\n\
             X-Content-Type-Options: nosniff\r\nCross-Origin-Resource-Policy: same-origin\r\nX-Frame-Options: DENY\r\n\
             Connection: close\r\n\r\n",
            body.len()
        );
        stream.set_write_timeout(Some(PATIENCE))?;
        stream.write_all(&[head.as_bytes(), if has_body { body } else { &[] }].concat())
    }
}

pub fn media_type(extension: &str) -> &'static str {
    match extension {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "txt" | "toml" => "text/plain; charset=utf-8",
        "json" => "application/json",
        "pdf" => "application/pdf",
        "woff2" => "font/woff2",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "jpg" => "image/jpeg",
        _ => "application/octet-stream",
    }
}
