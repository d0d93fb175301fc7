use std::process::Command;

/// Each power of ten and of two with its neighbours, and their negatives.
fn numbers() -> impl Iterator<Item = i128> {
    let powers = (0..39).map(|power| 10i128.pow(power)).chain((0..127).map(|power| 1 << power));
    powers.flat_map(|power| [power - 1, power, power + 1]).flat_map(|size| [size, -size])
}

/// Runs in a child process, for the test below. It prints more than the buffer holds.
#[test]
#[ignore]
fn printer() {
    let mut input = judge_input::stdin();
    input.print("\nbegin");
    (0..20).flat_map(|_| numbers()).for_each(|number| input.print_int(number));
    input.print_int(u128::MAX);
    input.print_int(i128::MIN);
    input.print_int(i8::MIN);
    input.flush();
}

#[test]
fn print_int_prints_what_display_does() {
    let mut printer = Command::new(std::env::current_exe().unwrap());
    let printed = printer.args(["printer", "--ignored"]).output().unwrap().stdout;
    let lines: Vec<_> = (0..20).flat_map(|_| numbers()).map(|number| number.to_string()).collect();
    let expected = format!("begin\n{}\n{}\n{}\n-128\n", lines.join("\n"), u128::MAX, i128::MIN);
    assert!(String::from_utf8(printed).unwrap().contains(&expected));
}
