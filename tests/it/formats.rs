//! The dumps in `tests/formats`: each opens whole, finishes its work once, and pays nothing because
//! of the migration.

use std::collections::BTreeSet;

use nivaran_desk::cases;
use nivaran_domain::{Author, Change, Context, Policy, TxnId, decide};
use nivaran_tests::casework::{act, approve};
use nivaran_tests::desk::Desk;
use nivaran_tests::http::{Http, column, send, text};
use nivaran_tests::{aws, formats};
use serde_json::{Value, json};

/// These change with the time at which they are read.
const DEPEND_ON_TIME: [&str; 5] = [
    "overdue",
    "payment_due",
    "provisional_overdue",
    "oldest_pending_age_seconds",
    "age_seconds",
];
/// The lists that are kept as they were, besides each record by its id.
const LISTS: [&str; 8] = [
    "transactions",
    "disputes",
    "debits",
    "complaints",
    "reviews",
    "documents",
    "keys",
    "people",
];

async fn upgraded(format: u8) -> (Desk, Value) {
    let (db, record) = formats::restore(format).await;
    // The dump is as old as its release, and would be tidied up at once.
    db.run("UPDATE ops.idempotency_keys SET created_at = now()")
        .await;
    nivaran::migrate(&db.pool).await.unwrap();
    let mut desk = Desk::on(db, aws::new_queue(30, 5).await);
    desk.api = desk.start_api(&[]).await;
    (desk, record)
}

/// Adds the place of each value in `old` that `new` lacks or has otherwise.
fn differences(place: &str, old: &Value, new: &Value, found: &mut BTreeSet<String>) {
    match (old, new) {
        (Value::Object(members), Value::Object(_)) => {
            let is_running = members.get("settled_at").is_some_and(Value::is_null);
            let txn_id = old["txn_id"]
                .as_str()
                .or(old["transaction"]["txn_id"].as_str());
            let of = txn_id.unwrap_or(place);
            for (name, value) in members {
                // A case's version is a digest, and compensation grows while a clock runs.
                let may_differ = DEPEND_ON_TIME.contains(&name.as_str())
                    || (name == "version" && members.contains_key("transaction"))
                    || (name == "compensation_owed_paise" && is_running);
                if !may_differ {
                    differences(&format!("{of} {name}"), value, &new[name], found);
                }
            }
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            for (old, new) in old.iter().zip(new) {
                differences(place, old, new, found);
            }
        }
        _ if old == new => {}
        _ => drop(found.insert(place.to_owned())),
    }
}

async fn what_reads_differently(api: &Http, record: &Value) -> Vec<String> {
    let mut found = BTreeSet::new();
    let mut compared = 0;
    for (path, old) in record["answers"].as_object().unwrap() {
        let route = path
            .trim_start_matches("/v1/")
            .trim_end_matches("?limit=200");
        let is_one_record = route
            .split_once('/')
            .is_some_and(|(list, _)| list != "reports" && list != "subscriptions");
        if is_one_record || LISTS.contains(&route) {
            let new = api.get(path).await.expect(200);
            match path
                .strip_suffix("/timeline")
                .filter(|_| route.starts_with("disputes"))
            {
                Some(dispute) => {
                    let place = format!("{} timeline", text(&record["answers"][dispute], "txn_id"));
                    differences(&place, &old["items"], &new["items"], &mut found);
                }
                None => differences(path, old, &new, &mut found),
            }
            compared += 1;
        }
    }
    assert!(compared > 100, "{compared}");
    found.into_iter().collect()
}

#[tokio::test]
async fn format_1_opens_whole() {
    let (desk, record) = upgraded(1).await;
    assert_eq!(what_reads_differently(&desk.api, &record).await, [""; 0]);
    let mut found = BTreeSet::new();
    let path = "/v1/credits?limit=200";
    differences(
        path,
        &record["answers"][path],
        &desk.api.get(path).await.expect(200),
        &mut found,
    );
    assert_eq!(found, BTreeSet::new());
}

#[tokio::test]
async fn format_2_opens_whole() {
    let (desk, record) = upgraded(2).await;
    let corrected = [
        // Its assignee can no longer sign in, so it is handed back.
        "assigned-to-revoked assignee",
        "assigned-to-revoked timeline",
        // Here and below, what is held and not owed can be claimed, and is then set off.
        "blocked-upheld-for-less remaining_paise",
        // The feed had named its cancelled credit as paid.
        "cancelled-then-named credited_at",
        "cancelled-then-named paid_paise",
        "cancelled-then-named status",
        "card-2027-unassessed provisional_due_at",
        "contested remaining_paise",
        "debit-failed remaining_paise",
        "debit-instructed remaining_paise",
        "debit-waits remaining_paise",
        "part-refunded-upheld-unclaimed remaining_paise",
        // These proposals had been paid.
        "provisional-approved-once pending_approval",
        "provisional-approved-thrice pending_approval",
    ];
    desk.db
        .await_count("ops.timeline WHERE actor = 'core-api'", 1)
        .await;
    assert_eq!(what_reads_differently(&desk.api, &record).await, corrected);
}

#[tokio::test]
async fn the_stored_keys_open_the_desk_and_the_saved_answers_are_replayed() {
    for format in [1, 2] {
        let (desk, record) = upgraded(format).await;
        let holder = |name: &str| desk.api.with_key(text(&record["keys"], name));
        holder("leaver")
            .get("/v1/health")
            .await
            .refused(401, "unauthenticated");
        for saved in record["saved_answers"].as_array().unwrap() {
            let who = holder(text(saved, "key_name"));
            let reply = send(who.keyed(
                text(saved, "path"),
                text(saved, "idempotency_key"),
                &saved["body"],
            ))
            .await;
            assert!(reply.replayed(), "{saved}");
            assert_eq!(
                (reply.status.into(), reply.text.as_str()),
                (saved["status"].clone(), text(saved, "text"))
            );
        }
    }
}

/// Any change works a payment's position out afresh. A note is the least of them.
#[tokio::test]
async fn touching_a_stored_case_instructs_nothing_and_changes_no_settled_one() {
    for format in [1, 2] {
        let (desk, _) = upgraded(format).await;
        let txn_ids = desk
            .db
            .texts("SELECT DISTINCT txn_id FROM ops.disputes")
            .await;
        let txn_ids = Vec::from_iter(txn_ids.into_iter().map(TxnId::from));
        let context = Context {
            author: &Author {
                roles: vec![nivaran_domain::Role::Agent],
                ..Author::default()
            },
            policy: &Policy::default(),
            now: nivaran_desk::now(),
            customer_cases: None,
        };
        let mut cancelled = Vec::new();
        for (txn_id, before) in cases::load(&desk.db.pool, &txn_ids).await.unwrap() {
            let note = Change::Note {
                dispute_id: before.disputes[0].dispute_id.clone(),
                note: "Read.".into(),
            };
            let after = decide(&txn_id, Some(&before), &note, context).unwrap().case;
            assert_eq!(after.postings.len(), before.postings.len(), "{txn_id}");
            if before
                .disputes
                .iter()
                .all(|dispute| dispute.settled_at.is_some())
            {
                assert_eq!(after, before);
            } else if after.postings != before.postings {
                cancelled.push(txn_id.to_string());
            }
        }
        // The merchant had refunded that claim, and its credit was not yet claimed.
        let no_longer_owed = (format == 2).then_some("part-refunded-upheld-unclaimed");
        assert_eq!(cancelled, Vec::from_iter(no_longer_owed));
    }
}

#[tokio::test]
async fn the_stored_payments_that_are_listed_as_unattended_are_those_that_todays_rules_give() {
    for format in [1, 2] {
        let (db, _) = formats::restore(format).await;
        db.run(
            "INSERT INTO ops.transactions (txn_id, customer_id, channel, amount_paise, initiated_at, status, status_at)
             SELECT 'only-reversed-' || channel, 'cust_1', channel, 50000000, '2026-10-01T10:00Z', 'reversed', '2026-10-09T10:00Z'
             FROM unnest('{imps,atm,rtgs,pos}'::text[]) channel",
        )
        .await;
        nivaran::migrate(&db.pool).await.unwrap();
        let txn_ids = db.texts("SELECT txn_id FROM ops.transactions").await;
        let cases = cases::load(
            &db.pool,
            &Vec::from_iter(txn_ids.into_iter().map(TxnId::from)),
        )
        .await
        .unwrap();
        let policy = Policy::default();
        let owed = cases.iter().filter_map(|(txn_id, case)| {
            let owed = case.unattended(policy.rules())?.owed();
            owed.is_positive().then(|| format!("{txn_id} {}", owed.0))
        });
        let listed = db
            .texts("SELECT txn_id || ' ' || paise FROM ops.unattended ORDER BY txn_id")
            .await;
        assert_eq!(listed, Vec::from_iter(owed), "format {format}");
    }
}

#[tokio::test]
async fn the_work_in_flight_is_finished_once_and_nothing_else_is_paid() {
    for (format, suffix) in [(1, ""), (2, "-2")] {
        let (desk, _) = upgraded(format).await;
        let last = desk.db.count("ops.postings").await;
        let flags = ["--events-queue", "postgres"];
        desk.start_relay(&flags).await;
        let worker = desk.start_worker(&flags).await;
        worker.post("/v1/dlq/redrive", &json!({})).await.expect(200);
        let unprocessed = "ops.event_states JOIN ops.outbox USING (event_id) WHERE state <> 'processed' AND NOT outbox.subscriptions_only";
        desk.db.await_count(unprocessed, 0).await;
        desk.db
            .await_count(
                "ops.disputes WHERE judge_at <= now() AND settled_at IS NULL",
                0,
            )
            .await;

        let new = format!(
            "SELECT concat_ws(' ', txn_id, direction, kind, amount_paise) FROM ops.postings WHERE number > {last} ORDER BY 1"
        );
        assert_eq!(
            desk.db.texts(&new).await,
            ["dead-letter", "in-outbox", "queued"]
                .map(|name| format!("{name}{suffix} credit principal 250000"))
        );
        let clocks = "(SELECT FROM ops.disputes d LEFT JOIN ops.timeline e ON e.dispute_id = d.dispute_id AND kind = 'tat_started'
                       GROUP BY d.dispute_id HAVING count(kind) <> 1) wrong";
        assert_eq!(desk.db.count(clocks).await, 0);
    }
}

#[tokio::test]
async fn what_format_2_left_waiting_goes_on_to_its_end() {
    let (desk, record) = upgraded(2).await;
    let holder = |name: &str| desk.api.with_key(text(&record["keys"], name));
    let recoveries = desk.api.items("/v1/recoveries").await;
    let overpaid = recoveries
        .iter()
        .map(|it| format!("{} {}", text(it, "txn_id"), it["amount_paise"]));
    assert_eq!(
        Vec::from_iter(overpaid),
        [
            "contested 250000",
            "not-debited 250000",
            "recovery-compensation-open 20000",
            "recovery-principal-open 1000000",
            "recovery-provisional-open 4000000"
        ]
    );
    for txn_id in column(&recoveries, "txn_id") {
        let path = format!("/v1/recoveries/{txn_id}/debit");
        let left = holder("supervisor-2")
            .post(&path, &json!({ "note": "Not owed." }))
            .await
            .expect(200);
        assert_eq!(left["amount_paise"], 0);
    }

    let mut outcomes = Vec::new();
    for dispute in desk.api.items("/v1/disputes?pending_approval=true").await {
        let approver = match text(&dispute["pending_approval"], "awaits") {
            "supervisor" => holder("supervisor-2"),
            _ => holder("ombudsman-1"),
        };
        let after = approve(&approver, text(&dispute, "dispute_id"))
            .await
            .expect(200);
        outcomes.push(format!(
            "{} {} {}",
            text(&after, "txn_id"),
            text(&after, "status"),
            after["granted_paise"]
        ));
    }
    assert_eq!(
        outcomes,
        [
            "saved-2-proposal upheld 6000000",
            "provisional-awaits-supervisor open 0",
            "rejection-awaits-ombudsman rejected 0",
            "partial-awaits-ombudsman upheld 3000000",
            // It goes on to the ombudsman.
            "partial-awaits-supervisor open 0",
            "uphold-awaits-supervisor upheld 6000000",
        ]
    );

    // Whatever is on offer can be posted, under the database's own guards.
    loop {
        let offered = desk.claim_postings().await;
        let posted = |it: &Value| json!({ "posting_id": it["posting_id"], "outcome": "posted", "reference": "R" });
        let items = Vec::from_iter(offered.iter().map(posted));
        if items.is_empty() {
            break;
        }
        for recorded in desk.send_results(json!(items)).await {
            assert_eq!(recorded["status"], 200, "{recorded}");
        }
    }
    assert_eq!(desk.db.count("ops.set_aside").await, 0);
    assert_eq!(
        desk.db
            .count("ops.postings WHERE status IN ('instructed', 'failed') AND offer_at IS NOT NULL")
            .await,
        0
    );
    for dispute in desk.api.items("/v1/disputes?limit=200").await {
        act(
            &desk.api,
            text(&dispute, "dispute_id"),
            "notes",
            json!({ "note": "Read." }),
        )
        .await
        .expect(201);
    }
}

#[tokio::test]
async fn every_waiting_and_failed_delivery_of_format_2_keeps_its_state() {
    let (db, _) = formats::restore(2).await;
    db.run(
        "INSERT INTO ops.outbox (event_id, event_type, event_version, aggregate_type, aggregate_id,
                                 payload, next_attempt_at, parked_at, failed_sends, last_error, not_before)
         SELECT id, 'Toy', 1, 'toy', 'toy', '{}', due, parked, failures, cause, delay FROM (VALUES
             ('new', now(), NULL, 0, NULL, NULL),
             ('retrying', now(), NULL, 3, 'no answer', NULL),
             ('parked', NULL, now(), 1, 'too large', NULL),
             ('delayed', now(), NULL, 0, NULL, now() + interval '1 day')
         ) AS toys (id, due, parked, failures, cause, delay)",
    )
    .await;
    let deliveries = "SELECT concat_ws(' ', position, subscription_id, state, due_at, attempts)
                      FROM ops.deliveries ORDER BY 1";
    let before = db.texts(deliveries).await;
    assert!(before.iter().any(|row| row.contains(" failed ")));
    nivaran::migrate(&db.pool).await.unwrap();
    assert_eq!(db.texts(deliveries).await, before);

    let mut desk = Desk::on(db, aws::new_queue(30, 5).await);
    desk.api = desk.start_relay(&["--mode", "trigger"]).await;
    desk.api.trigger().await;
    for (id, expected) in [
        ("new", json!(["published", 0, null])),
        ("retrying", json!(["published", 3, "no answer"])),
        ("parked", json!(["parked", 1, "too large"])),
        ("delayed", json!(["pending", 0, null])),
    ] {
        let event = desk.api.get(&format!("/v1/events/{id}")).await.expect(200);
        let fields = ["state", "failed_sends", "last_send_error"];
        assert_eq!(json!(fields.map(|field| &event[field])), expected, "{id}");
    }
}

#[tokio::test]
async fn a_service_of_an_older_release_cannot_write() {
    let (desk, _) = upgraded(2).await;
    for older in [
        "SET LOCAL nivaran.release = 2",
        "SET LOCAL nivaran.release = ''; SET LOCAL application_name = 'core-api'",
    ] {
        for write in [
            "SELECT ops.lock_payments('{contested}', false)",
            "UPDATE ops.disputes SET assignee = NULL",
        ] {
            let sql = sqlx::AssertSqlSafe(format!("{older}; {write}"));
            let error = sqlx::raw_sql(sql).execute(&desk.db.pool).await.unwrap_err();
            assert_eq!(
                nivaran_postgres::ErrorClass::of(&error),
                nivaran_postgres::ErrorClass::Outage,
                "{error}"
            );
        }
    }
}
