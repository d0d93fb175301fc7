//! The CPH Submit browser extension. Every 3 s it asks one port for a solution, and submits what it gets.
//!
//! A `round` keeps that port, and a `submit` beside it must reach the extension too. So an offer is a
//! file in the build folder, which whoever has the port gives out. It counts only while its maker
//! holds a lock, so one that outlives a killed command is never submitted.

use crate::http::{self, header, Exchange, Refusal};
use anyhow::{bail, Context, Result};
use contest_judge::files;
use contest_judge::problem::workspace::Home;
use serde_json::Value;
use std::fs::{self, File, TryLockError};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};
use std::{env, thread};

/// An extension that has not asked for this long is not there.
const PATIENCE: Duration = Duration::from_secs(4);

/// The extension has no other. The variable keeps the tests away from a real one.
pub fn port() -> u16 {
    env::var("CONTEST_CPH_PORT").ok().and_then(|port| port.parse().ok()).unwrap_or(27121)
}

/// Codeforces's number for Rust of this edition. For CSES, the extension takes either to mean Rust.
pub fn language(edition: u16) -> Option<u32> {
    match edition {
        2021 => Some(75),
        2024 => Some(98),
        _ => None,
    }
}

#[derive(Clone)]
pub struct Extension {
    /// The reply that waits for it.
    offer: PathBuf,
    /// Locked while the offer's maker waits.
    offering: PathBuf,
    /// Locked while the offer is made, given out or withdrawn.
    turn: PathBuf,
    /// Its time is when the extension last asked, or else when the port was opened.
    heard: PathBuf,
}

impl Extension {
    pub fn of(home: &Home) -> Self {
        let folder = home.target_folder.join("contest").join("submit");
        let [offer, offering, turn, heard] =
            ["offer", "offering", "turn", "heard"].map(|name| folder.join(name));
        Extension { offer, offering, turn, heard }
    }

    /// Answers it until the process ends. Fails if the port is taken.
    pub fn serve(&self) -> Result<()> {
        let extension = self.clone();
        http::serve(port(), move |exchange| extension.answer(exchange))?;
        files::replace(&self.heard, &[])
    }

    fn answer(&self, exchange: &mut Exchange) {
        // A page may send this header only with the server's leave, which it never gets.
        let admit = |request: &httparse::Request| {
            let is_poll = request.method == Some("GET") && request.path == Some("/getSubmit");
            match is_poll && header(request, "cph-submit").any(|value| value == "true") {
                true => Ok(0),
                false => Err(Refusal::new("403 Forbidden", "only CPH Submit is answered here")),
            }
        };
        match exchange.read(admit) {
            Ok(Some(_)) => {
                let _turn = files::lock(&self.turn);
                let _ = File::create(&self.heard).and_then(|it| it.set_modified(SystemTime::now()));
                let offer = self.take_offer();
                exchange.reply("application/json", offer.as_deref().unwrap_or(r#"{"empty":true}"#));
            }
            Ok(None) => {}
            Err(refusal) => exchange.refuse(&refusal),
        }
    }

    fn take_offer(&self) -> Option<String> {
        let lock = File::open(&self.offering).ok()?.try_lock_shared();
        matches!(lock, Err(TryLockError::WouldBlock)).then_some(())?;
        let offer = fs::read_to_string(&self.offer).ok()?;
        fs::remove_file(&self.offer).ok().map(|()| offer)
    }

    /// The time by which it will ask, if it is there. `None` if that has passed.
    pub fn due(&self) -> Option<SystemTime> {
        let (heard, now) = (self.heard.metadata().ok()?.modified().ok()?, SystemTime::now());
        Some(heard.min(now) + PATIENCE).filter(|&due| now < due)
    }

    /// Returns whether it took the `reply` before it was `due`. If not, it never will.
    pub fn offer(&self, reply: &Value, due: SystemTime) -> Result<bool> {
        let turn = files::lock(&self.turn)?;
        let offering = File::create(&self.offering).context("cannot offer the bundle")?;
        if let Err(TryLockError::WouldBlock) = offering.try_lock() {
            bail!("another bundle is waiting for CPH Submit; try again in a moment");
        }
        files::replace(&self.offer, reply.to_string().as_bytes())?;
        drop(turn);
        while self.offer.exists() && SystemTime::now() < due {
            thread::sleep(Duration::from_millis(5));
        }
        // A reply that is on its way is sent whole before this turn comes.
        let _turn = files::lock(&self.turn)?;
        drop(offering);
        let is_taken = !self.offer.exists();
        let _ = fs::remove_file(&self.offer);
        Ok(is_taken)
    }
}
