//! Random functions, with what their builds on two editions print as the oracle.

use super::{compare, if_let, twins::Twins};
use crate::compiler::rustc::Rustc;
use crate::syntax::tokens::Edits;
use std::collections::BTreeSet;
use std::process::Command;
use stress_gen::Random;

const FUNCTIONS: usize = 150;
const LIBRARY: &str = "use std::{cell::RefCell, rc::Rc, sync::Mutex};
static mut DROPS: i32 = 0;
struct Loud(i32);
impl Drop for Loud { fn drop(&mut self) { print!(\"{} \", self.0); unsafe { DROPS += 1 } } }
struct Empty;
impl Drop for Empty { fn drop(&mut self) { print!(\"empty \") } }
trait Get { fn get(&self) -> i32 { 1 } }
impl<T> Get for T {}
struct World { cell: RefCell<i32>, lock: Mutex<i32>, shared: Rc<i32> }
fn look(w: &World, value: i32) -> i32 {
    let free = (w.cell.try_borrow_mut().is_ok(), w.lock.try_lock().is_ok());
    print!(\"{:?}{} \", free, Rc::strong_count(&w.shared));
    value
}
fn hidden(number: i32) -> Box<dyn Get> { Box::new(Loud(number)) }
fn maybe<T>(value: T, is_there: bool) -> Option<T> { is_there.then_some(value) }
macro_rules! braced { ($value:expr) => { look_at({ $value }) } }
fn look_at(value: i32) -> i32 { print!(\"at \"); value }
";
// In these, `V` is a value, `E` an expression, `C` a condition and `N` a number.
const QUIET: [&str; 3] = ["vec![N]", "N.to_string()", "Box::new(N)"];
const SEEN: [&str; 8] = [
    "Loud(N)",
    "vec![Loud(N)]",
    "hidden(N)",
    "Empty",
    "(String::new(), Some(Loud(N)))",
    "w.cell.borrow()",
    "w.lock.try_lock()",
    "w.shared.clone()",
];
const LEAVES: [&str; 5] = ["V.get()", "V.get()", "look(w, N)", "unsafe { DROPS }", "N"];
const BRANCHES: [&str; 18] = [
    "{ E }",
    "{ let _kept = V; E }",
    "{ E; E }",
    "(E + E)",
    "({ E } + E)",
    "look(w, { E })",
    "({ E }, E).1",
    "braced!(E)",
    "(|| { let _kept = V; E })()",
    "if C { E } else { E }",
    "match { E } { 0 => E, _ => E }",
    "if let Some(_) = maybe(&V, C) { E } else { E }",
    "if let Some(_moved) = maybe(V, C) { E } else { E }",
    "if let (_moved, true, _) = (V, C, V) { E } else if let 1 = E { E } else { E }",
    "{ if C { return E } E }",
    "{ for _ in 0..2 { look(w, { E }); } E }",
    "{ while let Some(_) = maybe(&V, C) { E; break } E }",
    "{ let gone = V; if C { drop(gone) } E }",
];

fn fill(form: &str, depth: usize, values: &[&str], random: &mut Random) -> String {
    let pieces = form.split_inclusive(|letter: char| !letter.is_alphanumeric());
    let filled = pieces.map(|piece| {
        let word = piece.trim_end_matches(|letter: char| !letter.is_alphanumeric());
        let inner = match word {
            "N" => format!("{}i32", random.int(0..=99)),
            "C" => format!("n & {} > 0", random.pick(&[1, 2, 4])),
            "V" => random.pick(values).into(),
            "E" if random.int(0..=2) < depth => random.pick(&BRANCHES).into(),
            "E" => random.pick(&LEAVES).into(),
            _ => return piece.to_string(),
        };
        fill(&inner, depth.saturating_sub(1), values, random) + &piece[word.len()..]
    });
    filled.collect()
}

/// Its functions, and a program that prints a line for each.
fn generate(values: &[&str]) -> (Vec<String>, String) {
    let mut random = Random::new(1);
    let functions = Vec::from_iter((0..FUNCTIONS).map(|at| {
        let body = fill("E", 3, values, &mut random);
        format!("fn case_{at}(w: &World, n: u8) -> i32 {{ {body} }}\n")
    }));
    let names: String = (0..FUNCTIONS).map(|at| format!("case_{at}, ")).collect();
    let main = format!(
        "fn main() {{ for case in [{names}] {{ for n in 0..8 {{
            unsafe {{ DROPS = 0 }}
            let w = World {{ cell: 0.into(), lock: 0.into(), shared: 0.into() }};
            print!(\"={{}} \", case(&w, n));
        }} println!() }} }}"
    );
    let program = [LIBRARY, &functions.concat(), &main].concat();
    (functions, program)
}

fn rustc() -> Rustc {
    let path = Rustc::locate(".".as_ref()).unwrap();
    Rustc { version: crate::compiler::toolchain::version(&path).unwrap(), path, ..Rustc::default() }
}

fn printed(program: &str, edition: u16) -> Vec<String> {
    let folder = contest_judge::process::Scratch::new().unwrap();
    folder.write("oracle.rs", program).unwrap();
    let mut build = Command::new(rustc().path);
    build.current_dir(&*folder).args(["oracle.rs", "-Awarnings", &format!("--edition={edition}")]);
    assert!(build.status().unwrap().success());
    let output = Command::new(folder.join("oracle")).output().unwrap().stdout;
    let lines = Vec::from_iter(String::from_utf8(output).unwrap().lines().map(String::from));
    assert_eq!(lines.len(), FUNCTIONS);
    lines
}

/// The numbers of the functions in which a move from 2021 to 2024 is found to change something.
fn found(program: &str) -> BTreeSet<usize> {
    let twins = Twins::new(program, vec![(0..program.len(), 2021)], 2024).unwrap();
    let number = |path: &str| path["bundle::case_".len()..].split(':').next()?.parse().ok();
    let found = compare(&twins.build(&rustc()).unwrap(), |it| number(it.function).unwrap());
    BTreeSet::from_iter(found.unwrap())
}

#[test]
fn every_function_that_prints_otherwise_on_another_edition_is_found() {
    let (functions, program) = generate(&[&SEEN[..], &QUIET].concat());
    let (old, new, found) = (printed(&program, 2021), printed(&program, 2024), found(&program));
    let (changed, same): (Vec<_>, Vec<_>) = (0..FUNCTIONS).partition(|&at| old[at] != new[at]);
    assert!(changed.len() >= FUNCTIONS / 10, "only {} functions change", changed.len());
    for at in changed {
        assert!(found.contains(&at), "{}2021: {}\n2024: {}", functions[at], old[at], new[at]);
    }
    // The others are found where a drop passes a call that happens not to look.
    let needless = same.iter().filter(|at| found.contains(at)).count();
    println!("{} are found needlessly, of {} that do not change", needless, same.len());
    assert!(needless <= same.len() / 2, "{needless} of {} are found needlessly", same.len());

    let matches = if_let::as_matches(&program).unwrap().into_iter().flat_map(|(_, fix)| fix);
    let rewritten = Edits::from_iter(matches).apply(&program, 0..program.len());
    assert!(!rewritten.contains("if let") && printed(&rewritten, 2021) == old);
}

#[test]
fn values_that_only_free_memory_may_move() {
    assert_eq!(found(&generate(&QUIET).1), BTreeSet::new());
}
