//! `contest judge` and `run`: building, running and ruling.

mod command;
mod debugging;
mod doubts;
mod freshness;
mod languages;
mod many_tests;
mod portable;
mod profiles;
mod ruling;
mod watch;
