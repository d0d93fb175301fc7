// Each way to read and print, chosen by the first argument. It goes below the template's set-up.

mod helper {
    pub fn line(text: &str) {
        println!("{text}");
    }

    pub fn with_proconio() -> i64 {
        use proconio::input;
        input! { number: i64 }
        number
    }
}

fn solve() -> i64 {
    input! { numbers: [i64] }
    print!("sum ");
    numbers.iter().sum()
}

fn std_line() -> String {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    line
}

fn main() {
    use itertools::Itertools;
    use std::thread::spawn;

    let way = std::env::args().nth(1).unwrap();
    if let Some(reader) = way.strip_prefix("talk-") {
        for _ in 0..3 {
            let number: i64 = match reader {
                "std" => std_line().trim().parse().unwrap(),
                "proconio" => helper::with_proconio(),
                _ => judge_input::stdin().int(),
            };
            helper::line(&(number * 2).to_string());
        }
        return;
    } else if way == "proconio-first" {
        helper::with_proconio();
    }
    let mut input = judge_input::stdin();
    input! { from: usize, to: usize }
    println!("first");
    match &*way {
        "order" => {
            helper::line("helper");
            input.print("input");
            spawn(|| println!("thread")).join().unwrap();
            input.print_int(from);
            println!("{}", (0..to).map(|_| solve()).format(""));
        }
        "mix" => {
            let mut sum = 0;
            for _ in 0..from {
                input! { one: i64, more: [i64; input.int::<usize>()] }
                let grid = judge_input::stdin().grid((1, to), b"#.");
                sum += one + more[0] + grid.positions(b'#').count() as i64;
            }
            println!("{sum} {}", input.line());
        }
        "exit" => std::process::exit(0),
        "exit-on-a-thread" => spawn(|| std::process::exit(0)).join().unwrap(),
        "panic" => panic!("on purpose"),
        "std-second" => {
            std::io::stdin().lines().count();
        }
        "proconio-second" => println!("{}", proconio::is_stdin_empty()),
        "hang" => loop {
            std::thread::park();
        },
        _ => {}
    }
}
