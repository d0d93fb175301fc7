// The ways that take turns with other readers.

fn line() -> String {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    line
}

fn with_proconio() -> i64 {
    proconio::input! { number: i64 }
    number
}

fn other(way: &str) {
    let mut input = judge_input::stdin();
    match way {
        "turns" => {
            for _ in 0..line().trim().parse().unwrap() {
                input! { word: String }
                print!("{word}{}", line());
                input! { word: String }
                print!("{word}{}", line());
                print!("{}", input.next_line().unwrap());
                print!("{}", line());
            }
        }
        "stdout-locked" => {
            let _lock = std::io::stdout().lock();
            println!("{}", std::thread::spawn(|| judge_input::stdin().int::<u8>()).join().unwrap());
        }
        "proconio-second" => println!("{} {}", input.int::<i64>(), with_proconio()),
        _ => println!("{} {}", with_proconio(), input.int::<i64>()),
    }
}
