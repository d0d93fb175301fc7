//! `contest listen`, through real sockets on loopback.

use crate::common::{payload, Daemon, Sandbox};
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};

fn listen(sandbox: &Sandbox) -> (Daemon, u16) {
    let daemon = Daemon::start(sandbox.tool(&["listen", "--port", "0"]));
    let port = daemon.wait_for("listening").split([':', ';']).nth(1).unwrap().parse().unwrap();
    (daemon, port)
}

/// The status of the reply.
fn send(address: (&str, u16), request: &str) -> String {
    let mut stream = TcpStream::connect(address).unwrap();
    stream.write_all(request.as_bytes()).unwrap();
    let mut reply = String::new();
    stream.read_to_string(&mut reply).unwrap();
    reply[9..12].into()
}

fn post(headers: &str, body: &str) -> String {
    format!("POST / HTTP/1.1\r\n{headers}Content-Length: {}\r\n\r\n{body}", body.len())
}

fn problem(letter: char) -> String {
    payload("T", &format!("https://codeforces.com/contest/7/problem/{letter}")).to_string()
}

#[test]
fn a_whole_contest_arrives_at_once() {
    let sandbox = Sandbox::with_app("fn main() {}");
    let (daemon, port) = listen(&sandbox);
    let hosts =
        ["127.0.0.1", if TcpListener::bind("[::1]:0").is_ok() { "::1" } else { "127.0.0.1" }];
    let origins = ["chrome-extension://abc", "moz-extension://0-1"];
    std::thread::scope(|scope| {
        for (at, letter) in ('A'..='H').enumerate() {
            let headers = format!(
                "Host: localhost:{port}\r\nOrigin: {}\r\nContent-Type: application/json\r\n",
                origins[at / 4]
            );
            let address = (hosts[at % 2], port);
            scope
                .spawn(move || assert_eq!(send(address, &post(&headers, &problem(letter))), "200"));
        }
    });
    for _ in 'A'..='H' {
        daemon.wait_for("2 samples");
    }
    for letter in 'a'..='h' {
        assert_eq!(sandbox.settings(&format!("cf-7-{letter}"))["judge"], "codeforces");
    }
    sandbox.contest(&["listen", "--port", &port.to_string()]).expect(2, "cannot listen on port");
}

#[test]
fn bad_requests_are_refused_and_outlived() {
    let sandbox = Sandbox::with_app("fn main() {}");
    let (daemon, port) = listen(&sandbox);
    let (address, before) = (("127.0.0.1", port), sandbox.snapshot());
    let stalled =
        std::thread::spawn(move || send(address, "POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\n{"));
    for (request, status) in [
        (post("Origin: https://example.org\r\n", &problem('X')), "403"),
        (post("Origin: null\r\n", &problem('X')), "403"),
        (post("Origin: http://localhost:8000\r\n", &problem('X')), "403"),
        (post("Host: localhost.example.org:1\r\n", &problem('X')), "403"),
        (post("Content-Type: text/plain\r\n", &problem('X')), "415"),
        (post("", "{\"name\": 1"), "400"),
        (post("", &"[".repeat(100_000)), "400"),
        (post(&format!("Long: {}\r\n", "x".repeat(100_000)), ""), "431"),
        ("POST / HTTP/1.1\r\nContent-Length: 99999999999999999999\r\n\r\n".into(), "413"),
        ("POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n".into(), "411"),
        ("OPTIONS / HTTP/1.1\r\n\r\n".into(), "405"),
        ("\u{16}\u{3}\u{1}".into(), "400"),
    ] {
        assert_eq!(send(address, &request), status, "{request:.100}");
    }
    assert_eq!(sandbox.snapshot(), before);
    assert_eq!(send(address, &post("Host: [::1]\r\n", &problem('A'))), "200");
    daemon.wait_for("cf-7-a");
    assert_eq!(stalled.join().unwrap(), "408");
}

#[cfg(unix)]
#[test]
fn repeated_ctrl_c_drops_no_problem_that_was_accepted() {
    let sandbox = Sandbox::with_app("fn main() {}");
    let (mut daemon, port) = listen(&sandbox);
    for letter in 'A'..='F' {
        assert_eq!(send(("127.0.0.1", port), &post("", &problem(letter))), "200");
    }
    let interrupts =
        format!("for n in 1 2 3 4; do kill -INT {}; sleep 0.02; done", daemon.child.id());
    crate::common::Run::of(sandbox.command("sh", &["-c", &interrupts]), "");
    daemon.child.wait().unwrap();
    for letter in 'a'..='f' {
        assert_eq!(sandbox.read(&format!("samples/cf-7-{letter}/sample-2.out")), "-5\n");
    }
}
