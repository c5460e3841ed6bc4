use nivaran_domain::Role;
use nivaran_tests::casework::{
    path_of, person, read_again, register, reopen, states, uphold, withdraw,
};
use nivaran_tests::desk::{Desk, on};
use nivaran_tests::http::{column, send, text};
use serde_json::json;

use crate::desk::imports::import;

#[tokio::test]
async fn one_reference_covers_payments_that_are_raised_refused_and_waiting() {
    let desk = Desk::api_only().await;
    let agent = person(&desk, "agent-1", Role::Agent).await;
    desk.feed("BY-ID", json!({})).await;
    desk.feed("BY-RRN", json!({ "rrn": "001234" })).await;
    let earlier = desk.dispute_payment("DISPUTED", json!({})).await;
    desk.feed("UNDEBITED", json!({ "status": "failed_not_debited" }))
        .await;
    desk.feed("THEIRS", json!({ "customer_id": "cust_2", "rrn": "999" }))
        .await;

    let payments = json!([
        { "txn_id": "BY-ID" }, { "rrn": " 001234 " }, { "txn_id": "DISPUTED" },
        { "txn_id": "UNDEBITED" }, { "txn_id": "THEIRS" }, { "rrn": "999" }, { "txn_id": "UNFED" },
    ]);
    let reply = register(&agent, payments, json!({ "description": "Seven." })).await;
    let location = reply.header("location").unwrap().to_owned();
    let complaint = reply.expect(201);
    assert!(location.starts_with("/v1/complaints/cmp_"));
    assert_eq!(agent.get(&location).await.expect(200), complaint);
    let payments = complaint["payments"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(payments.iter().map(|it| json!([it["state"], it["code"]]))),
        [
            json!(["raised", null]),
            json!(["raised", null]),
            json!(["refused", "dispute_already_open"]),
            json!(["refused", "nothing_debited"]),
            json!(["refused", "customer_mismatch"]),
            json!(["waiting", null]),
            json!(["waiting", null]),
        ]
    );
    assert_eq!(payments[2]["dispute_id"], earlier);

    let dispute = desk.dispute(text(&payments[1], "dispute_id")).await;
    for field in ["complaint_id", "description", "complained_at", "created_by"] {
        assert_eq!(dispute[field], complaint[field], "{field}");
    }
    assert_eq!(dispute["txn_id"], "BY-RRN");
}

#[tokio::test]
async fn a_waiting_payment_is_raised_as_of_the_complaint_when_a_put_or_a_file_brings_it() {
    let desk = Desk::running().await;
    let payments = json!([{ "txn_id": "PUT" }, { "rrn": "777" }]);
    let complaint = register(&desk.api, payments, json!({ "complained_at": on("11-13") }))
        .await
        .expect(201);
    let waiting = async || desk.api.items("/v1/complaints?waiting=true").await;
    assert_eq!(waiting().await.len(), 1);

    desk.feed("PUT", json!({})).await;
    assert_eq!(
        states(&read_again(&desk, &complaint).await),
        ["raised", "waiting"]
    );
    let file = "txn_id,customer_id,channel,amount,initiated_at,status,rrn\n\
        THEIRS,cust_2,upi_p2p,10,2026-11-12,failed_debited,777\n\
        FILED,cust_1,upi_p2p,20,2026-11-12,failed_debited,777\n";
    import(&desk, "dry_run=true", file).await.expect(200);
    assert_eq!(desk.db.count("ops.disputes").await, 1);
    import(&desk, "", file).await.expect(200);

    let complaint = read_again(&desk, &complaint).await;
    assert_eq!(states(&complaint), ["raised", "raised"]);
    let dispute = desk
        .dispute(text(&complaint["payments"][1], "dispute_id"))
        .await;
    assert_eq!(
        json!([dispute["txn_id"], dispute["complained_at"]]),
        json!(["FILED", on("11-13")])
    );
    desk.wait_until_idle().await;
    assert_eq!(desk.credits("FILED").await, ["principal 2000 instructed"]);
    assert!(waiting().await.is_empty());
    for query in ["waiting=false", "customer_id=cust_1"] {
        let listed = desk.api.items(&format!("/v1/complaints?{query}")).await;
        assert_eq!(listed, std::slice::from_ref(&complaint));
    }
}

#[tokio::test]
async fn a_payment_of_another_customer_or_of_a_later_time_is_not_the_one_that_was_meant() {
    let desk = Desk::api_only().await;
    let payments = json!([{ "txn_id": "THEIRS" }, { "rrn": "777" }, { "rrn": "888" }]);
    let complained = json!({ "complained_at": "2026-11-12T09:10:00Z" });
    let complaint = register(&desk.api, payments, complained).await.expect(201);

    desk.feed("THEIRS", json!({ "customer_id": "cust_2" }))
        .await;
    let report = json!({ "rrn": "777", "initiated_at": on("11-20") });
    desk.feed("LATER", report).await;
    // The switch's clock is four minutes ahead of the desk's.
    desk.feed("AHEAD", json!({ "rrn": "888" })).await;
    assert_eq!(
        states(&read_again(&desk, &complaint).await),
        ["waiting", "waiting", "raised"]
    );
}

#[tokio::test]
async fn an_rrn_that_fits_two_payments_waits_for_a_person_who_then_counts_as_having_raised_it() {
    let desk = Desk::api_only().await;
    let registrar = person(&desk, "lead-1", Role::Supervisor).await;
    let matcher = person(&desk, "lead-2", Role::Supervisor).await;
    let other = person(&desk, "lead-3", Role::Supervisor).await;
    for txn_id in ["T1", "T2"] {
        desk.feed(txn_id, json!({ "rrn": "777" })).await;
    }
    desk.feed("THEIRS", json!({ "customer_id": "cust_2" }))
        .await;
    let complaint = register(&registrar, json!([{ "rrn": "777" }]), json!({}))
        .await
        .expect(201);
    assert_eq!(states(&complaint), ["waiting"]);
    assert_eq!(complaint["payments"][0]["candidates"], json!(["T1", "T2"]));

    let path = format!("{}/match", path_of(&complaint));
    let name = async |txn_id| matcher.post(&path, &json!({ "txn_id": txn_id })).await;
    name("THEIRS").await.refused(422, "customer_mismatch");
    desk.feed("UNDEBITED", json!({ "status": "failed_not_debited" }))
        .await;
    name("UNDEBITED").await.refused(409, "nothing_debited");
    name("UNFED").await.refused(422, "transaction_unknown");
    let matched = name("T2").await.expect(200);
    assert_eq!(matched["payments"][0]["txn_id"], "T2");
    name("T1").await.refused(409, "nothing_waiting");

    let dispute_id = text(&matched["payments"][0], "dispute_id");
    for own in [&registrar, &matcher] {
        uphold(own, dispute_id, None)
            .await
            .refused(403, "own_dispute");
    }
    withdraw(&other, dispute_id).await.expect(200);
    reopen(&matcher, dispute_id)
        .await
        .refused(403, "own_dispute");
}

#[tokio::test]
async fn a_match_says_which_waiting_payment_it_means_where_that_is_not_plain() {
    let desk = Desk::api_only().await;
    desk.feed("T1", json!({ "rrn": "777" })).await;
    let payments = json!([{ "rrn": "77" }, { "rrn": "7" }]);
    let complaint = register(&desk.api, payments, json!({})).await.expect(201);
    let path = format!("{}/match", path_of(&complaint));
    let name = async |position| {
        let body = json!({ "txn_id": "T1", "position": position });
        desk.api.post(&path, &body).await
    };
    name(None).await.invalid("position");
    name(Some(2)).await.invalid("position");
    assert_eq!(
        states(&name(Some(1)).await.expect(200)),
        ["waiting", "raised"]
    );
}

#[tokio::test]
async fn a_closed_payment_is_not_raised_when_it_arrives_and_the_disputes_go_on() {
    let desk = Desk::api_only().await;
    desk.feed("T1", json!({})).await;
    let payments = json!([{ "txn_id": "T1" }, { "txn_id": "T2" }, { "txn_id": "T3" }]);
    let complaint = register(&desk.api, payments, json!({})).await.expect(201);
    let path = format!("{}/close", path_of(&complaint));
    let close = async |body| desk.api.post(&path, &body).await;

    close(json!({ "note": " " })).await.invalid("note");
    let one = close(json!({ "note": "Another bank's.", "position": 2 })).await;
    assert_eq!(states(&one.expect(200)), ["raised", "waiting", "refused"]);
    let closed = close(json!({ "note": "Never made." })).await.expect(200);
    assert_eq!(closed["payments"][1]["code"], "complaint_closed");
    close(json!({ "note": "Again." }))
        .await
        .refused(409, "nothing_waiting");

    desk.feed("T2", json!({})).await;
    assert_eq!(read_again(&desk, &complaint).await, closed);
    assert_eq!(
        column(&desk.api.items("/v1/disputes").await, "status"),
        ["open"]
    );
}

#[tokio::test]
async fn a_complaint_that_cannot_be_understood_is_refused_whole() {
    let desk = Desk::api_only().await;
    let many = Vec::from_iter((0..51).map(|number| json!({ "rrn": number.to_string() })));
    for payments in [
        json!([]),
        json!(many),
        json!([{}]),
        json!([{ "txn_id": "T1", "rrn": "1" }]),
        json!([{ "rrn": " " }]),
        json!([{ "txn_id": "a b" }]),
        json!([{ "rrn": "1" }, { "rrn": "1 " }]),
    ] {
        register(&desk.api, payments, json!({}))
            .await
            .invalid("payments");
    }
    for (field, value) in [
        ("customer_id", String::new()),
        ("complained_at", "2999-01-01T00:00:00Z".into()),
        ("description", "x".repeat(2001)),
    ] {
        register(&desk.api, json!([{ "rrn": "1" }]), json!({ field: value }))
            .await
            .invalid(field);
    }
    assert_eq!(desk.db.count("ops.complaints").await, 0);
    register(&desk.api, json!(many[..50]), json!({}))
        .await
        .expect(201);
}

#[tokio::test]
async fn a_complaint_that_is_sent_twice_is_registered_and_announced_once() {
    let desk = Desk::api_only().await;
    let subscription = json!({ "kind": "postgres", "types": ["ComplaintReceived"] });
    desk.api
        .put("/v1/subscriptions/sms", &subscription)
        .await
        .expect(201);
    let body = json!({
        "customer_id": "cust_1", "reason_code": "duplicate", "description": "Private.",
        "payments": [{ "rrn": "1" }],
    });
    let first = send(desk.api.keyed("/v1/complaints", "k", &body)).await;
    let second = send(desk.api.keyed("/v1/complaints", "k", &body)).await;
    assert!(second.replayed() && first.text == second.text);

    let events = desk.api.items("/v1/events").await;
    assert_eq!(column(&events, "event_type"), ["ComplaintReceived"]);
    assert_eq!(
        events[0]["payload"],
        json!({ "complaint_id": first.json["complaint_id"], "customer_id": "cust_1" })
    );
    let deliveries = desk.api.items("/v1/subscriptions/sms/deliveries").await;
    assert_eq!(deliveries.len(), 1);
}
