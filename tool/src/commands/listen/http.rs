//! One HTTP request, bounded in size and time, and only from a program or extension on this machine.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

const MAX_HEAD: usize = 32 << 10;
/// For the whole request, however slowly it drips in.
const TIME: Duration = Duration::from_secs(5);

pub struct Refusal {
    status: &'static str,
    pub reason: String,
}

impl Refusal {
    pub fn new(status: &'static str, reason: impl Into<String>) -> Self {
        Refusal { status, reason: reason.into() }
    }
}

pub struct Exchange {
    stream: TcpStream,
    deadline: Instant,
}

impl Exchange {
    pub fn new(stream: TcpStream) -> Self {
        let _ = stream.set_write_timeout(Some(TIME));
        Exchange { stream, deadline: Instant::now() + TIME }
    }

    /// The body of an acceptable POST. Browsers also open connections and never use them: `None`.
    pub fn read_body(&mut self, most: usize) -> Result<Option<Vec<u8>>, Refusal> {
        let mut bytes = Vec::new();
        if self.read_more(&mut bytes).is_err() {
            return Ok(None);
        }
        let (start, length) = loop {
            let mut headers = [httparse::EMPTY_HEADER; 100];
            let mut request = httparse::Request::new(&mut headers);
            match request.parse(&bytes) {
                Ok(httparse::Status::Complete(start)) => {
                    let length = admit(&request, most)?;
                    if header(&request, "expect").next().is_some() {
                        let _ = self.stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n");
                    }
                    break (start, length);
                }
                Ok(_) if bytes.len() <= MAX_HEAD => self.read_more(&mut bytes)?,
                Ok(_) => {
                    return Err(Refusal::new("431 Headers Too Large", "its headers are too long"))
                }
                Err(error) => {
                    return Err(Refusal::new("400 Bad Request", format!("it is not HTTP: {error}")))
                }
            }
        };
        while bytes.len() < start + length {
            self.read_more(&mut bytes)?;
        }
        Ok(Some(bytes[start..start + length].into()))
    }

    fn read_more(&mut self, bytes: &mut Vec<u8>) -> Result<(), Refusal> {
        let mut chunk = [0; 1 << 14];
        // A timeout of zero is an error too, so this fails once the deadline has passed.
        let left = self.deadline.saturating_duration_since(Instant::now());
        match self.stream.set_read_timeout(Some(left)).and_then(|()| self.stream.read(&mut chunk)) {
            Ok(0) => return Err(Refusal::new("400 Bad Request", "it was cut off")),
            Ok(count) => bytes.extend_from_slice(&chunk[..count]),
            Err(_) => {
                let reason = format!("it did not arrive within {} s", TIME.as_secs());
                return Err(Refusal::new("408 Request Timeout", reason));
            }
        }
        Ok(())
    }

    pub fn reply(mut self, result: Result<(), Refusal>) {
        let Refusal { status, reason } = result.err().unwrap_or(Refusal::new("200 OK", "received"));
        let reply = format!(
            "HTTP/1.1 {status}\r\nContent-Type: text/plain; charset=utf-8\r\nX-Content-Type-Options: nosniff\r\n\
             Content-Length: {}\r\nConnection: close\r\n\r\n{reason}\n",
            reason.len() + 1
        );
        let _ = self.stream.write_all(reply.as_bytes());
        // Closing with bytes unread resets the connection, and the client would lose the reply.
        let _ = self.stream.shutdown(Shutdown::Write);
        while self.read_more(&mut Vec::new()).is_ok() {}
    }
}

fn header<'a>(request: &'a httparse::Request, name: &'a str) -> impl Iterator<Item = String> + 'a {
    let named = request.headers.iter().filter(move |header| header.name.eq_ignore_ascii_case(name));
    named.map(|header| String::from_utf8_lossy(header.value).trim().to_lowercase())
}

/// Returns the length of the body, if the request may send one.
fn admit(request: &httparse::Request, most: usize) -> Result<usize, Refusal> {
    let is_extension = |origin: &String| {
        let scheme = origin.split_once("://").map(|(scheme, _)| scheme);
        matches!(scheme, Some("chrome-extension" | "moz-extension" | "safari-web-extension"))
    };
    // A page can point a name of its own at this machine, but cannot hide that name.
    let is_local = |host: &String| {
        let name = host
            .rsplit_once(':')
            .filter(|_| !host.ends_with(']'))
            .map_or(&**host, |(name, _)| name);
        ["localhost", "127.0.0.1", "[::1]"].contains(&name)
    };
    let length =
        header(request, "content-length").next().and_then(|text| text.parse::<u128>().ok());

    let (status, reason) = if let Some(origin) =
        header(request, "origin").find(|o| !is_extension(o))
    {
        ("403 Forbidden", format!("it comes from a web page, {origin:.80}"))
    } else if let Some(host) = header(request, "host").find(|host| !is_local(host)) {
        ("403 Forbidden", format!("it is meant for another host, {host:.80}"))
    } else if request.method != Some("POST") {
        ("405 Method Not Allowed", "it is not a POST".into())
    } else if header(request, "content-type").any(|kind| !kind.starts_with("application/json")) {
        ("415 Unsupported Media Type", "its Content-Type is not application/json".into())
    } else {
        match length {
            Some(length) if length <= most as u128 => return Ok(length as usize),
            Some(_) => {
                ("413 Content Too Large", format!("it is over the limit of {} MB", most >> 20))
            }
            None => ("411 Length Required", "it has no Content-Length".into()),
        }
    };
    Err(Refusal::new(status, reason))
}
