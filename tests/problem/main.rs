//! Every problem has this file as its example `NAME-samples`, which Cargo runs as a test.

fn main() {
    problem_test::run()
}
