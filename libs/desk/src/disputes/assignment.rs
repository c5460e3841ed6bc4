//! The routes that assign disputes.

use nivaran_api::endpoints::*;
use nivaran_api::{Assignment, Dispute};
use nivaran_auth::keys::BOOTSTRAP;
use nivaran_auth::people;
use nivaran_domain::{Action, Change, DisputeId};
use nivaran_http::Problem;
use nivaran_http::service::{Reply, Route};

use super::actions::act;
use super::assignees::hand_back_abandoned;
use crate::app::Write;
use crate::cases::change::{Viewer, try_change};
use crate::cases::locks::{lock_next_untaken, next_untaken};
use crate::identity::keys::person_body;

/// The value of the `assignee` filter that selects unassigned disputes.
pub const NOBODY: &str = "none";

pub fn routes() -> Vec<Route> {
    vec![
        Route::new(TAKE_NEXT_DISPUTE, take_next_dispute),
        Route::new(ASSIGN_DISPUTE, assign_dispute),
    ]
}

async fn take_next_dispute(
    mut call: Write,
    _: (),
    _: (),
) -> Result<Reply<Option<Dispute>>, Problem> {
    hand_back_abandoned(&mut call.db, &call.app.policies, call.app.name, BOOTSTRAP).await?;
    let mut next = lock_next_untaken(&mut call.db).await?;
    if next.is_none() {
        // Every unassigned dispute may be locked briefly, such as by the worker. Waiting is safe
        // here, since this request holds no payment's lock yet.
        next = next_untaken(call.db.connection()).await?;
    }
    while let Some((txn_id, dispute_id)) = next {
        let change = Change::Take {
            dispute_id: dispute_id.clone(),
        };
        // It is refused if it was taken or finished just before the lock.
        if let Ok(applied) = try_change(&mut call, txn_id, change).await? {
            let viewer = Viewer::new(&call.app, &call.caller);
            let taken = viewer.find(&applied.decision.case, &dispute_id)?;
            return Ok(Reply::new(200, Some(taken)));
        }
        next = lock_next_untaken(&mut call.db).await?;
    }
    Ok(Reply::new(204, None))
}

async fn assign_dispute(
    mut call: Write,
    dispute_id: DisputeId,
    Assignment { assignee }: Assignment,
) -> Result<Dispute, Problem> {
    let assignee = match assignee {
        Some(name) if name.eq_ignore_ascii_case(&call.caller.name) => {
            Some(call.caller.name.to_string())
        }
        Some(name) => {
            // Checked first, so that an agent cannot learn which names exist.
            call.caller.require(Action::Assign.roles())?;
            Some(require_assignable(&mut call, &name).await?)
        }
        None => None,
    };
    let change = Change::Assign {
        dispute_id,
        assignee,
    };
    act(call, change).await
}

/// Refuses a name that cannot work on disputes, such as a typo. Returns its stored spelling.
async fn require_assignable(call: &mut Write, name: &str) -> Result<String, Problem> {
    let person = people::find(call.db.connection(), name).await?;
    let fault = match person.map(person_body) {
        Some(person) if person.works_on_cases() => return Ok(person.name),
        Some(_) => "that person is neither an agent nor a supervisor",
        None if name == NOBODY => "send null to hand the case back",
        None => "nobody with a usable key or a single sign-on has this name",
    };
    Err(Problem::invalid("assignee", fault))
}
