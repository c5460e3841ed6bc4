//! Lock, load, decide, write.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use nivaran_domain::{
    Author, Case, Change, CreditId, DebitId, Decision, DisputeId, Policy, Refusal, TxnId, decide,
};
use nivaran_postgres::DbTransaction;
use sqlx::PgExecutor;
use sqlx::types::Json;
use tracing::Span;

use crate::locks::WhenHeld;
use crate::write::{self, Writes};
use crate::{now, unattended};

pub struct ChangeRequest {
    pub txn_id: TxnId,
    pub change: Change,
    pub author: Author,
    /// The span whose trace the change's events continue. A batch may hold many traces.
    pub span: Span,
}

/// What a report did to its payment.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ReportEffect {
    Created,
    Updated,
    /// It is kept in the payment's record, where it may matter later, but nothing reads
    /// differently.
    Recorded,
    Unchanged,
}

impl ReportEffect {
    pub fn between(before: Option<&Case>, after: &Case) -> Self {
        let Some(before) = before else {
            return Self::Created;
        };
        if before.transaction == after.transaction {
            Self::Unchanged
        } else if before.transaction.reads_differently(&after.transaction)
            || before.credits != after.credits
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

/// Applies the requests in order, in a few statements however many they are, and answers for each.
/// A refused one writes nothing and does not stop the others.
pub async fn apply(
    transaction: &mut DbTransaction,
    policy: &Policy,
    requests: &[ChangeRequest],
) -> sqlx::Result<Vec<Result<Applied, Refusal>>> {
    let created = create_new_payments(transaction, policy, requests).await?;
    let txn_ids = requests.iter().map(|request| &request.txn_id);
    let existing: Vec<_> = txn_ids
        .filter(|txn_id| !created.contains_key(txn_id))
        .collect();
    let mut locked = Locked::take(transaction, &existing, WhenHeld::Wait).await?;
    for (txn_id, first) in created {
        locked.created_by.insert(txn_id.clone(), first.position);
        locked.stored.insert(txn_id, first.case);
    }
    locked.apply(transaction, policy, requests).await
}

/// Locks those of the payments that exist and that nobody else holds, and reads their cases.
pub async fn lock_free(
    transaction: &mut DbTransaction,
    txn_ids: &[&TxnId],
) -> sqlx::Result<Locked> {
    Locked::take(transaction, txn_ids, WhenHeld::PassOver).await
}

/// The cases of the payments that a transaction has locked.
pub struct Locked {
    stored: BTreeMap<TxnId, Case>,
    /// For each payment that has only just been inserted, the place of the request that reported it.
    created_by: BTreeMap<TxnId, usize>,
    /// True also if that is not known.
    has_subscriptions: bool,
}

impl Locked {
    async fn take(
        transaction: &mut DbTransaction,
        txn_ids: &[&TxnId],
        when_held: WhenHeld,
    ) -> sqlx::Result<Self> {
        let mut locked = Self {
            stored: BTreeMap::new(),
            created_by: BTreeMap::new(),
            has_subscriptions: true,
        };
        if txn_ids.is_empty() {
            return Ok(locked);
        }
        let rows = sqlx::query!(
            r#"SELECT whole AS "case!: Json<Case>", ops.has_subscriptions() AS "has_subscriptions!"
               FROM ops.load_cases(ops.lock_payments($1, $2)) whole"#,
            Vec::from_iter(txn_ids.iter().map(|txn_id| txn_id.as_str())) as _,
            when_held == WhenHeld::PassOver,
        );
        for row in rows.fetch_all(&mut **transaction).await? {
            let Json(case) = row.case;
            locked.stored.insert(case.transaction.txn_id.clone(), case);
            locked.has_subscriptions = row.has_subscriptions;
        }
        Ok(locked)
    }

    pub fn case(&self, txn_id: &TxnId) -> Option<&Case> {
        self.stored.get(txn_id)
    }

    /// As [`apply`], for requests about these cases only.
    pub async fn apply(
        self,
        transaction: &mut DbTransaction,
        policy: &Policy,
        requests: &[ChangeRequest],
    ) -> sqlx::Result<Vec<Result<Applied, Refusal>>> {
        let Self {
            stored,
            created_by,
            has_subscriptions,
        } = self;
        let now = now();
        let mut decided: BTreeMap<&TxnId, Case> = BTreeMap::new();
        let mut writes = Writes::new(has_subscriptions);
        let mut results = Vec::with_capacity(requests.len());
        for (position, request) in requests.iter().enumerate() {
            let ChangeRequest {
                txn_id,
                change,
                author,
                span,
            } = request;
            // A payment does not exist yet for the request that creates it, or for those before that.
            let exists = created_by.get(txn_id).is_none_or(|&first| position > first);
            let before = decided
                .get(txn_id)
                .or(stored.get(txn_id))
                .filter(|_| exists);
            let result =
                decide(txn_id, before, change, author, policy, now).map(|decision| Applied {
                    effect: ReportEffect::between(before, &decision.case),
                    decision,
                    decided_at: now,
                });
            if let Ok(Applied { decision, .. }) = &result {
                writes.add(decision, author, span, now)?;
                decided.insert(txn_id, decision.case.clone());
            }
            results.push(result);
        }
        let mut unattended = unattended::Changes::default();
        for (&txn_id, after) in &decided {
            let before = stored
                .get(txn_id)
                .filter(|_| !created_by.contains_key(txn_id));
            unattended.add(&policy.rules, before, after);
        }
        unattended.save(transaction).await?;
        let before_and_after = decided
            .iter()
            .filter_map(|(&txn_id, after)| Some((stored.get(txn_id)?, after)));
        writes
            .save(transaction, before_and_after.collect(), now)
            .await?;
        Ok(results)
    }
}

/// The first valid report of a payment among some requests.
struct FirstReport {
    /// The request's place among them.
    position: usize,
    case: Case,
}

/// Inserts the payments that the requests report and that are not stored yet, and returns them.
///
/// A row that does not exist cannot be locked, so this comes before anything is read. Of two
/// transactions that race to insert one payment, the second waits here and then finds the first's
/// row.
async fn create_new_payments(
    transaction: &mut DbTransaction,
    policy: &Policy,
    requests: &[ChangeRequest],
) -> sqlx::Result<BTreeMap<TxnId, FirstReport>> {
    let now = now();
    let mut first_reports = BTreeMap::new();
    for (position, request) in requests.iter().enumerate() {
        let ChangeRequest {
            txn_id,
            change,
            author,
            ..
        } = request;
        if let Ok(Decision { case, .. }) = decide(txn_id, None, change, author, policy, now) {
            first_reports
                .entry(txn_id.clone())
                .or_insert(FirstReport { position, case });
        }
    }
    let payments = first_reports
        .values()
        .map(|first| &first.case.transaction)
        .collect();
    let inserted = write::insert_absent(transaction, payments).await?;
    Ok(inserted
        .iter()
        .filter_map(|txn_id| first_reports.remove_entry(txn_id))
        .collect())
}

/// Reads cases by transaction id, each from one snapshot, without locking them.
pub async fn load(
    executor: impl PgExecutor<'_>,
    txn_ids: &[TxnId],
) -> sqlx::Result<BTreeMap<TxnId, Case>> {
    if txn_ids.is_empty() {
        return Ok(BTreeMap::new());
    }
    let txn_ids: Vec<_> = txn_ids.iter().map(TxnId::as_str).collect();
    let cases = sqlx::query_scalar!(
        r#"SELECT whole AS "case!: Json<Case>" FROM ops.load_cases($1) whole"#,
        txn_ids as _,
    );
    let cases = cases.fetch_all(executor).await?.into_iter();
    Ok(cases
        .map(|Json(case)| (case.transaction.txn_id.clone(), case))
        .collect())
}

pub async fn load_one(executor: impl PgExecutor<'_>, txn_id: TxnId) -> sqlx::Result<Option<Case>> {
    Ok(load(executor, &[txn_id]).await?.into_values().next())
}

/// With `customer_id`, it finds only a dispute of that customer.
pub async fn txn_of_dispute(
    executor: impl PgExecutor<'_>,
    dispute_id: &DisputeId,
    customer_id: Option<&str>,
) -> sqlx::Result<Option<TxnId>> {
    sqlx::query!(
        "SELECT txn_id FROM ops.disputes
         WHERE dispute_id = $1 AND coalesce(customer_id = $2, true)",
        dispute_id.as_str(),
        customer_id,
    )
    .map(|row| row.txn_id.into())
    .fetch_optional(executor)
    .await
}

pub async fn txn_of_credit(
    executor: impl PgExecutor<'_>,
    credit_id: &CreditId,
) -> sqlx::Result<Option<TxnId>> {
    sqlx::query!(
        "SELECT txn_id FROM ops.credits WHERE credit_id = $1",
        credit_id.as_str()
    )
    .map(|row| row.txn_id.into())
    .fetch_optional(executor)
    .await
}

pub async fn txn_of_debit(
    executor: impl PgExecutor<'_>,
    debit_id: &DebitId,
) -> sqlx::Result<Option<TxnId>> {
    sqlx::query!(
        "SELECT txn_id FROM ops.debits WHERE debit_id = $1",
        debit_id.as_str()
    )
    .map(|row| row.txn_id.into())
    .fetch_optional(executor)
    .await
}

/// The ids under which a payment's events are written.
pub async fn ids_within(
    executor: impl PgExecutor<'_>,
    txn_id: &TxnId,
) -> sqlx::Result<Vec<String>> {
    sqlx::query_scalar!(
        r#"SELECT dispute_id AS "id!" FROM ops.disputes WHERE txn_id = $1
           UNION ALL SELECT credit_id FROM ops.credits WHERE txn_id = $1
           UNION ALL SELECT debit_id FROM ops.debits WHERE txn_id = $1
           UNION ALL SELECT flag_id FROM ops.flags WHERE txn_id = $1
           UNION ALL SELECT $1"#,
        txn_id.as_str(),
    )
    .fetch_all(executor)
    .await
}
