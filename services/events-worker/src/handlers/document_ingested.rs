use async_trait::async_trait;
use nivaran_domain::events::DocumentIngested;
use nivaran_outbox::{Handler, Received};
use nivaran_queue::Failure;
use nivaran_store::{Transaction, documents};

/// Refreshes the figures that `GET /v1/health` reports.
pub struct RefreshTotals;

#[async_trait]
impl Handler for RefreshTotals {
    type Event = DocumentIngested;

    async fn handle(
        &self,
        transaction: &mut Transaction,
        _: &[Received<'_, DocumentIngested>],
    ) -> Result<(), Failure> {
        Ok(documents::refresh_totals(transaction).await?)
    }
}
