//! One case as a file for an inspector: its records as JSON and as a page, and its evidence.

mod archive;
mod page;

use crate::{cases, complaints, now};
use chrono::{DateTime, Utc};
use nivaran_api::{Credit, Debit, Dispute, Evidence, Payment, RegisteredComplaint, TimelineEntry};
use nivaran_domain::{Direction, DisputeId};
use nivaran_http::Problem;
use serde::Serialize;

pub use self::archive::stream;
use crate::app::App;

/// It is made of what the routes give an agent, so it has no risk score and nothing of a review.
#[derive(Serialize)]
pub struct CaseFile {
    exported_at: DateTime<Utc>,
    exported_by: String,
    dispute: Dispute,
    #[serde(rename = "transaction")]
    payment: Payment,
    complaint: Option<RegisteredComplaint>,
    timeline: Vec<TimelineEntry>,
    credits: Vec<Credit>,
    debits: Vec<Debit>,
    evidence: Vec<Evidence>,
}

impl CaseFile {
    /// Reads it all from one snapshot, so that the timeline and the credits agree.
    pub async fn read(
        app: &App,
        dispute_id: &DisputeId,
        exported_by: &str,
    ) -> Result<Self, Problem> {
        let mut snapshot = app
            .pool
            .begin_with("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
            .await?;
        let txn_id = cases::txn_of_dispute(&mut *snapshot, dispute_id, None).await?;
        let unknown = || Problem::no_such("dispute");
        let case = cases::load_one(&mut *snapshot, txn_id.ok_or_else(unknown)?).await?;
        let case = case.ok_or_else(unknown)?;
        let (policy, exported_at) = (app.policies.last_seen(), now());
        let dispute = case.dispute(dispute_id).ok_or_else(unknown)?;
        let dispute = Dispute::without_actions(&case, dispute, policy.rules(), exported_at);
        let complaint = match &dispute.complaint_id {
            Some(complaint_id) => complaints::find(&mut *snapshot, complaint_id).await?,
            None => None,
        };
        let timeline = crate::cases::timeline::list(dispute_id, None, None, i64::MAX)
            .fetch(&mut *snapshot)
            .await?;
        let evidence = crate::evidence::list(dispute_id, None, None, i64::MAX)
            .fetch(&mut *snapshot)
            .await?;
        snapshot.commit().await?;

        let own = |direction| {
            case.postings(direction)
                .filter(|it| it.dispute_id == *dispute_id)
        };
        Ok(Self {
            exported_at,
            exported_by: exported_by.to_owned(),
            dispute,
            complaint: complaint
                .map(|stored| RegisteredComplaint::new(stored.complaint, stored.fits)),
            timeline: timeline
                .into_iter()
                .map(|row| TimelineEntry::new(row.entry_id, row.entry))
                .collect(),
            credits: own(Direction::Credit)
                .map(|credit| Credit::new(credit.clone(), &case.payment))
                .collect(),
            debits: own(Direction::Debit)
                .map(|debit| Debit::new(debit.clone(), &case.payment))
                .collect(),
            evidence,
            payment: Payment::new(case.payment, false),
        })
    }
}
