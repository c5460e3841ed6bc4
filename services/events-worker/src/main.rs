fn main() -> std::process::ExitCode {
    nivaran_runtime::run_service("events-worker", env!("CARGO_PKG_DESCRIPTION"), 8082, events_worker::run)
}
