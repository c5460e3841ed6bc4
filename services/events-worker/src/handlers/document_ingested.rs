use async_trait::async_trait;
use nivaran_domain::events::DocumentIngested;
use nivaran_knowledge::catalogue;
use nivaran_outbox::{Handler, Received};
use nivaran_postgres::DbTransaction;
use nivaran_queue::Failure;

/// Refreshes the figures that `GET /v1/health` reports.
pub struct RefreshTotals;

#[async_trait]
impl Handler for RefreshTotals {
    type Event = DocumentIngested;

    async fn handle(
        &self,
        transaction: &mut DbTransaction,
        _: &[Received<'_, DocumentIngested>],
    ) -> Result<(), Failure> {
        Ok(catalogue::refresh_totals(transaction).await?)
    }
}
