//! A server for browser extensions. A request is bounded in size and time, and no web page can make one.

use httparse::Request;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

const MAX_CONNECTIONS: usize = 256;
const MAX_HEAD: usize = 32 << 10;
/// For the whole request, however slowly it drips in.
const TIME: Duration = Duration::from_secs(5);

/// Gives each connection to `answer`, on a thread of its own, until the process ends. It listens on
/// loopback alone, and returns the port, which the system chooses for 0.
pub fn serve(port: u16, answer: impl Fn(&mut Exchange) + Send + Sync + 'static) -> io::Result<u16> {
    let v4 = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    let port = v4.local_addr()?.port();
    // A browser may try either address for `localhost`. Some machines have no IPv6.
    let v6 = match TcpListener::bind((Ipv6Addr::LOCALHOST, port)) {
        Err(error) if error.kind() == ErrorKind::AddrInUse => return Err(error),
        bound => bound.ok(),
    };
    let answer = Arc::new(answer);
    for listener in [v4].into_iter().chain(v6) {
        let answer = Arc::clone(&answer);
        thread::spawn(move || accept(&listener, &answer));
    }
    Ok(port)
}

fn accept(listener: &TcpListener, answer: &Arc<impl Fn(&mut Exchange) + Send + Sync + 'static>) {
    loop {
        match listener.accept() {
            Ok((stream, _)) if Arc::strong_count(answer) <= MAX_CONNECTIONS => {
                let answer = Arc::clone(answer);
                let _ = thread::Builder::new().spawn(move || answer(&mut Exchange::new(stream)));
            }
            Ok(_) => {}
            // Out of file descriptors, most likely, which passes as connections time out.
            Err(_) => thread::sleep(Duration::from_millis(50)),
        }
    }
}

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
    fn new(stream: TcpStream) -> Self {
        let _ = stream.set_write_timeout(Some(TIME));
        Exchange { stream, deadline: Instant::now() + TIME }
    }

    /// The request's body. `admit` looks at its head, and gives the body's length. Browsers also open
    /// connections and never use them: `None`.
    pub fn read(
        &mut self,
        admit: impl Fn(&Request) -> Result<usize, Refusal>,
    ) -> Result<Option<Vec<u8>>, Refusal> {
        let mut bytes = Vec::new();
        if self.read_more(&mut bytes).is_err() {
            return Ok(None);
        }
        let (start, length) = loop {
            let mut headers = [httparse::EMPTY_HEADER; 100];
            let mut request = Request::new(&mut headers);
            match request.parse(&bytes) {
                Ok(httparse::Status::Complete(start)) => {
                    refuse_pages(&request)?;
                    let length = admit(&request)?;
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

    pub fn reply(&mut self, content_type: &str, body: &str) {
        self.send("200 OK", content_type, body);
    }

    pub fn refuse(&mut self, Refusal { status, reason }: &Refusal) {
        self.send(status, "text/plain", reason);
    }

    fn send(&mut self, status: &str, content_type: &str, body: &str) {
        let reply = format!(
            "HTTP/1.1 {status}\r\nContent-Type: {content_type}; charset=utf-8\r\nX-Content-Type-Options: nosniff\r\n\
             Cache-Control: no-store\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{body}\n",
            body.len() + 1
        );
        let _ = self.stream.write_all(reply.as_bytes());
    }
}

impl Drop for Exchange {
    /// Closing with bytes unread resets the connection, and the client would lose the reply.
    fn drop(&mut self) {
        let _ = self.stream.shutdown(Shutdown::Write);
        while self.read_more(&mut Vec::new()).is_ok() {}
    }
}

/// Each value of the header, in lower case.
pub fn header<'a>(request: &'a Request, name: &'a str) -> impl Iterator<Item = String> + 'a {
    let named = request.headers.iter().filter(move |header| header.name.eq_ignore_ascii_case(name));
    named.map(|header| String::from_utf8_lossy(header.value).trim().to_lowercase())
}

fn refuse_pages(request: &Request) -> Result<(), Refusal> {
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
    let reason = if let Some(origin) = header(request, "origin").find(|it| !is_extension(it)) {
        format!("it comes from a web page, {origin:.80}")
    } else if let Some(host) = header(request, "host").find(|host| !is_local(host)) {
        format!("it is meant for another host, {host:.80}")
    } else {
        return Ok(());
    };
    Err(Refusal::new("403 Forbidden", reason))
}
