fn main() -> std::process::ExitCode {
    nivaran_runtime::ServiceMain::read("core-api", env!("CARGO_PKG_DESCRIPTION")).serve(8080, core_api::run)
}
