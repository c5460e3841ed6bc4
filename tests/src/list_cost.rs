//! What a list page costs, in the buffers that PostgreSQL touches for the very query that core-api
//! sends.

use chrono::{TimeDelta, Utc};
use nivaran_domain::review::ReviewStatus;
use nivaran_domain::{CreditStatus, CustomerId, DisputeStatus, TransactionStatus, TxnId};
use nivaran_store::lists::{self, CreditFilter, DisputeFilter, ReviewFilter, TransactionFilter};
use serde_json::Value;

use crate::database::{Database, service_pool};

/// A year of disputes, each with a transaction, a credit and, for one in ten, a review. Whatever
/// their number, 60 have each rare value, spread evenly; the newest 2% are open, and not yet due;
/// and the newest third of the credits are still to be paid.
pub async fn fill(db: &Database, disputes: i64) {
    let step = disputes / 60;
    db.run(&format!(
        "SET session_replication_role = replica;
         CREATE TEMPORARY TABLE n AS
         SELECT lpad(i::text, 8, '0') AS id, i, i % {step} AS kind, i > {disputes} * 0.98 AS recent,
                now() - interval '365 days' * (1 - i::float / {disputes}) AS at
                FROM generate_series(1, {disputes}) i;
         INSERT INTO ops.transactions
         SELECT 'T' || id, CASE kind WHEN 1 THEN 'rare' ELSE 'c' || i / 3 END, 'upi_p2p', 1000, at,
                CASE kind WHEN 2 THEN 'pending' ELSE 'failed_debited' END, at, CASE kind
                  WHEN 3 THEN 'rare' ELSE id END FROM n;
         INSERT INTO ops.disputes
         SELECT 'dsp_' || id, 'T' || id, CASE kind WHEN 1 THEN 'rare'
           ELSE 'c' || i / 3 END, 'failed_but_debited', 1000, NULL,
                CASE WHEN kind = 4 THEN 'rejected' WHEN kind = 5 THEN 'investigating'
                  WHEN recent THEN 'open' ELSE 'auto_reversed' END,
                at + interval '10 days', 'failed-t1', 10000, at, 'fill', at, NULL,
                CASE WHEN kind = 4 OR NOT (kind IN (5, 6) OR recent) THEN at END FROM n;
         INSERT INTO ops.credits (credit_id, txn_id, dispute_id, kind, amount_paise, status,
             created_at, failures, contested)
         SELECT 'crd_' || id, 'T' || id, 'dsp_' || id, 'principal', 1000,
                CASE WHEN kind = 6 THEN 'failed' WHEN i > {disputes} / 1.5 THEN 'instructed'
                  ELSE 'confirmed' END, at, 0, false FROM n;
         INSERT INTO ops.reviews
         SELECT 'rev_' || id, 'T' || id, 'flag', CASE kind WHEN 7 THEN 'queued'
           ELSE 'cleared' END, NULL, NULL, at FROM n WHERE i % 10 = 0 OR kind = 7;
         RESET session_replication_role; ANALYZE"
    ))
    .await;
}

fn buffers(plan: sqlx::Result<Value>) -> i64 {
    let plan = &plan.unwrap()[0]["Plan"];
    plan["Shared Hit Blocks"].as_i64().unwrap() + plan["Shared Read Blocks"].as_i64().unwrap()
}

/// Each list with its buffers for the first page, and for a page from the middle.
pub async fn measure(db: &Database, disputes: i64) -> Vec<(String, [i64; 2])> {
    let pool = &service_pool(&db.url, 1).await;
    let now = Utc::now();
    let middle = format!("{:08}", disputes / 2);
    let half_a_year_ago = now - TimeDelta::days(182);
    let one = || Some(TxnId::from("T00000070"));
    let rare = || Some(CustomerId::from("rare"));
    let mut costs = Vec::new();
    macro_rules! cost {
        ($name:expr, $cursor:expr, |$after:ident| $list:expr) => {{
            let mut pages = [0; 2];
            for (page, $after) in pages.iter_mut().zip([None, Some($cursor)]) {
                *page = buffers($list.explain(pool).await);
            }
            costs.push(($name.to_string(), pages));
        }};
    }

    let any = DisputeFilter::default;
    let filters = [
        ("", any()),
        (
            "status=rejected",
            DisputeFilter {
                status: Some(DisputeStatus::Rejected),
                ..any()
            },
        ),
        (
            "status=withdrawn",
            DisputeFilter {
                status: Some(DisputeStatus::Withdrawn),
                ..any()
            },
        ),
        (
            "status=open",
            DisputeFilter {
                status: Some(DisputeStatus::Open),
                ..any()
            },
        ),
        (
            "status=auto_reversed",
            DisputeFilter {
                status: Some(DisputeStatus::AutoReversed),
                ..any()
            },
        ),
        (
            "txn_id",
            DisputeFilter {
                txn_id: one(),
                ..any()
            },
        ),
        (
            "customer_id",
            DisputeFilter {
                customer_id: rare(),
                ..any()
            },
        ),
        (
            "overdue=true",
            DisputeFilter {
                overdue: Some(true),
                ..any()
            },
        ),
        (
            "overdue=false",
            DisputeFilter {
                overdue: Some(false),
                ..any()
            },
        ),
        (
            "overdue=true&status=auto_reversed",
            DisputeFilter {
                overdue: Some(true),
                status: Some(DisputeStatus::AutoReversed),
                ..any()
            },
        ),
        (
            "settled=false",
            DisputeFilter {
                settled: Some(false),
                ..any()
            },
        ),
        (
            "settled=true",
            DisputeFilter {
                settled: Some(true),
                ..any()
            },
        ),
        (
            "due_before",
            DisputeFilter {
                due_before: Some(now - TimeDelta::days(100)),
                ..any()
            },
        ),
    ];
    for (name, filter) in filters {
        for (sort, sort_by_due) in [("", false), ("&sort=due", true)] {
            let filter = DisputeFilter {
                sort_by_due,
                ..filter.clone()
            };
            cost!(
                format!("disputes?{name}{sort}"),
                (half_a_year_ago, format!("dsp_{middle}")),
                |after| { lists::disputes(filter.clone(), after, 51, now) }
            );
        }
    }
    for (name, rrn, customer_id, status) in [
        ("", None, None, None),
        ("rrn", Some("rare".to_owned()), None, None),
        ("customer_id", None, rare(), None),
        ("status", None, None, Some(TransactionStatus::Pending)),
    ] {
        let filter = || TransactionFilter {
            rrn: rrn.clone(),
            customer_id: customer_id.clone(),
            status,
        };
        cost!(
            format!("transactions?{name}"),
            (half_a_year_ago, format!("T{middle}")),
            |after| { lists::transactions(filter(), after, 51) }
        );
    }
    for (name, rare_status, txn_id) in [
        ("", false, None),
        ("status", true, None),
        ("txn_id", false, one()),
    ] {
        let filter = || CreditFilter {
            status: rare_status.then_some(CreditStatus::Failed),
            txn_id: txn_id.clone(),
        };
        cost!(
            format!("credits?{name}"),
            format!("crd_{middle}"),
            |after| lists::credits(filter(), after, 51)
        );
        let filter = || ReviewFilter {
            review_id: None,
            status: rare_status.then_some(ReviewStatus::Queued),
            txn_id: txn_id.clone(),
        };
        cost!(
            format!("reviews?{name}"),
            format!("rev_{middle}"),
            |after| lists::reviews(filter(), after, 51)
        );
    }
    let unpaid = || CreditFilter {
        status: Some(CreditStatus::Instructed),
        txn_id: None,
    };
    cost!(
        "credits?status=instructed",
        format!("crd_{middle}"),
        |after| lists::credits(unpaid(), after, 51)
    );
    costs
}

/// The lists whose page costs clearly more in the larger database. The slack allows for a deeper
/// index, and for rare rows that no longer share a block.
pub fn outliers(small: &[(String, [i64; 2])], large: &[(String, [i64; 2])]) -> Vec<String> {
    let grows = |small: &[i64; 2], large: &[i64; 2]| {
        small
            .iter()
            .zip(large)
            .any(|(small, large)| *large > small * 3 / 2 + 60)
    };
    small
        .iter()
        .zip(large)
        .filter(|((_, small), (_, large))| grows(small, large))
        .map(|((name, small), (_, large))| format!("{name}: {small:?} to {large:?}"))
        .collect()
}
