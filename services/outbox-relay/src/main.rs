fn main() -> std::process::ExitCode {
    nivaran_runtime::run_service("outbox-relay", env!("CARGO_PKG_DESCRIPTION"), 8081, outbox_relay::run)
}
