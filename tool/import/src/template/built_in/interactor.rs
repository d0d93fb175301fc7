//! Plays the judge. Its stdout goes to the solution, and its stdin is the solution's output.
//! Exit status 0 accepts, and 1 rejects.

fn main() {
    let case = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap();
    if let Err(reason) = play(&case) {
        eprintln!("{reason}");
        std::process::exit(1);
    }
}

fn play(case: &str) -> Result<(), Box<dyn std::error::Error>> {
    let mut replies = std::io::stdin().lines();
    println!("{}", case.trim_end());
    let reply: i64 = replies.next().ok_or("no reply")??.trim().parse()?;
    let sum: i64 = case.split_whitespace().skip(1).map(|word| word.parse::<i64>().unwrap()).sum();
    if reply != sum {
        Err(format!("expected {sum}, found {reply}"))?;
    }
    Ok(())
}
