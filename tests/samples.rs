//! Runs every problem's samples, and each solution's own tests. The code is in `tool/harness`.

fn main() -> std::process::ExitCode {
    contest_launcher::tests("samples")
}
