fn main() -> std::process::ExitCode {
    nivaran::main()
}
