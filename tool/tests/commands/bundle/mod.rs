//! `contest bundle`. The programs in `../../sources` test what it does to code.

mod command;
#[cfg(unix)]
mod compilers;
mod interface;
mod profiles;
mod solutions;
