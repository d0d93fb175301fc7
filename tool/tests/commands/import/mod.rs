//! `contest new`, `sample` and `listen`, and what they store.

mod again;
mod functions;
mod listen;
mod new;
mod packages;
mod stored;
mod template;
