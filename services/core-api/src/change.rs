//! How a route changes a payment, its disputes or its credits.

use nivaran_auth::Caller;
use nivaran_domain::{Author, Change, Role, TxnId};
use nivaran_server::{Problem, telemetry};
use nivaran_store::cases::{self, Applied, ChangeRequest};

use crate::App;
use crate::problems::{no_such, refused};
use nivaran_service::write::Write;

/// Who the timeline is to name for this request's changes.
pub fn author(caller: &Caller) -> Author {
    Author {
        name: caller.name.to_string(),
        trace_id: telemetry::trace_id(),
        is_admin: caller.has(Role::Admin),
    }
}

/// Makes one change to a payment's case, in the request's transaction.
pub async fn apply_change(
    app: &App,
    write: &mut Write,
    caller: &Caller,
    txn_id: TxnId,
    change: Change,
) -> Result<Applied, Problem> {
    let request = ChangeRequest {
        txn_id,
        change,
        author: author(caller),
        span: tracing::Span::current(),
    };
    let result = cases::apply(write.transaction(), &app.policy, &[request])
        .await?
        .pop();
    let applied = result
        .ok_or_else(|| no_such("transaction"))?
        .map_err(refused)?;
    if applied
        .decision
        .events()
        .any(|event| event.is_for_the_worker())
    {
        write.wake_relay_after_commit();
    }
    Ok(applied)
}
