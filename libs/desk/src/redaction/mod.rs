//! Removes a text from every table of the bank that holds a copy.
//!
//! A text spreads within one payment's case, and between a complaint and the cases of its payments.
//! So those are locked and searched together.

#[cfg(feature = "routes")]
pub(crate) mod routes;

use std::collections::BTreeSet;

use nivaran_domain::complaint::RegisteredComplaint;
use nivaran_domain::{
    Author, Case, Change, ComplaintId, DisputeId, Evidence, Redaction, RedactionTarget, Redactor,
    Refusal, TxnId,
};
use nivaran_postgres::DbTransaction;
use serde_json::Value;
use sqlx::PgConnection;

use crate::cases::locks::{WhenHeld, lock_payments};
use crate::cases::{self, ChangeRequest, timeline};
use crate::policy::Policies;
use crate::{complaints, evidence, now};

/// The locked complaints and cases that may hold a copy of one text.
pub struct Reach {
    complaints: Vec<RegisteredComplaint>,
    cases: Vec<Case>,
}

impl Reach {
    /// `None` if there is no such dispute.
    pub async fn of_dispute(
        connection: &mut PgConnection,
        dispute_id: &DisputeId,
    ) -> sqlx::Result<Option<Self>> {
        let found = sqlx::query!(
            "SELECT txn_id, customer_id FROM ops.disputes WHERE dispute_id = $1",
            dispute_id.as_str()
        );
        let Some(found) = found.fetch_optional(&mut *connection).await? else {
            return Ok(None);
        };
        let others = complaints::lock_all_of(connection, &found.customer_id.into()).await?;
        let payments = BTreeSet::from([found.txn_id.into()]);
        Self::spread(connection, Vec::new(), others, payments)
            .await
            .map(Some)
    }

    /// `None` if there is no such complaint.
    pub async fn of_complaint(
        connection: &mut PgConnection,
        complaint_id: &ComplaintId,
    ) -> sqlx::Result<Option<Self>> {
        let Some(found) = complaints::find(&mut *connection, complaint_id).await? else {
            return Ok(None);
        };
        let all = complaints::lock_all_of(connection, &found.complaint.customer_id).await?;
        let (reached, others) = all
            .into_iter()
            .partition(|complaint| complaint.complaint_id == *complaint_id);
        Self::spread(connection, reached, others, BTreeSet::new())
            .await
            .map(Some)
    }

    /// Adds the complaints' disputed payments, then those of `others` that name one of these, and
    /// repeats until nothing is added. Then it locks the payments.
    async fn spread(
        connection: &mut PgConnection,
        mut complaints: Vec<RegisteredComplaint>,
        mut others: Vec<RegisteredComplaint>,
        mut txn_ids: BTreeSet<TxnId>,
    ) -> sqlx::Result<Self> {
        loop {
            let payments = complaints.iter().flat_map(|complaint| &complaint.payments);
            let disputed = payments.filter(|payment| payment.dispute_id.is_some());
            txn_ids.extend(disputed.filter_map(|payment| payment.txn_id.clone()));
            let names_one = |complaint: &mut RegisteredComplaint| {
                let payments = complaint.payments.iter();
                let mut named = payments.filter_map(|payment| payment.txn_id.as_ref());
                named.any(|txn_id| txn_ids.contains(txn_id))
            };
            let before = complaints.len();
            complaints.extend(others.extract_if(.., names_one));
            if complaints.len() == before {
                break;
            }
        }
        let locked = lock_payments(connection, &Vec::from_iter(&txn_ids), WhenHeld::Wait).await?;
        let cases = cases::load(connection, &locked).await?;
        Ok(Self {
            complaints,
            cases: cases.into_values().collect(),
        })
    }

    /// The ids by which to find saved API answers that mention these records.
    pub fn ids(&self) -> Vec<&str> {
        let mut ids = self.dispute_ids();
        ids.extend(self.cases.iter().map(|case| case.payment.txn_id.as_str()));
        ids.extend(self.complaints.iter().map(|it| it.complaint_id.as_str()));
        ids
    }

    fn dispute_ids(&self) -> Vec<&str> {
        let disputes = self.cases.iter().flat_map(|case| &case.disputes);
        disputes
            .map(|dispute| dispute.dispute_id.as_str())
            .collect()
    }

    /// Builds the `Redactor` for the target's text. `dispute_id` is the target's dispute, or `None`
    /// if the target is a complaint.
    pub async fn redactor(
        &self,
        connection: &mut PgConnection,
        dispute_id: Option<&DisputeId>,
        target: &RedactionTarget,
    ) -> sqlx::Result<Result<Redactor, Refusal>> {
        let dispute = self.cases.iter().find_map(|case| case.dispute(dispute_id?));
        let (field, redactor) = match (target, dispute) {
            (RedactionTarget::Description, Some(dispute)) => (
                "description",
                Some(Redactor::of(dispute.description.as_deref())),
            ),
            (&RedactionTarget::Entry(entry_id), Some(dispute)) => {
                let entry = timeline::entry(&dispute.dispute_id, entry_id);
                let found = entry.fetch(connection).await?.pop();
                let redactor = found.map(|row| Redactor::of_detail(&row.entry.detail));
                ("entry_id", redactor)
            }
            (RedactionTarget::Evidence(evidence_id), Some(dispute)) => {
                let file = evidence::find(connection, &dispute.dispute_id, evidence_id).await?;
                (
                    "evidence_id",
                    file.map(|file| Redactor::of([file.name.as_str()])),
                )
            }
            (RedactionTarget::Complaint(complaint_id), _) => {
                let mut complaints = self.complaints.iter();
                let found = complaints.find(|complaint| complaint.complaint_id == *complaint_id);
                (
                    "complaint_id",
                    found.map(|complaint| Redactor::of(complaint.free_text())),
                )
            }
            (_, None) => return Ok(Err(Refusal::NotFound("dispute"))),
        };
        Ok(match redactor {
            None => Err(Refusal::invalid(field, "the dispute has none with this id")),
            Some(redactor) if redactor.is_empty() => {
                Err(Refusal::invalid(field, "it has no free text to remove"))
            }
            Some(redactor) => Ok(redactor),
        })
    }

    /// Removes the text, and records that in the timeline of `dispute_id` and of each other
    /// payment that it reaches.
    pub async fn redact(
        &self,
        transaction: &mut DbTransaction,
        policies: &Policies,
        author: &Author,
        dispute_id: Option<&DisputeId>,
        redaction: &Redaction,
    ) -> sqlx::Result<()> {
        let redactor = &redaction.redactor;
        let dispute_ids = self.dispute_ids();
        let entries = entries_to_clean(transaction, &dispute_ids, redactor).await?;
        let files = files_to_clean(transaction, &dispute_ids, redaction).await?;
        let also_in: BTreeSet<_> = (dispute_id.into_iter())
            .chain(entries.iter().map(|entry| &entry.dispute_id))
            .chain(files.iter().map(|file| &file.dispute_id))
            .collect();

        // This comes first: the database allows the other updates only with a `redacted` entry.
        let change = Change::Redact {
            redaction: redaction.clone(),
            also_in: also_in.into_iter().cloned().collect(),
        };
        let request = |case: &Case| {
            ChangeRequest::new(case.payment.txn_id.clone(), change.clone(), author.clone())
        };
        let requests: Vec<_> = self.cases.iter().map(request).collect();
        cases::apply(transaction, policies, &requests).await?;
        for case in &self.cases {
            clean_reviews(transaction, &case.payment.txn_id, redactor).await?;
        }
        for entry in entries {
            save_entry(transaction, &entry).await?;
        }
        for file in files {
            save_file(transaction, &file).await?;
        }
        for mut complaint in self.complaints.iter().cloned() {
            complaint.redact(redactor);
            complaints::save(transaction, &[&complaint]).await?;
        }
        Ok(())
    }
}

struct CleanEntry {
    dispute_id: DisputeId,
    entry_id: i64,
    detail: Value,
}

async fn entries_to_clean(
    connection: &mut PgConnection,
    dispute_ids: &[&str],
    redactor: &Redactor,
) -> sqlx::Result<Vec<CleanEntry>> {
    let mut entries = sqlx::query_as!(
        CleanEntry,
        "SELECT dispute_id, entry_id, detail FROM ops.timeline WHERE dispute_id = ANY($1)",
        dispute_ids as _,
    )
    .fetch_all(connection)
    .await?;
    entries.retain_mut(|entry| redactor.clean_json(&mut entry.detail));
    Ok(entries)
}

async fn save_entry(connection: &mut PgConnection, entry: &CleanEntry) -> sqlx::Result<()> {
    sqlx::query!(
        "UPDATE ops.timeline SET detail = $3 WHERE dispute_id = $1 AND entry_id = $2",
        entry.dispute_id.as_str(),
        entry.entry_id,
        entry.detail,
    )
    .execute(connection)
    .await
    .map(drop)
}

/// The target file loses its content, as does any file with the same digest. Other files have only
/// their names cleaned.
async fn files_to_clean(
    connection: &mut PgConnection,
    dispute_ids: &[&str],
    redaction: &Redaction,
) -> sqlx::Result<Vec<Evidence>> {
    let mut files = evidence::of_disputes(dispute_ids).fetch(connection).await?;
    let is_target =
        |file: &&Evidence| redaction.target == RedactionTarget::Evidence(file.evidence_id.clone());
    let digest = files.iter().find(is_target).map(|file| file.sha256.clone());
    files.retain_mut(|file| {
        let loses_content = file.redacted_at.is_none() && digest.as_ref() == Some(&file.sha256);
        if loses_content {
            file.redacted_at = Some(now());
        }
        redaction.redactor.clean(&mut file.name) || loses_content
    });
    Ok(files)
}

async fn save_file(connection: &mut PgConnection, file: &Evidence) -> sqlx::Result<()> {
    sqlx::query!(
        "UPDATE ops.evidence
         SET name = $2, redacted_at = $3::timestamptz, content = CASE WHEN $3 IS NULL THEN content END
         WHERE evidence_id = $1",
        file.evidence_id.as_str(),
        file.name,
        file.redacted_at,
    )
    .execute(connection)
    .await
    .map(drop)
}

/// Staff often copy a note into a flag's reason, so flags and reviews are cleaned too.
async fn clean_reviews(
    connection: &mut PgConnection,
    txn_id: &TxnId,
    redactor: &Redactor,
) -> sqlx::Result<()> {
    let texts = sqlx::query_scalar!(
        r#"SELECT reason AS "text!" FROM ops.flags WHERE txn_id = $1
           UNION
           SELECT note FROM ops.reviews JOIN ops.review_history USING (review_id)
           WHERE txn_id = $1 AND note IS NOT NULL"#,
        txn_id.as_str(),
    );
    for old in texts.fetch_all(&mut *connection).await? {
        let mut new = old.clone();
        if redactor.clean(&mut new) {
            let replace = sqlx::query!(
                "WITH flags AS (UPDATE ops.flags SET reason = $3 WHERE txn_id = $1 AND reason = $2)
                 UPDATE ops.review_history SET note = $3
                 WHERE note = $2 AND review_id IN (SELECT review_id FROM ops.reviews WHERE txn_id = $1)",
                txn_id.as_str(),
                old,
                new,
            );
            replace.execute(&mut *connection).await?;
        }
    }
    Ok(())
}
