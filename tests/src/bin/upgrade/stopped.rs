//! The documented upgrade: release 1 stops, the database is migrated, and this build starts.

use nivaran_tests::desk::{dated, describe_credit, merged};
use nivaran_tests::http::{column, send, text};
use serde_json::json;

use crate::fill::{Case, FILE, Kept, fill};
use crate::installation::{Installation, Release, Running};
use crate::records::Records;

pub async fn check(installation: &Installation, old: &Release, new: &Release) {
    let desk = installation.start(old).await;
    let kept = fill(&desk, old).await;
    let before = Records::read(&desk).await;
    let credits_before = all_credits(&desk).await;
    desk.stop().await;

    let desk = installation.start(new).await;
    // What accrues on a running dispute is worked out when it is read. Release 1 wrongly let it
    // accrue after a success.
    let (corrected, changed): (Vec<_>, Vec<_>) = before
        .differences(&Records::read(&desk).await)
        .into_iter()
        .partition(|difference| difference.contains("(contested) compensation_owed"));
    assert_eq!(changed, [""; 0]);
    assert!(
        !corrected.is_empty(),
        "compensation still accrues on a payment that succeeded"
    );
    println!(
        "  {} answers read as they did, but for one running dispute's wrong accrual.",
        before.len()
    );

    unattended_payments_are_found(&desk).await;
    keys_and_saved_answers_work(&desk, &kept).await;
    println!("  Keys and saved idempotent answers work.");

    desk.worker
        .post("/v1/dlq/redrive", &json!({}))
        .await
        .expect(200);
    desk.work_off().await;
    repeat_everything(&desk).await;
    let mut new_credits = all_credits(&desk).await;
    assert_eq!(
        new_credits
            .drain(..credits_before.len())
            .collect::<Vec<_>>(),
        credits_before
    );
    new_credits.sort();
    assert_eq!(
        new_credits,
        ["dead-letter", "in-outbox", "queued"]
            .map(|id| format!("{id}: principal 250000 instructed"))
    );
    let starts = "ops.timeline WHERE kind = 'tat_started'";
    assert_eq!(
        desk.db.count(starts).await,
        desk.db.count("ops.disputes").await
    );
    println!(
        "  The events in the outbox, the queue and the dead-letter queue took effect once, and \
         nothing else was paid."
    );

    unfinished_work_goes_on(&desk).await;
    settled_figures_change_only_with_news(&desk).await;
    println!("  Release 1's cases carry on under today's rules.");
    desk.stop().await;
}

async fn all_credits(desk: &Running) -> Vec<String> {
    let credits = desk.api.items("/v1/credits?limit=200").await;
    credits
        .iter()
        .map(|credit| format!("{}: {}", text(credit, "txn_id"), describe_credit(credit)))
        .collect()
}

impl Case<'_> {
    async fn has_credits(&self, expected: &[&str]) {
        assert_eq!(
            self.credits()
                .await
                .iter()
                .map(describe_credit)
                .collect::<Vec<_>>(),
            expected,
            "{}",
            self.txn_id
        );
    }
}

/// The migration works them out in SQL, and must agree with `decide`'s own rule.
async fn unattended_payments_are_found(desk: &Running) {
    let all = desk.api.items("/v1/transactions?limit=200").await;
    let txn_ids: Vec<_> = column(&all, "txn_id").into_iter().map(Into::into).collect();
    let cases = nivaran_store::cases::load(&desk.db.pool, &txn_ids)
        .await
        .unwrap();
    let rules = nivaran_domain::Rules::default();
    let owed = |case: &nivaran_domain::Case| {
        let unattended = case.unattended(&rules)?;
        Some(format!(
            "{} {}",
            case.transaction.txn_id,
            unattended.owed().0
        ))
    };
    let expected: Vec<_> = cases.values().filter_map(owed).collect();
    let stored = "SELECT txn_id || ' ' || paise FROM ops.unattended ORDER BY txn_id";
    assert_eq!(desk.db.texts(stored).await, expected);
    assert!(!expected.is_empty(), "release 1 left nothing unattended");
    println!("  {} unattended payments are found.", expected.len());
}

async fn keys_and_saved_answers_work(desk: &Running, kept: &Kept) {
    let integrator = desk.api.with_key(&kept.live_key);
    assert_eq!(
        integrator.get("/v1/identity").await.expect(200)["name"],
        "integrator"
    );
    integrator
        .get("/v1/reviews")
        .await
        .refused(403, "forbidden");
    desk.api
        .with_key(&kept.revoked_key)
        .get("/v1/identity")
        .await
        .refused(401, "unauthenticated");

    for (path, body, first) in &kept.saved_answers {
        let again = send(integrator.keyed(path, "saved", body)).await;
        assert!(again.replayed(), "{path}: {}", again.text);
        assert_eq!(
            (again.status, &again.text, again.header("location")),
            (first.status, &first.text, first.header("location"))
        );
    }
    let saved_dispute = kept.saved_answers[0].2.json.clone();
    serde_json::from_value::<nivaran_api::Dispute>(saved_dispute)
        .expect("today's client reads release 1's answer");
}

/// Touches every case without telling it anything new.
async fn repeat_everything(desk: &Running) {
    let reviews = desk.api.items("/v1/reviews").await;
    assert_eq!(desk.import(FILE).await["unchanged"], 2);
    for mut payment in desk.api.items("/v1/transactions?limit=200").await {
        let txn_id = payment.as_object_mut().unwrap().remove("txn_id").unwrap();
        desk.api
            .put(
                &format!("/v1/transactions/{}", txn_id.as_str().unwrap()),
                &payment,
            )
            .await
            .expect(200);
    }
    for dispute_id in column(
        &desk.api.items("/v1/disputes?limit=200").await,
        "dispute_id",
    ) {
        desk.api
            .post(
                &format!("/v1/disputes/{dispute_id}/notes"),
                &json!({ "note": "Seen." }),
            )
            .await
            .expect(201);
    }
    for event_id in column(&desk.api.items("/v1/events?limit=200").await, "event_id") {
        desk.api
            .post(&format!("/v1/events/{event_id}/replay"), &json!({}))
            .await
            .expect(200);
    }
    desk.work_off().await;
    assert_eq!(
        desk.api.items("/v1/reviews").await,
        reviews,
        "a repeat opened or joined a review"
    );
}

async fn unfinished_work_goes_on(desk: &Running) {
    let paid_late = [
        "principal 250000 confirmed",
        "compensation 70000 instructed",
    ];
    desk.case("claimed")
        .confirm("11-20")
        .await
        .has_credits(&paid_late)
        .await;
    for txn_id in [
        "instructed",
        "failed",
        "auto-reversed",
        "upheld-over-success",
    ] {
        desk.case(txn_id)
            .pay("11-20")
            .await
            .has_credits(&paid_late)
            .await;
    }
    let case = desk.case("open-mismatch");
    case.decide(json!({ "status": "upheld" }))
        .await
        .pay("11-20")
        .await
        .has_credits(&paid_late)
        .await;
    desk.case("contested")
        .fail()
        .await
        .has_credits(&["principal 250000 cancelled"])
        .await;

    let to_do = async || {
        desk.api
            .items("/v1/disputes?settled=false&txn_id=compensation-failed")
            .await
            .len()
    };
    assert_eq!(to_do().await, 1);
    desk.case("compensation-failed").pay("11-21").await;
    assert_eq!(to_do().await, 0);

    let case = desk.case("paid");
    case.report(json!({ "account_ref": "acct_B" })).await;
    assert_eq!(
        column(&case.credits().await, "account_ref"),
        ["acct_A", "acct_A"]
    );
}

async fn settled_figures_change_only_with_news(desk: &Running) {
    // Today's rules would not instruct these, and the database still lets them be paid.
    desk.case("never-failed")
        .pay("12-21")
        .await
        .has_credits(&["compensation 370000 confirmed"])
        .await;
    let case = desk.case("not-debited");
    case.pay("11-21")
        .await
        .has_credits(&["principal 250000 confirmed", "compensation 70000 confirmed"])
        .await;

    let case = desk.case("not-topped-up");
    let named = json!({ "credit_id": case.newest_credit().await });
    case.report(merged(dated("reversed", "12-12"), named)).await;
    assert_eq!(
        describe_credit(case.credits().await.last().unwrap()),
        "compensation 280000 instructed"
    );

    // Release 1 cannot show whether the rest came back too, so its reversal stands against the
    // reports sent again.
    let case = desk.case("part-named");
    case.report(json!({ "status": "succeeded" })).await;
    assert_eq!(
        desk.api.get("/v1/transactions/part-named").await.json["status"],
        "reversed"
    );
    case.has_credits(&["principal 100000 confirmed", "principal 150000 cancelled"])
        .await;

    // An earlier reversal is news, but nothing says that this payment ever failed.
    desk.case("merchant-reversed")
        .report(dated("reversed", "12-19"))
        .await
        .has_credits(&[])
        .await;

    // The same day's reversal is no news, and an earlier day's is.
    let case = desk.case("reversed");
    case.report(json!({ "status": "reversed", "status_at": "2026-11-15T06:29:00Z" }))
        .await;
    case.has_credits(&["compensation 20000 instructed"]).await;
    case.report(dated("reversed", "11-14")).await;
    case.has_credits(&[
        "compensation 20000 cancelled",
        "compensation 10000 instructed",
    ])
    .await;
}
