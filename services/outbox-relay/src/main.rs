fn main() -> std::process::ExitCode {
    nivaran_runtime::ServiceMain::read("outbox-relay", env!("CARGO_PKG_DESCRIPTION"))
        .on_one_thread()
        .serve(8081, outbox_relay::run)
}
