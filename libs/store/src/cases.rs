//! Lock, load, decide, write.
//!
//! `ANY(array(SELECT unnest($1)))` hides the array's length from the planner. Given `ANY($1)` with one id, it
//! finds its general plan too expensive and plans every call again, which takes longer than running it.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use nivaran_domain::{Author, Case, Change, CreditId, Decision, DisputeId, Policy, Refusal, TxnId, decide};
use sqlx::PgExecutor;
use sqlx::types::Json;

use crate::locks::lock_payments;
use crate::now;
use crate::write::{self, Writes};
use nivaran_postgres::DbTransaction;

pub struct Request {
    pub txn_id: TxnId,
    pub change: Change,
    pub author: Author,
}

/// What a report did to its payment.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ReportEffect {
    Created,
    Updated,
    /// It is kept in the payment's record, where it may matter later, but nothing reads differently.
    Recorded,
    Unchanged,
}

impl ReportEffect {
    pub fn between(before: Option<&Case>, after: &Case) -> Self {
        let Some(before) = before else { return Self::Created };
        if before.transaction == after.transaction {
            Self::Unchanged
        } else if before.transaction.reads_differently(&after.transaction) || before.credits != after.credits
        {
            Self::Updated
        } else {
            Self::Recorded
        }
    }
}

pub struct Applied {
    pub decision: Decision,
    pub decided_at: DateTime<Utc>,
    pub effect: ReportEffect,
}

/// Applies the requests in order, in a fixed number of statements, and answers for each. A refused one writes
/// nothing and does not stop the others.
pub async fn apply(
    transaction: &mut DbTransaction,
    policy: &Policy,
    requests: &[Request],
) -> sqlx::Result<Vec<Result<Applied, Refusal>>> {
    // A row that does not exist cannot be locked, so the first report of each is inserted before anything is
    // read. Of two that race, the loser waits here and then finds the winner's row.
    let started = now();
    let mut firsts = BTreeMap::new();
    for (position, request) in requests.iter().enumerate() {
        if let Ok(decision) = decide(&request.txn_id, None, &request.change, &request.author, policy, started)
        {
            firsts.entry(&request.txn_id).or_insert((position, decision.case));
        }
    }
    let created =
        write::insert_absent(transaction, firsts.values().map(|(_, case)| &case.transaction).collect())
            .await?;
    let created: BTreeMap<_, _> = created.iter().filter_map(|txn_id| firsts.remove_entry(txn_id)).collect();

    let existing: Vec<_> = requests
        .iter()
        .map(|request| &request.txn_id)
        .filter(|txn_id| !created.contains_key(txn_id))
        .collect();
    let locked = lock_payments(transaction, &existing).await?;
    // A statement of its own: its snapshot includes whatever the lock's last holder committed.
    let mut stored = load(&mut **transaction, &locked).await?;
    stored.extend(created.iter().map(|(&txn_id, (_, case))| (txn_id.to_owned(), case.clone())));

    let now = now();
    let mut changed: BTreeMap<&TxnId, Case> = BTreeMap::new();
    let mut writes = Writes::default();
    let mut answers = Vec::with_capacity(requests.len());
    for (position, Request { txn_id, change, author }) in requests.iter().enumerate() {
        let is_new = created.get(txn_id).is_some_and(|(first, _)| position <= *first);
        let before = changed.get(txn_id).or(stored.get(txn_id)).filter(|_| !is_new);
        let answer = decide(txn_id, before, change, author, policy, now).map(|decision| Applied {
            effect: ReportEffect::between(before, &decision.case),
            decision,
            decided_at: now,
        });
        if let Ok(Applied { decision, .. }) = &answer {
            writes.add(decision, author, now);
            changed.insert(txn_id, decision.case.clone());
        }
        answers.push(answer);
    }
    let pairs = changed.iter().filter_map(|(&txn_id, after)| Some((stored.get(txn_id)?, after)));
    writes.save(transaction, pairs.collect(), now).await?;
    Ok(answers)
}

/// Reads cases by transaction id, each from one snapshot, without locking them.
pub async fn load(executor: impl PgExecutor<'_>, txn_ids: &[TxnId]) -> sqlx::Result<BTreeMap<TxnId, Case>> {
    if txn_ids.is_empty() {
        return Ok(BTreeMap::new());
    }
    let txn_ids: Vec<_> = txn_ids.iter().map(TxnId::as_str).collect();
    let rows = sqlx::query!(
        r#"SELECT txn_id, json_build_object(
                      'transaction', t,
                      'disputes', array(SELECT d FROM ops.disputes d WHERE d.txn_id = t.txn_id ORDER BY dispute_id),
                      'credits', array(SELECT c FROM ops.credits c WHERE c.txn_id = t.txn_id ORDER BY credit_id)
                  ) AS "case!: Json<Case>"
           FROM ops.transactions t WHERE txn_id = ANY(array(SELECT unnest($1::text[])))"#,
        txn_ids as _,
    )
    .fetch_all(executor)
    .await?;
    Ok(rows.into_iter().map(|row| (row.txn_id.into(), row.case.0)).collect())
}

pub async fn load_one(executor: impl PgExecutor<'_>, txn_id: TxnId) -> sqlx::Result<Option<Case>> {
    Ok(load(executor, &[txn_id]).await?.into_values().next())
}

pub async fn txn_of_dispute(
    executor: impl PgExecutor<'_>,
    dispute_id: &DisputeId,
) -> sqlx::Result<Option<TxnId>> {
    sqlx::query!("SELECT txn_id FROM ops.disputes WHERE dispute_id = $1", dispute_id.as_str())
        .map(|row| row.txn_id.into())
        .fetch_optional(executor)
        .await
}

pub async fn txn_of_credit(
    executor: impl PgExecutor<'_>,
    credit_id: &CreditId,
) -> sqlx::Result<Option<TxnId>> {
    sqlx::query!("SELECT txn_id FROM ops.credits WHERE credit_id = $1", credit_id.as_str())
        .map(|row| row.txn_id.into())
        .fetch_optional(executor)
        .await
}
