//! How a route changes a payment, its disputes or its postings.

use std::sync::Arc;

use chrono::{DateTime, Utc};
use nivaran_api::{Dispute, TimelineEntry};
use nivaran_auth::Caller;
use nivaran_domain::{
    Author, Case, Change, Context, Decision, DisputeId, EntryKind, Policy, Refusal, TxnId,
};
use nivaran_http::{Problem, telemetry};
use sqlx::PgExecutor;

use super::version::require_expected;
use super::{Applied, ChangeRequest, timeline};
use crate::app::{App, Write};
use crate::customer::Shown;
use crate::now;

/// The caller as the author of changes, whom the timeline names.
pub fn author(caller: &Caller) -> Author {
    Author {
        name: caller.name.to_string(),
        person_id: Some(caller.person_id.to_string()),
        other_names: caller.other_names.to_vec(),
        is_customer: caller.customer_id.is_some(),
        trace_id: telemetry::trace_id(),
        roles: caller
            .roles
            .iter()
            .filter_map(|role| role.parse().ok())
            .collect(),
    }
}

/// Makes one change to a payment's case, in the request's transaction.
pub async fn apply_change(
    call: &mut Write,
    txn_id: TxnId,
    change: Change,
) -> Result<Applied, Problem> {
    Ok(try_change(call, txn_id, change).await??)
}

/// As [`apply_change`], for a handler that can go on after a refusal.
pub async fn try_change(
    call: &mut Write,
    txn_id: TxnId,
    change: Change,
) -> Result<Result<Applied, Refusal>, Problem> {
    let requests = [ChangeRequest::new(txn_id, change, author(&call.caller))];
    let locked = super::lock(&mut call.db, &call.app.policies, &requests).await?;
    require_expected(call.if_match.as_deref(), locked.case(&requests[0].txn_id))?;
    let result = locked.apply(&mut call.db, &requests).await?.pop();
    let result = result.ok_or_else(|| Problem::no_such("payment"))?;
    Ok(result.inspect(|applied| wake_relay_for(call, applied)))
}

/// Wakes the outbox relay after the commit, if the change has an event for the worker.
pub fn wake_relay_for(call: &mut Write, applied: &Applied) {
    let mut events = applied.decision.events();
    if events.any(|event| event.is_for_the_worker()) {
        call.db.wake_relay_after_commit();
    }
}

/// Applies a change that names its dispute. Returns the dispute as the caller sees it afterwards,
/// and the whole decision.
pub async fn change_dispute(
    call: &mut Write,
    change: Change,
) -> Result<(Dispute, Decision), Problem> {
    let dispute_id = change.dispute_id().cloned().unwrap_or_default();
    // Checked first, so that a caller without the role cannot learn which disputes exist.
    require_role(&call.caller, &change)?;
    let txn_id = txn_of_dispute(call.db.connection(), &call.caller, &dispute_id).await?;
    let decision = apply_change(call, txn_id, change).await?.decision;
    let dispute = Viewer::new(&call.app, &call.caller).find(&decision.case, &dispute_id)?;
    Ok((dispute, decision))
}

pub fn require_role(caller: &Caller, change: &Change) -> Result<(), Refusal> {
    let author = author(caller);
    change
        .action(&author)
        .map_or(Ok(()), |action| action.require_role(&author))
}

/// The id of the dispute's payment. For a customer, another customer's dispute is not found.
pub async fn txn_of_dispute(
    executor: impl PgExecutor<'_>,
    caller: &Caller,
    dispute_id: &DisputeId,
) -> Result<TxnId, Problem> {
    let found = super::txn_of_dispute(executor, dispute_id, caller.customer_id.as_deref()).await?;
    found.ok_or_else(|| Problem::no_such("dispute"))
}

/// Shows disputes to one caller, as of one moment.
pub struct Viewer {
    pub author: Author,
    pub policy: Arc<Policy>,
    pub now: DateTime<Utc>,
}

impl Viewer {
    pub fn new(app: &App, caller: &Caller) -> Self {
        Self {
            author: author(caller),
            policy: app.policies.last_seen(),
            now: now(),
        }
    }

    pub fn context(&self) -> Context<'_> {
        Context {
            author: &self.author,
            policy: &self.policy,
            now: self.now,
            customer_cases: None,
        }
    }

    pub fn show(&self, case: &Case, dispute: &nivaran_domain::Dispute) -> Dispute {
        let shown = Dispute::new(case, dispute, self.context());
        if self.author.is_customer {
            shown.for_customer(&self.author.name)
        } else {
            shown
        }
    }

    pub fn find(&self, case: &Case, dispute_id: &DisputeId) -> Result<Dispute, Problem> {
        let dispute = case.dispute(dispute_id).map(|it| self.show(case, it));
        dispute.ok_or_else(|| Problem::no_such("dispute"))
    }
}

/// The timeline entry that this request has just made. The payment's lock makes it the newest.
pub async fn new_entry(
    call: &mut Write,
    dispute_id: &DisputeId,
    kind: EntryKind,
) -> Result<TimelineEntry, Problem> {
    let newest = timeline::newest_entry(dispute_id, kind);
    let row = newest.fetch(call.db.connection()).await?.pop();
    let row = row.ok_or_else(|| Problem::internal("a change made no entry"))?;
    Ok(TimelineEntry::new(row.entry_id, row.entry))
}
