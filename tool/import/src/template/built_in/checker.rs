//! Decides whether an output is right: exit status 0 accepts it, and 1 rejects it.

fn main() {
    let read = |at| {
        String::from_utf8_lossy(&std::fs::read(std::env::args().nth(at).unwrap()).unwrap())
            .into_owned()
    };
    if let Err(reason) = check(&read(1), &read(2), &read(3)) {
        eprintln!("{reason}");
        std::process::exit(1);
    }
}

/// The output may hold anything, so return an error where it is malformed, and do not panic.
fn check(_input: &str, output: &str, answer: &str) -> Result<(), Box<dyn std::error::Error>> {
    if !output.split_whitespace().eq(answer.split_whitespace()) {
        Err(format!("expected {}, found {}", answer.trim(), output.trim()))?;
    }
    Ok(())
}
