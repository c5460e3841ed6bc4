fn main() -> std::process::ExitCode {
    nivaran_runtime::ServiceMain::read("ops-console", env!("CARGO_PKG_DESCRIPTION"))
        .serve(8085, ops_console::run)
}
