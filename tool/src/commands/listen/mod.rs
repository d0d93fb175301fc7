//! `contest listen`: problems from the Competitive Companion browser extension.
//!
//! The extension gives up after 500 ms, so it gets its reply as soon as a problem has been read.
//! One thread then imports them in the order they came.

mod http;

use super::{shared, Status};
use crate::{flags, terminal};
use anyhow::{Context, Result};
use contest_import::{companion, Import, Request};
use contest_judge::process::{self, Promise};
use http::Refusal;
use std::io::ErrorKind;
use std::net::{Ipv4Addr, Ipv6Addr, TcpListener, TcpStream};
use std::sync::mpsc::{self, SyncSender};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

const MAX_CONNECTIONS: usize = 256;
const MAX_WAITING: usize = 1000;

/// Receive problems, or a whole contest, from the Competitive Companion browser extension
#[derive(clap::Args)]
#[command(after_help = "Example:
  contest listen        then click the extension's green plus on a problem's or a contest's page")]
pub struct Args {
    /// The port, on this machine only; the extension tries 10043 by itself
    #[arg(long, value_name = "N", default_value_t = 10043)]
    port: u16,
}

pub fn run(args: &Args) -> Result<Status> {
    let here = flags::here()?;
    flags::workspace()?;
    let taken = |port| format!("cannot listen on port {port}; if another tool has it, try --port");
    let v4 =
        TcpListener::bind((Ipv4Addr::LOCALHOST, args.port)).with_context(|| taken(args.port))?;
    let port = v4.local_addr()?.port();
    // A browser may try either address for `localhost`. Some machines have no IPv6.
    let v6 = match TcpListener::bind((Ipv6Addr::LOCALHOST, port)) {
        Err(error) if error.kind() == ErrorKind::AddrInUse => {
            return Err(error).context(taken(port))
        }
        bound => bound.ok(),
    };
    let (queue, imports) = mpsc::sync_channel(MAX_WAITING);
    for listener in [v4].into_iter().chain(v6) {
        let queue = queue.clone();
        thread::spawn(move || accept(&listener, queue));
    }
    terminal::tell(format_args!("listening on localhost:{port}; Ctrl-C stops"));

    // What has been answered for is imported, however often Ctrl-C comes first.
    for (import, _promise) in imports {
        let added = process::uninterrupted(|| {
            contest_import::add(&here, Some(import), &Request::default())
        });
        Status::of(added.inspect(shared::print_added).map(|_| Status::Fine));
    }
    Ok(Status::Fine)
}

fn accept(listener: &TcpListener, queue: SyncSender<(Import, Promise)>) {
    let queue = Arc::new(queue);
    loop {
        match listener.accept() {
            Ok((stream, _)) if Arc::strong_count(&queue) <= MAX_CONNECTIONS => {
                let queue = Arc::clone(&queue);
                let _ = thread::Builder::new().spawn(move || serve(stream, &queue));
            }
            Ok(_) => {}
            // Out of file descriptors, most likely, which passes as connections time out.
            Err(_) => thread::sleep(Duration::from_millis(50)),
        }
    }
}

fn serve(stream: TcpStream, queue: &SyncSender<(Import, Promise)>) {
    let mut exchange = http::Exchange::new(stream);
    let Some(body) = exchange.read_body(companion::MAX_BYTES).transpose() else { return };
    let result = body.and_then(|body| {
        let import = companion::parse(&body)
            .map_err(|e| Refusal::new("400 Bad Request", format!("{e:#}")))?;
        let full = |_| Refusal::new("503 Service Unavailable", "too many problems are waiting");
        let promise = Promise::new()
            .ok_or_else(|| Refusal::new("503 Service Unavailable", "the listener is stopping"))?;
        queue.try_send((import, promise)).map_err(full)
    });
    if let Err(refusal) = &result {
        terminal::note(format_args!("refused a request: {}", refusal.reason));
    }
    exchange.reply(result);
}
