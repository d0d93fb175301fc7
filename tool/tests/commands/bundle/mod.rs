//! `contest bundle`. The programs in `../../sources` test what it does to code.

mod command;
mod interface;
mod profiles;
mod solutions;
