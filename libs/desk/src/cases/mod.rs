//! Applies changes to cases: locks the payments, loads them, calls `decide` and writes the result.

#[cfg(feature = "routes")]
pub(crate) mod change;
pub mod customer_cases;
pub mod locks;
#[cfg(feature = "routes")]
pub(crate) mod routes;
pub mod set_aside;
pub mod timeline;
pub mod unattended;
#[cfg(feature = "routes")]
pub(crate) mod version;
mod write;

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use chrono::{DateTime, Utc};
use nivaran_domain::{
    Author, Case, Change, Context, CustomerCases, CustomerId, Decision, DisputeId, Policy, Refusal,
    Scope, TxnId, decide,
};
use nivaran_postgres::DbTransaction;
use sqlx::PgExecutor;
use sqlx::types::Json;
use tracing::Span;

use self::locks::{WhenHeld, lock_customers, lock_sharing_payments};
use self::write::Writes;
use crate::now;
use crate::policy::Policies;

pub struct ChangeRequest {
    pub txn_id: TxnId,
    pub change: Change,
    pub author: Author,
    /// The span whose trace the change's events continue. A batch may hold many traces.
    pub span: Span,
}

impl ChangeRequest {
    /// A request in the current span.
    pub fn new(txn_id: TxnId, change: Change, author: Author) -> Self {
        Self {
            txn_id,
            change,
            author,
            span: Span::current(),
        }
    }
}

/// What a `PaymentUpdate` did to its payment.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum UpdateEffect {
    Created,
    Updated,
    /// It was added to the `feed_record`, where it may matter later, but the API shows no change.
    Recorded,
    Unchanged,
}

impl UpdateEffect {
    pub fn between(before: Option<&Case>, after: &Case) -> Self {
        let Some(before) = before else {
            return Self::Created;
        };
        if before.payment == after.payment {
            Self::Unchanged
        } else if before.payment.reads_differently(&after.payment)
            || before.postings != after.postings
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
    pub effect: UpdateEffect,
}

/// Applies the requests in order, in a few statements however many they are, and answers for each.
/// A refused one writes nothing and does not stop the others.
pub async fn apply(
    transaction: &mut DbTransaction,
    policies: &Policies,
    requests: &[ChangeRequest],
) -> sqlx::Result<Vec<Result<Applied, Refusal>>> {
    let locked = lock(transaction, policies, requests).await?;
    locked.apply(transaction, requests).await
}

/// The first half of [`apply`]: it locks and reads all that the requests need.
pub async fn lock(
    transaction: &mut DbTransaction,
    policies: &Policies,
    requests: &[ChangeRequest],
) -> sqlx::Result<Locked> {
    let mut locked = Locked::new(policies);
    locked.create(transaction, policies, requests).await?;
    let reaching = |least: Scope| -> Vec<&TxnId> {
        let requests = requests.iter().filter(|it| it.change.scope() >= least);
        let txn_ids = requests.map(|request| &request.txn_id);
        txn_ids
            .filter(|it| !locked.created_by.contains_key(it))
            .collect()
    };
    let [all, of_frauds, of_customers] =
        [Scope::Payment, Scope::Fraud, Scope::Customer].map(reaching);
    lock_customers(transaction, &of_customers).await?;
    locked
        .read(transaction, policies, &all, &of_frauds, WhenHeld::Wait)
        .await?;
    locked
        .read_customer_cases(transaction, &of_frauds, &of_customers)
        .await?;
    Ok(locked)
}

/// Locks and reads the payments that exist, skipping those that are already locked. Use it only for
/// changes with `Scope::Payment`.
pub async fn lock_free(
    transaction: &mut DbTransaction,
    policies: &Policies,
    txn_ids: &[&TxnId],
) -> sqlx::Result<Locked> {
    let mut locked = Locked::new(policies);
    locked
        .read(transaction, policies, txn_ids, &[], WhenHeld::PassOver)
        .await?;
    Ok(locked)
}

/// The cases of the payments that a transaction has locked.
pub struct Locked {
    stored: BTreeMap<TxnId, Case>,
    /// For each payment that this batch inserted, the index of the request that created it.
    created_by: BTreeMap<TxnId, usize>,
    /// Only of the customers for whom some request needs them.
    customer_cases: BTreeMap<CustomerId, CustomerCases>,
    policy: Arc<Policy>,
    /// If false, events for subscribers are not written. True until the database has been asked.
    has_subscriptions: bool,
}

impl Locked {
    fn new(policies: &Policies) -> Self {
        Self {
            stored: BTreeMap::new(),
            created_by: BTreeMap::new(),
            customer_cases: BTreeMap::new(),
            policy: policies.last_seen(),
            has_subscriptions: true,
        }
    }

    /// Inserts the payments that the requests report and that are not stored yet.
    ///
    /// A row that does not exist cannot be locked, so this comes before anything is read. Of two
    /// transactions that race to insert one payment, the second waits here and then finds the
    /// first's row.
    async fn create(
        &mut self,
        transaction: &mut DbTransaction,
        policies: &Policies,
        requests: &[ChangeRequest],
    ) -> sqlx::Result<()> {
        let now = now();
        let mut first_reports = BTreeMap::new();
        for (position, request) in requests.iter().enumerate() {
            if let Ok(Decision { case, .. }) = self.decide(request, None, now)? {
                first_reports
                    .entry(&request.txn_id)
                    .or_insert((position, case));
            }
        }
        let payments = first_reports.values().map(|(_, case)| &case.payment);
        let inserted = write::insert_absent(transaction, payments.collect()).await?;
        if let Some(&(_, stored_at)) = inserted.first() {
            self.policy = policies.stored_at(transaction, stored_at).await?;
        }
        for (txn_id, _) in inserted {
            if let Some((position, case)) = first_reports.remove(&txn_id) {
                self.created_by.insert(txn_id.clone(), position);
                self.stored.insert(txn_id, case);
            }
        }
        Ok(())
    }

    /// Locks and loads `txn_ids`, and the payments that share compensation with `of_frauds`.
    async fn read(
        &mut self,
        transaction: &mut DbTransaction,
        policies: &Policies,
        txn_ids: &[&TxnId],
        of_frauds: &[&TxnId],
        when_held: WhenHeld,
    ) -> sqlx::Result<()> {
        if txn_ids.is_empty() {
            return Ok(());
        }
        let rows = sqlx::query!(
            r#"SELECT whole AS "case!: Json<Case>", ops.has_subscriptions() AS "has_subscriptions!",
                      ops.policy_stored_at()
               FROM ops.load_cases(ops.lock_payments(
                   $1 || CASE WHEN cardinality($2::text[]) > 0 THEN ops.sharing_payments($2) END, $3)) whole"#,
            Vec::from_iter(txn_ids.iter().map(|txn_id| txn_id.as_str())) as _,
            Vec::from_iter(of_frauds.iter().map(|txn_id| txn_id.as_str())) as _,
            when_held == WhenHeld::PassOver,
        );
        let rows = rows.fetch_all(&mut **transaction).await?;
        if let Some(last) = rows.last() {
            self.has_subscriptions = last.has_subscriptions;
            self.policy = policies
                .stored_at(transaction, last.policy_stored_at)
                .await?;
        }
        let cases = rows.into_iter().map(|row| row.case.0);
        self.stored
            .extend(cases.map(|case| (case.payment.txn_id.clone(), case)));
        Ok(())
    }

    async fn read_customer_cases(
        &mut self,
        transaction: &mut DbTransaction,
        of_frauds: &[&TxnId],
        of_customers: &[&TxnId],
    ) -> sqlx::Result<()> {
        let sharing = self
            .stored
            .values()
            .filter(|case| case.shares_small_value());
        let sharing = BTreeSet::from_iter(sharing.map(|case| &case.payment.customer_id));
        let mut customers = BTreeMap::new();
        for &txn_id in of_frauds {
            let customer_id = self.case(txn_id).map(|case| &case.payment.customer_id);
            let is_needed =
                |id: &&CustomerId| sharing.contains(id) || of_customers.contains(&txn_id);
            customers.extend(customer_id.filter(is_needed).map(|id| (id.clone(), txn_id)));
        }
        for (customer_id, txn_id) in customers {
            let customer_cases = loop {
                let loaded = customer_cases::load(&mut **transaction, &customer_id).await?;
                let is_unlocked = |case: &Case| {
                    case.shares_small_value() && self.case(&case.payment.txn_id).is_none()
                };
                if !loaded.cases.iter().any(is_unlocked) {
                    break loaded;
                }
                // A payment began to share compensation while this transaction waited for locks.
                let locked = lock_sharing_payments(transaction, txn_id).await?;
                self.stored.extend(load(&mut **transaction, &locked).await?);
            };
            self.customer_cases.insert(customer_id, customer_cases);
        }
        Ok(())
    }

    /// The case as it was before any of the requests.
    pub fn case(&self, txn_id: &TxnId) -> Option<&Case> {
        self.stored.get(txn_id)
    }

    /// Turns a panic in `decide` into an error, so that `set_aside` can isolate the one case.
    fn decide(
        &self,
        request: &ChangeRequest,
        case: Option<&Case>,
        now: DateTime<Utc>,
    ) -> sqlx::Result<Result<Decision, Refusal>> {
        let txn_id = &request.txn_id;
        let context = Context {
            author: &request.author,
            policy: &self.policy,
            now,
            customer_cases: case.and_then(|it| self.customer_cases.get(&it.payment.customer_id)),
        };
        catch_unwind(AssertUnwindSafe(|| {
            decide(txn_id, case, &request.change, context)
        }))
        .map_err(|_| sqlx::Error::Encode(format!("deciding on {txn_id} panicked").into()))
    }

    /// The second half of [`apply`], for requests about these cases only.
    pub async fn apply(
        mut self,
        transaction: &mut DbTransaction,
        requests: &[ChangeRequest],
    ) -> sqlx::Result<Vec<Result<Applied, Refusal>>> {
        let now = now();
        let mut decided: BTreeMap<TxnId, Case> = BTreeMap::new();
        let mut writes = Writes::new(self.has_subscriptions);
        let mut results = Vec::with_capacity(requests.len());
        for (position, request) in requests.iter().enumerate() {
            let txn_id = &request.txn_id;
            // A payment does not exist yet for the request that creates it, or for earlier ones.
            let exists = self
                .created_by
                .get(txn_id)
                .is_none_or(|&first| position > first);
            let before = decided.get(txn_id).or(self.case(txn_id)).filter(|_| exists);
            let result = self.decide(request, before, now)?.map(|decision| Applied {
                effect: UpdateEffect::between(before, &decision.case),
                decision,
                decided_at: now,
            });
            if let Ok(Applied { decision, .. }) = &result {
                for decision in [decision].into_iter().chain(&decision.knock_on) {
                    writes.add(decision, &request.author, &request.span, now)?;
                    self.update_customer_cases(&decision.case);
                    decided.insert(decision.case.payment.txn_id.clone(), decision.case.clone());
                }
            }
            results.push(result);
        }
        let mut unattended = unattended::Changes::default();
        for (txn_id, after) in &decided {
            let before = self
                .case(txn_id)
                .filter(|_| !self.created_by.contains_key(txn_id));
            unattended.add(self.policy.rules(), before, after);
        }
        unattended.save(transaction).await?;
        let before_and_after = decided
            .iter()
            .filter_map(|(txn_id, after)| Some((self.case(txn_id)?, after)));
        writes.save(transaction, before_and_after.collect()).await?;
        Ok(results)
    }

    /// So that the next request about the same customer sees this change.
    fn update_customer_cases(&mut self, changed: &Case) {
        let payment = &changed.payment;
        if let Some(CustomerCases { cases, .. }) = self.customer_cases.get_mut(&payment.customer_id)
        {
            cases.retain(|case| case.payment.txn_id != payment.txn_id);
            cases.push(changed.clone());
        }
    }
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
        .map(|Json(case)| (case.payment.txn_id.clone(), case))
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

/// The aggregate ids of a payment's events: its own, and its disputes', postings' and flags'.
pub async fn ids_within(
    executor: impl PgExecutor<'_>,
    txn_id: &TxnId,
) -> sqlx::Result<Vec<String>> {
    sqlx::query_scalar!(
        r#"SELECT dispute_id AS "id!" FROM ops.disputes WHERE txn_id = $1
           UNION ALL SELECT posting_id FROM ops.postings WHERE txn_id = $1
           UNION ALL SELECT flag_id FROM ops.flags WHERE txn_id = $1
           UNION ALL SELECT $1"#,
        txn_id.as_str(),
    )
    .fetch_all(executor)
    .await
}
