use async_trait::async_trait;
use nivaran_desk::policy::Policies;
use nivaran_domain::Change;
use nivaran_domain::events::TransactionStatusChanged;
use nivaran_outbox::{Handler, Received};
use nivaran_postgres::DbTransaction;
use nivaran_queue::Failure;

/// Tries to reverse the payment's unfinished dispute. It goes by the stored status, since the one
/// in the payload may be days old.
pub struct TryAutoReversal(pub Policies);

#[async_trait]
impl Handler for TryAutoReversal {
    type Event = TransactionStatusChanged;

    async fn handle(
        &self,
        transaction: &mut DbTransaction,
        events: &[Received<'_, TransactionStatusChanged>],
    ) -> Result<(), Failure> {
        let requests = Vec::from_iter(events.iter().map(|event| {
            let txn_id = event.envelope.aggregate_id.as_str().into();
            super::request(event, txn_id, Change::TryAutoReversal)
        }));
        super::apply_all(transaction, &self.0, &requests).await
    }
}
