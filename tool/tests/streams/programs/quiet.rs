// Each way to read, chosen by the first argument. It goes below the template's set-up, and above a
// function `other` for the ways that it does not know.

fn solve() -> i64 {
    input! { numbers: [i64] }
    print!("sum ");
    numbers.iter().sum()
}

fn main() {
    use itertools::Itertools;

    let mut input = judge_input::stdin();
    match &*std::env::args().nth(1).unwrap() {
        "nested" => println!("{}", (0..input.int()).map(|_: u8| solve()).format("")),
        "mix" => {
            input! { rounds: usize, width: usize }
            let mut sum = 0;
            for _ in 0..rounds {
                input! { one: i64, more: [i64; input.int::<usize>()], word: String }
                let grid = judge_input::stdin().grid((1, width), b"#.");
                sum += one + more[0] + (grid.positions(b'#').count() + word.chars().count()) as i64;
            }
            println!("{sum} {} {}", input.line(), input.has_more());
        }
        "numbers" => {
            while input.has_more() {
                let number: i128 = input.int();
                input.print_int(number);
            }
        }
        "lines" => {
            while input.has_more() {
                println!("{}", input.next_line().unwrap());
            }
        }
        "talk" => {
            for _ in 0..1500 {
                input! { number: i64 }
                print!("{} ", number * 2);
            }
        }
        "talk-in-threads" => {
            let (sender, numbers) = std::sync::mpsc::channel();
            std::thread::spawn(move || loop {
                input! { number: i64 }
                sender.send(number).unwrap();
            });
            numbers.iter().take(1500).for_each(|number| print!("{} ", number * 2));
        }
        "hang-after-reads" => {
            for _ in 0..1500 {
                input! { number: i64 }
                print!("{} ", number * 2);
            }
            println!("seen");
            loop {
                std::thread::park();
            }
        }
        way => other(way),
    }
}
