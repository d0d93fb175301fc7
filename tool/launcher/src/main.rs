//! `cargo contest`. An alias for `cargo run --quiet` would build in silence for a minute, and one
//! without `--quiet` would add two lines to every command.

fn main() -> std::process::ExitCode {
    contest_launcher::tool()
}
