mod audit;
mod batches;
mod cards;
mod client;
mod idempotency;
pub mod operations;
mod problems;
mod roles;

use nivaran_tests::desk::Desk;
use nivaran_tests::http::Http;
use nivaran_tests::postgres_proxy::PostgresProxy;

/// Another core-api, whose link to the database the test can cut or hold.
async fn api_behind_proxy(desk: &Desk, flags: &[&str]) -> (Http, PostgresProxy) {
    let link = PostgresProxy::start(&desk.db.url).await;
    let flags = [&["--database-url", &link.url][..], flags].concat();
    (desk.start_api(&flags).await, link)
}
