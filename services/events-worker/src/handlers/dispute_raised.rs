use async_trait::async_trait;
use nivaran_desk::policy::Policies;
use nivaran_domain::Change;
use nivaran_domain::events::DisputeRaised;
use nivaran_outbox::{Handler, Received};
use nivaran_postgres::DbTransaction;
use nivaran_queue::Failure;

/// Starts the clock, sets the timers, and reverses the dispute if it is eligible now.
pub struct StartClock(pub Policies);

#[async_trait]
impl Handler for StartClock {
    type Event = DisputeRaised;

    async fn handle(
        &self,
        transaction: &mut DbTransaction,
        events: &[Received<'_, DisputeRaised>],
    ) -> Result<(), Failure> {
        let requests = Vec::from_iter(events.iter().map(|event| {
            let dispute_id = event.envelope.aggregate_id.as_str().into();
            let txn_id = event.payload.txn_id.clone();
            super::request(event, txn_id, Change::StartClock { dispute_id })
        }));
        super::apply_all(transaction, &self.0, &requests).await
    }
}
