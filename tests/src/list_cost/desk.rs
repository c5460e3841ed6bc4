use chrono::{TimeDelta, Utc};
use nivaran_domain::review::ReviewStatus;
use nivaran_domain::{Classification, CreditStatus, TransactionStatus};
use nivaran_store::lists::{
    self, CreditFilter, DisputeFilter, ReviewFilter, TimeKey, TransactionFilter,
};
use nivaran_store::stats;

use super::{Meter, ROWS};

fn id(prefix: &str, number: Option<i64>) -> Option<String> {
    number.map(|number| format!("{prefix}{number:08}"))
}

fn time_key(prefix: &str, number: Option<i64>) -> Option<TimeKey> {
    id(prefix, number).map(|id| (Utc::now() - TimeDelta::days(182), id))
}

/// A filter from a query string such as `overdue=true&status=open`.
fn dispute_filter(query: &str) -> DisputeFilter {
    let mut filter = DisputeFilter::default();
    for (name, value) in url::form_urlencoded::parse(query.as_bytes()) {
        match &*name {
            "status" => filter.status = serde_json::from_value(value.into()).unwrap(),
            "txn_id" => filter.txn_id = Some((*value).into()),
            "customer_id" => filter.customer_id = Some((*value).into()),
            "overdue" => filter.overdue = Some(value == "true"),
            "settled" => filter.settled = Some(value == "true"),
            "due_before" => filter.due_before = Some(Utc::now() - TimeDelta::days(100)),
            "sort" => filter.sort_by_due = true,
            other => panic!("{other} is no filter"),
        }
    }
    filter
}

pub(super) async fn disputes(meter: &mut Meter, page: &str, middle: Option<i64>) {
    let pool = &meter.pool.clone();
    let queries = [
        "",
        "status=rejected",
        "status=withdrawn",
        "status=open",
        "status=auto_reversed",
        "txn_id=T00000070",
        "customer_id=rare",
        "overdue=true",
        "overdue=false",
        "overdue=false&status=open",
        "overdue=true&status=auto_reversed",
        "settled=false",
        "settled=true",
        "due_before",
    ];
    for query in queries {
        for query in [query.to_owned(), format!("{query}&sort=due")] {
            let list = lists::disputes(
                dispute_filter(&query),
                time_key("dsp_", middle),
                ROWS,
                Utc::now(),
            );
            meter
                .measure(format!("disputes?{query}, {page}"), list.fetch(pool))
                .await;
        }
    }
}

pub(super) async fn other_lists(meter: &mut Meter, page: &str, middle: Option<i64>) {
    let pool = &meter.pool.clone();
    let one = || Some("T00000070".into());
    for (name, rrn, customer_id, status) in [
        ("", None, None, None),
        ("rrn", Some("rare".into()), None, None),
        ("customer_id", None, Some("rare".into()), None),
        ("status", None, None, Some(TransactionStatus::Pending)),
    ] {
        let filter = TransactionFilter {
            rrn,
            customer_id,
            status,
        };
        let list = lists::transactions(filter, time_key("T", middle), ROWS);
        meter
            .measure(format!("transactions?{name}, {page}"), list.fetch(pool))
            .await;
    }
    for (name, status, txn_id) in [
        ("", None, None),
        ("status=failed", Some(CreditStatus::Failed), None),
        ("status=instructed", Some(CreditStatus::Instructed), None),
        ("txn_id", None, one()),
    ] {
        let list = lists::credits(CreditFilter { status, txn_id }, id("crd_", middle), ROWS);
        meter
            .measure(format!("credits?{name}, {page}"), list.fetch(pool))
            .await;
    }
    for (name, status, txn_id) in [
        ("", None, None),
        ("status", Some(ReviewStatus::Queued), None),
        ("txn_id", None, one()),
    ] {
        let filter = ReviewFilter {
            review_id: None,
            status,
            txn_id,
        };
        let list = lists::reviews(filter, id("rev_", middle), ROWS);
        meter
            .measure(format!("reviews?{name}, {page}"), list.fetch(pool))
            .await;
    }
    let timeline = lists::timeline(&"dsp_00000070".into(), middle, ROWS);
    meter
        .measure(format!("timeline, {page}"), timeline.fetch(pool))
        .await;
    let after = id("doc_", middle);
    let documents =
        nivaran_knowledge::catalogue::list(pool, Classification::Internal, after.as_deref(), ROWS);
    meter.measure(format!("documents, {page}"), documents).await;
}

pub(super) async fn stats(meter: &mut Meter) {
    let pool = &meter.pool.clone();
    meter
        .measure("stats by status", stats::disputes_by_status(pool))
        .await;
    meter
        .measure("stats by age", stats::running_by_age(pool, Utc::now()))
        .await;
    meter
        .measure("events a minute", nivaran_outbox::events_per_minute(pool))
        .await;
}
