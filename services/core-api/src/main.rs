fn main() -> std::process::ExitCode {
    nivaran_runtime::run_service("core-api", env!("CARGO_PKG_DESCRIPTION"), 8080, core_api::run)
}
