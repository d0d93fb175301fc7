//! Compares each solution with its brute force. The code is in `tool/harness`.

fn main() -> std::process::ExitCode {
    contest_launcher::tests("stress")
}
