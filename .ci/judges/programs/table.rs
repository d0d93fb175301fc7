//! Does what its input says: a word, and a number or the bytes to print.
//! The right answer is the lines `Yes 1` and `0.5`.

use std::hint::black_box;
use std::io::{stdin, stdout, Write};
use std::{process, thread, time::Duration};

fn answer() {
    println!("Yes 1\n0.5");
}

fn descend(kilobytes: usize) -> u8 {
    let mut frame = [0; 1000];
    black_box(&mut frame);
    match kilobytes {
        0 => 0,
        _ => descend(kilobytes - 1) ^ black_box(&frame)[0],
    }
}

fn main() {
    let line = stdin().lines().next().unwrap().unwrap();
    let mut words = line.split_whitespace();
    let action = words.next().unwrap();
    let numbers: Vec<usize> = words.map(|word| word.parse().unwrap()).collect();
    let kilobytes = || numbers[0] << 10;
    match action {
        "print" => {
            let bytes: Vec<u8> = numbers.iter().map(|&byte| byte as u8).collect();
            return stdout().write_all(&bytes).unwrap();
        }
        "thread" => return thread::spawn(answer).join().unwrap(),
        _ => answer(),
    }
    match action {
        "exit" => process::exit(numbers[0] as i32),
        "panic" => panic!("after the answer"),
        "abort" => process::abort(),
        "spin" => while black_box(true) {},
        "sleep" => thread::sleep(Duration::from_millis(numbers[0] as u64)),
        "fill" => drop(black_box(vec![1u8; kilobytes()])),
        "reserve" => drop(black_box(Vec::<u8>::with_capacity(kilobytes()))),
        "grow" => {
            let mut grown = Vec::new();
            (0..kilobytes() / 8).for_each(|item| grown.push(item));
            black_box(grown);
        }
        "recurse" => drop(black_box(descend(numbers[0]))),
        "stdout" => (0..numbers[0]).for_each(|_| print!("{:1024}", "")),
        "stderr" => eprint!("{}", " ".repeat(kilobytes())),
        "open-stdin" => drop(std::fs::File::open("/dev/stdin").unwrap()),
        _ => unreachable!("{action}"),
    }
}
