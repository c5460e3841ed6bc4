//! The event handlers, one file for each event type.

mod dispute_raised;
mod document_ingested;
mod transaction_flagged;
mod transaction_status_changed;

use nivaran_desk::cases::{self, ChangeRequest};
use nivaran_desk::policy::Policies;
use nivaran_domain::{Author, Change, TxnId};
use nivaran_outbox::{Handlers, Received};
use nivaran_postgres::DbTransaction;
use nivaran_queue::Failure;

pub fn register(handlers: Handlers, policies: &Policies) -> Handlers {
    handlers
        .on(dispute_raised::StartClock(policies.clone()))
        .on(transaction_status_changed::TryAutoReversal(
            policies.clone(),
        ))
        .on(transaction_flagged::OpenReview(policies.clone()))
        .on(document_ingested::RefreshTotals)
}

pub(crate) fn author(trace_id: Option<&String>) -> Author {
    // Another producer may have put anything in `trace_id`, so keep only a valid one.
    let trace_id = trace_id
        .filter(|id| id.len() == 32 && id.bytes().all(|byte| byte.is_ascii_hexdigit()))
        .cloned();
    Author {
        name: crate::NAME.into(),
        trace_id,
        ..Author::default()
    }
}

/// The worker asks for a change within the trace of the event that calls for it.
fn request<E>(event: &Received<'_, E>, txn_id: TxnId, change: Change) -> ChangeRequest {
    ChangeRequest {
        txn_id,
        change,
        author: author(event.envelope.trace_id.as_ref()),
        span: event.span.clone(),
    }
}

/// Our events commit with their facts, so a refused change means a foreign event: fail it for good.
async fn apply_all(
    transaction: &mut DbTransaction,
    policies: &Policies,
    requests: &[ChangeRequest],
) -> Result<(), Failure> {
    cases::apply(transaction, policies, requests)
        .await?
        .into_iter()
        .try_for_each(|applied| applied.map(drop).map_err(Failure::permanent))
}
