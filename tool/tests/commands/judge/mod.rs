//! `contest judge` and `run`: building, running and ruling.

mod command;
mod debugging;
mod freshness;
mod languages;
mod portable;
mod ruling;
mod watch;
