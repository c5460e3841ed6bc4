//! Cases for the failed payments that nobody has complained of, and a forecast of their cost.

use std::time::{Duration, Instant};

use chrono::NaiveDate;
use nivaran_desk::cases::{self, ChangeRequest, set_aside, unattended};
use nivaran_desk::now;
use nivaran_desk::policy::Policies;
use nivaran_domain::time::ist_midnight;
use nivaran_domain::{Change, Context, Paise, Policy, TxnId, Unasked};
use nivaran_http::telemetry;
use serde::Serialize;
use sqlx::PgPool;

use crate::handlers::author;

const BATCH_SIZE: usize = 100;
const FORECAST_PAGE_SIZE: i64 = 1000;

/// Opens the automatic cases that are due. Each is decided under its payment's lock, so neither
/// another worker nor a complaint can make a second one.
pub(crate) async fn open_cases(
    pool: &PgPool,
    policies: &Policies,
    time_limit: Duration,
) -> sqlx::Result<()> {
    let policy = policies.newest(pool).await?;
    // A case keeps the terms it was opened under, so wait for core-api to store the bank's rules.
    if policy.worker.unasked_from.is_none() || !policies.has_seen_the_rules() {
        return Ok(());
    }
    let started = Instant::now();
    while open_batch(pool, policies).await? == BATCH_SIZE && started.elapsed() < time_limit {}
    Ok(())
}

/// Returns how many payments it looked at.
async fn open_batch(pool: &PgPool, policies: &Policies) -> sqlx::Result<usize> {
    let mut transaction = pool.begin().await?;
    let due = policies.last_seen().due_unasked(now());
    let txn_ids = unattended::lock_due(&mut transaction, &due, BATCH_SIZE as i64).await?;
    let requests: Vec<_> = txn_ids.into_iter().map(request).collect();
    let open = async {
        let results = set_aside::apply(&mut transaction, policies, &requests).await?;
        // A payment gets no case if it was listed under older rules, or has been dealt with since.
        // Refresh its entry, so that it is not picked again.
        let decisions = results
            .iter()
            .flatten()
            .flatten()
            .map(|applied| &applied.decision);
        let passed_over = decisions.filter(|decision| decision.raised().is_none());
        let cases: Vec<_> = passed_over.map(|decision| &decision.case).collect();
        unattended::refresh(&mut transaction, policies.last_seen().rules(), &cases).await?;
        transaction.commit().await
    };
    open.await.inspect_err(|error| {
        for request in &requests {
            telemetry::SpanError::of_database(error).mark(&request.span);
        }
    })?;
    Ok(requests.len())
}

/// Each case begins a trace of its own, as a complaint does.
fn request(txn_id: TxnId) -> ChangeRequest {
    let span = tracing::info_span!(target: "nivaran_desk", parent: None, "open automatic case");
    ChangeRequest {
        txn_id,
        change: Change::OpenUnasked,
        author: author(span.in_scope(telemetry::trace_id).as_ref()),
        span,
    }
}

/// What it would cost to open automatic cases now for all failed payments that need one.
#[derive(Debug, Default, Serialize)]
pub struct Forecast {
    pub count: u64,
    /// The principal and the compensation together.
    pub paise: Paise,
    pub reversed_automatically: Share,
    pub for_a_supervisor: Share,
    /// Payments whose money came back late, so that only compensation is owed.
    pub returned_late: Share,
}

#[derive(Debug, Default, Serialize)]
pub struct Share {
    pub count: u64,
    pub principal_paise: Paise,
    /// The compensation that is owed if the principal is paid today.
    pub compensation_paise: Paise,
}

/// Forecasts the cases for payments begun on `from` or later. It writes and locks nothing.
pub async fn forecast(pool: &PgPool, policy: &Policy, from: NaiveDate) -> sqlx::Result<Forecast> {
    let mut forecast = Forecast::default();
    let context = Context {
        author: &author(None),
        policy,
        now: now(),
        customer_cases: None,
    };
    let mut after = (ist_midnight(from), TxnId::from(""));
    loop {
        let page = unattended::page_to_open(pool, &after, FORECAST_PAGE_SIZE).await?;
        let Some(last) = page.last() else {
            return Ok(forecast);
        };
        after = last.clone();
        let txn_ids: Vec<_> = page.into_iter().map(|(_, txn_id)| txn_id).collect();
        for case in cases::load(pool, &txn_ids).await?.values() {
            if let Some(unasked) = case.try_unasked(context) {
                forecast.add(unasked);
            }
        }
    }
}

impl Forecast {
    fn add(&mut self, unasked: Unasked) {
        self.count += 1;
        self.paise += unasked.principal + unasked.compensation;
        let share = if !unasked.principal.is_positive() {
            &mut self.returned_late
        } else if unasked.is_reversed {
            &mut self.reversed_automatically
        } else {
            &mut self.for_a_supervisor
        };
        share.count += 1;
        share.principal_paise += unasked.principal;
        share.compensation_paise += unasked.compensation;
    }
}
