//! Getting a bundle ready in the background.

use crate::commands::bundle;
use crate::flags::Features;
use crate::terminal::{self, GREEN};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

/// The work stops with this value.
pub struct Ahead {
    is_unwanted: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Ahead {
    /// It shows what `bundle` says, so that a doubt is seen before the user submits.
    pub fn start(name: String) -> Self {
        let is_unwanted = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&is_unwanted);
        let work = move || match bundle::prepare(&name, &Features::default(), || flag.load(Relaxed))
        {
            _ if flag.load(Relaxed) => {}
            Ok(outcome) => {
                terminal::tell(String::from_utf8_lossy(&outcome.stderr).trim_end());
                match outcome.succeeded() {
                    true => terminal::tell(format_args!(
                        "{GREEN}the bundle of {name} is ready{GREEN:#}"
                    )),
                    false => terminal::warn(format_args!("{name} cannot be bundled as it is")),
                }
            }
            Err(error) => terminal::warn(format_args!("{error:#}")),
        };
        Ahead { is_unwanted, thread: Some(thread::spawn(work)) }
    }

    pub fn wait(&mut self) {
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

impl Drop for Ahead {
    fn drop(&mut self) {
        self.is_unwanted.store(true, Relaxed);
        self.wait();
    }
}
