fn main() -> std::process::ExitCode {
    nivaran_runtime::ServiceMain::read("outbox-relay", env!("CARGO_PKG_DESCRIPTION"))
        .serve(8081, outbox_relay::run)
}
