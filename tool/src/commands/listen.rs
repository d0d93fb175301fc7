//! `contest listen`: problems from the Competitive Companion browser extension.
//!
//! The extension gives up after 500 ms, so it gets its reply as soon as a problem has been read.
//! One thread then imports them in the order they came.

use super::{shared, Status};
use crate::http::{self, header, Exchange, Refusal};
use crate::{flags, terminal};
use anyhow::{Context, Result};
use contest_import::{companion, Added, Import, Request};
use contest_judge::process::{self, Promise};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, SyncSender};

const MAX_WAITING: usize = 1000;

/// Receive problems, or a whole contest, from the Competitive Companion browser extension
#[derive(clap::Args)]
#[command(after_help = "Example:
  contest listen        then click the extension's green plus on a problem's or a contest's page")]
pub struct Args {
    #[command(flatten)]
    port: Port,
}

#[derive(clap::Args)]
pub struct Port {
    /// The port that Competitive Companion sends problems to; it tries 10043 by itself
    #[arg(long = "port", value_name = "N", default_value_t = 10043)]
    pub number: u16,
}

pub fn run(args: &Args) -> Result<Status> {
    flags::workspace()?;
    Inbox::open(&args.port)?.import_each(drop);
    Ok(Status::Fine)
}

/// The problems that have arrived, and are not imported yet.
pub struct Inbox {
    here: PathBuf,
    imports: Receiver<(Import, Promise)>,
}

impl Inbox {
    pub fn open(&Port { number }: &Port) -> Result<Self> {
        let here = flags::here()?;
        let (queue, imports) = mpsc::sync_channel(MAX_WAITING);
        let port =
            http::serve(number, move |exchange| receive(exchange, &queue)).with_context(|| {
                format!("cannot listen on port {number}; if another tool has it, try --port")
            })?;
        terminal::tell(format_args!("listening on localhost:{port}; Ctrl-C stops"));
        Ok(Inbox { here, imports })
    }

    /// Goes on until the process ends. `then` hears of each problem that was imported.
    pub fn import_each(self, mut then: impl FnMut(Added)) {
        // What has been answered for is imported, however often Ctrl-C comes first.
        for (import, _promise) in self.imports {
            let added = process::uninterrupted(|| {
                contest_import::add(&self.here, Some(import), &Request::default())
            });
            Status::of(added.inspect(shared::print_added).map(&mut then).map(|()| Status::Fine));
        }
    }
}

fn receive(exchange: &mut Exchange, queue: &SyncSender<(Import, Promise)>) {
    let Some(body) = exchange.read(admit).transpose() else { return };
    let result = body.and_then(|body| {
        let import = companion::parse(&body)
            .map_err(|e| Refusal::new("400 Bad Request", format!("{e:#}")))?;
        let full = |_| Refusal::new("503 Service Unavailable", "too many problems are waiting");
        let promise = Promise::new()
            .ok_or_else(|| Refusal::new("503 Service Unavailable", "the listener is stopping"))?;
        queue.try_send((import, promise)).map_err(full)
    });
    match result {
        Ok(()) => exchange.reply("text/plain", "received"),
        Err(refusal) => {
            terminal::note(format_args!("refused a request: {}", refusal.reason));
            exchange.refuse(&refusal);
        }
    }
}

/// Returns the length of the body, if the request may send one.
fn admit(request: &httparse::Request) -> Result<usize, Refusal> {
    const MOST: usize = companion::MAX_BYTES;
    let length =
        header(request, "content-length").next().and_then(|text| text.parse::<u128>().ok());
    let (status, reason) = if request.method != Some("POST") {
        ("405 Method Not Allowed", "it is not a POST".into())
    } else if header(request, "content-type").any(|kind| !kind.starts_with("application/json")) {
        ("415 Unsupported Media Type", "its Content-Type is not application/json".into())
    } else {
        match length {
            Some(length) if length <= MOST as u128 => return Ok(length as usize),
            Some(_) => {
                ("413 Content Too Large", format!("it is over the limit of {} MB", MOST >> 20))
            }
            None => ("411 Length Required", "it has no Content-Length".into()),
        }
    };
    Err(Refusal::new(status, reason))
}
