fn main() -> std::process::ExitCode {
    contest::cli::main()
}
