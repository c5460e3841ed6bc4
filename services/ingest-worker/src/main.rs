fn main() -> std::process::ExitCode {
    nivaran_runtime::ServiceMain::read("ingest-worker", env!("CARGO_PKG_DESCRIPTION"))
        .serve(8083, ingest_worker::run)
}
