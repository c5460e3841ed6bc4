//! The typed client, against the real services.

mod casework;
mod identity;
mod later_release;
mod money;

use nivaran_api::endpoints::*;
use nivaran_api::*;
use nivaran_domain::review::ReviewStatus;
use nivaran_domain::{CreditStatus, DisputeStatus, EntryKind, Paise, Role, TxnId};
use nivaran_tests::desk::{ADMIN_KEY, Desk, complaint, payment};
use nivaran_tests::http::Http;
use nivaran_tests::identity_provider::IdentityProvider;
use nivaran_tests::until;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

const POLICY: &str = "---\ndoc_code: POL/1\ntitle: Refunds\nversion: 1\n---\nNever in cash.\n";

/// The typed client, for calls that must succeed.
struct Api(Client);

impl Api {
    fn at(url: &str) -> Self {
        Self(Client::new(url.parse().unwrap(), ADMIN_KEY).unwrap())
    }

    fn acting_as(&self, secret: &str) -> Self {
        Self(self.0.acting_as(secret, Default::default()))
    }

    async fn call<A: DeserializeOwned>(&self, endpoint: Endpoint<(), impl Complete, A>) -> A {
        let name = endpoint.declaration.name;
        self.0.call(endpoint).await.expect(name)
    }

    async fn all<I, T: DeserializeOwned>(&self, list: Endpoint<(), I, Page<T>>) -> Vec<T> {
        let name = list.declaration.name;
        self.0.all(list).await.expect(name)
    }

    /// The file, as text.
    async fn download(&self, file: Endpoint<(), (), Download>) -> String {
        let name = file.declaration.name;
        let response = self.0.download(file).await.expect(name);
        response.text().await.expect(name)
    }
}

fn typed<T: DeserializeOwned>(body: Value) -> T {
    serde_json::from_value(body).unwrap()
}

/// The routes in the spec that the service, by its own metrics, has never answered with a success.
async fn routes_not_called(service: &Http, spec: Value) -> Vec<String> {
    let metrics = service.metrics().await;
    let mut missed = Vec::new();
    for (path, operations) in spec["paths"].as_object().unwrap() {
        for method in operations.as_object().unwrap().keys() {
            let method = method.to_uppercase();
            if !metrics.contains(&format!("method=\"{method}\",route=\"{path}\",status=\"2")) {
                missed.push(format!("{method} {path}"));
            }
        }
    }
    missed
}

/// Has each route of core-api, the relay and events-worker answer with a success. `address_of` says
/// where to call a service, given its spec.
pub async fn call_every_route(
    desk: &mut Desk,
    mut address_of: impl AsyncFnMut(&Http, Value) -> String,
) {
    let provider = IdentityProvider::start().await;
    desk.api = desk
        .start_api(&[&provider.flags()[..], &["--ombudsman-review"]].concat())
        .await;
    let inbox = tempfile::tempdir().unwrap();
    std::fs::write(inbox.path().join("policy.md"), POLICY).unwrap();
    let inbox_path = inbox.path().to_str().unwrap();
    desk.start_ingest(&["--ingest-queue", "postgres", "--inbox", inbox_path])
        .await;
    let relay = desk.start_relay(&["--mode", "trigger"]).await;
    let worker = desk.start_worker(&["--mode", "trigger"]).await;
    let api = Api::at(&address_of(&desk.api, core_api::openapi()).await);
    let relay_client = Api::at(&address_of(&relay, outbox_relay::openapi()).await);
    let worker_client = Api::at(&address_of(&worker, events_worker::openapi()).await);

    feed_and_dispute(&api).await;
    operate(&api, &relay_client, &worker_client).await;
    pay_and_review(&api).await;
    read_documents(&api).await;
    read_for_the_console(&api, &worker_client).await;
    identity::sign_in_every_way(&api, &provider).await;
    let ombudsman = desk.caller(Role::Ombudsman).await.key;
    casework::work_a_case(&api, &api.acting_as(&ombudsman)).await;
    money::pay_and_recover(&api).await;

    for (service, spec) in [
        (&desk.api, core_api::openapi()),
        (&relay, outbox_relay::openapi()),
        (&worker, events_worker::openapi()),
    ] {
        assert_eq!(routes_not_called(service, spec).await, [""; 0]);
    }
}

async fn feed_and_dispute(api: &Api) {
    let txn_id = TxnId::from("T1");
    let report = typed(payment(json!({})));
    api.call(PUT_TRANSACTION.at(&txn_id).with(&report)).await;
    let stored = api.call(GET_TRANSACTION.at(&txn_id)).await;
    assert_eq!(stored.amount_paise, Paise(250_000));

    let csv = "UTR,customer_id,channel,amount,initiated_at,status\nT2,c,imps,1,12-Nov-2026,S\n";
    let query = ImportQuery {
        map: vec!["UTR=txn_id".into(), "S=succeeded".into()],
        ..ImportQuery::default()
    };
    let import = api.0.upload(IMPORT_TRANSACTIONS.with(&query), csv, None);
    assert_eq!(import.await.unwrap().created, 1);
    let query = PaymentQuery {
        customer_id: Some("c".into()),
        ..PaymentQuery::default()
    };
    let found = api.call(LIST_TRANSACTIONS.with(&query)).await;
    assert_eq!(found.items[0].txn_id.as_str(), "T2");

    let complaint = typed(complaint("T1"));
    let key = IdempotencyKey::generate();
    let raise = || api.call(RAISE_DISPUTE.with(&complaint).keyed(&key));
    let id = raise().await.dispute_id;
    assert_eq!(raise().await.dispute_id, id);
    let second = api.0.call(RAISE_DISPUTE.with(&complaint)).await;
    assert_eq!(second.unwrap_err().code(), Some("dispute_already_open"));

    let note = typed(json!({ "note": "Called." }));
    let entry = api.call(ADD_NOTE.at(&id).with(&note)).await;
    assert_eq!(entry.kind, EntryKind::Note);
    let transition = typed(json!({ "status": "investigating" }));
    api.call(TRANSITION_DISPUTE.at(&id).with(&transition)).await;
    let dispute = api.call(GET_DISPUTE.at(&id)).await;
    assert_eq!(dispute.status, DisputeStatus::Investigating);
    assert_eq!(api.all(GET_TIMELINE.at(&id)).await.len(), 3);
    let query = DisputeQuery {
        sort: Some(DisputeOrder::Due),
        due_before: Some(chrono::Utc::now()),
        ..DisputeQuery::default()
    };
    let due = api.call(LIST_DISPUTES.with(&query)).await;
    assert_eq!(due.items[0].dispute_id, id);

    let flag = typed(json!({ "txn_id": txn_id, "reason": "Odd." }));
    api.call(FLAG_TRANSACTION.with(&flag)).await;
    let stats = api.call(GET_STATS).await;
    assert_eq!(stats.disputes_by_status["investigating"], 1);
    let report = REPORT_DISPUTES.with(&ReportQuery::default());
    assert!(api.download(report).await.contains(id.as_str()));
}

async fn operate(api: &Api, relay: &Api, worker: &Api) {
    assert!(api.call(GET_IDENTITY).await.has(Role::Operator));
    assert!(api.call(GET_HEALTH).await.outbox.pending >= 2);
    for service in [api, relay] {
        operate_events(service).await;
        operate_a_subscription(service).await;
    }

    assert!(relay.call(TRIGGER_RELAY).await.published >= 2);
    assert!(worker.call(TRIGGER_WORKER).await.processed >= 2);
    assert_eq!(worker.call(LIST_DEAD_LETTERS).await.depth, Some(0));
    let redrive = REDRIVE_DEAD_LETTERS.with(&RedriveRequest::default());
    assert_eq!(worker.call(redrive).await.moved, 0);
    let discard = DISCARD_DEAD_LETTERS.with(&typed(json!({ "ids": ["evt_1"] })));
    assert_eq!(worker.call(discard).await.not_found, ["evt_1"]);
}

async fn operate_events(api: &Api) {
    let query = EventQuery {
        state: Some(EventState::Pending),
        ..EventQuery::default()
    };
    let mut pending = api.call(LIST_EVENTS.with(&query)).await;
    let event_id = pending.items.remove(0).event_id;
    let reason = OperatorReason::default();
    api.call(DISCARD_EVENT.at(&event_id).with(&reason)).await;
    let event = api.call(GET_EVENT.at(&event_id)).await;
    assert_eq!(event.state, EventState::Discarded);
    api.call(REPLAY_EVENT.at(&event_id).with(&reason)).await;
    assert_eq!(api.all(LIST_AUDIT_LOG).await[0].action, "event.replay");
}

async fn operate_a_subscription(api: &Api) {
    assert!(api.call(PUT_EVENT_TYPE.at("Toy")).await.custom);
    assert!(
        api.all(LIST_EVENT_TYPES)
            .await
            .iter()
            .any(|known| known.name == "Toy")
    );
    let request =
        typed(json!({ "kind": "webhook", "url": "http://127.0.0.1:9/", "types": ["Toy"] }));
    let reason = OperatorReason::default();
    let key = IdempotencyKey::generate();
    let put = || api.call(PUT_SUBSCRIPTION.at("crm").with(&request).keyed(&key));
    let secret = put().await.secret;
    assert_eq!(put().await.secret, secret);
    let rotate = ROTATE_SUBSCRIPTION_SECRET.at("crm").with(&reason);
    assert_ne!(Some(api.call(rotate).await.secret.unwrap()), secret);
    api.call(PAUSE_SUBSCRIPTION.at("crm").with(&reason)).await;
    let paused = api.call(GET_SUBSCRIPTION.at("crm")).await;
    assert_eq!(paused.state, SubscriptionState::Paused);
    api.call(RESUME_SUBSCRIPTION.at("crm").with(&reason)).await;
    let listed = api.all(LIST_SUBSCRIPTIONS).await;
    assert_eq!(listed[0].state, SubscriptionState::Active);

    let test = api.call(TEST_SUBSCRIPTION.at("crm").with(&reason)).await;
    let selection = typed(json!({ "event_ids": [test.event_id] }));
    for change in [DISCARD_DELIVERIES, RETRY_DELIVERIES] {
        assert_eq!(api.call(change.at("crm").with(&selection)).await.changed, 1);
    }
    let deliveries = api.all(LIST_DELIVERIES.at("crm")).await;
    assert_eq!(deliveries[0].state, DeliveryState::Pending);
    api.call(DELETE_SUBSCRIPTION.at("crm")).await;
}

async fn pay_and_review(api: &Api) {
    let id = api.all(LIST_CREDITS).await.remove(0).credit_id;
    api.call(CLAIM_CREDIT.at(&id)).await;
    let failure = typed(json!({ "reason": "Frozen." }));
    let failed = api.call(FAIL_CREDIT.at(&id).with(&failure)).await;
    assert_eq!(failed.failures, 1);
    api.call(CLAIM_CREDIT.at(&id)).await;
    let confirmation = typed(json!({ "reference": "CBS-1" }));
    let credit = api.call(CONFIRM_CREDIT.at(&id).with(&confirmation)).await;
    assert_eq!(credit.status, CreditStatus::Confirmed);
    assert_eq!(api.call(GET_CREDIT.at(&id)).await.status, credit.status);

    let review = api.all(LIST_REVIEWS).await.remove(0);
    let id = review.summary.review_id;
    let transition = typed(json!({ "status": "cleared", "expected_status": "queued" }));
    api.call(TRANSITION_REVIEW.at(&id).with(&transition)).await;
    let review = api.call(GET_REVIEW.at(&id)).await;
    assert_eq!(review.history[1].status, ReviewStatus::Cleared);
    let note = typed(json!({ "note": "Called." }));
    api.call(ADD_REVIEW_NOTE.at(&id).with(&note)).await;
}

async fn read_for_the_console(api: &Api, worker: &Api) {
    let txn_id = TxnId::from("T1");
    assert_eq!(api.call(GET_CASE.at(&txn_id)).await.disputes.len(), 1);
    let raise = json!({ "raise": { "txn_id": "T2", "reason_code": "duplicate" } });
    let preview = api.call(PREVIEW_CHANGE.with(&typed(raise))).await;
    assert_eq!(preview.dispute.amount_paise, Paise(100));
    let events = api.all(LIST_PAYMENT_EVENTS.at(&txn_id)).await;
    assert!(events.iter().any(|it| it.event_type == "DisputeRaised"));
    let own = LIST_OWN_FLAGS.with(&typed(json!({ "txn_id": txn_id })));
    assert_eq!(api.call(own).await.items.len(), 1);
    assert_eq!(api.call(COUNT_REVIEWS).await.queued, 0);
    assert!(worker.all(LIST_FAILED_MESSAGES).await.is_empty());
}

async fn read_documents(api: &Api) {
    until("the document was ingested", async || {
        !api.all(LIST_DOCUMENTS).await.is_empty()
    })
    .await;
    let document = api.call(GET_DOCUMENT.at("POL/1")).await;
    assert_eq!(document.text.unwrap(), "Never in cash.");
    let search = SEARCH_DOCUMENTS.with(&typed(json!({ "q": "cash?" })));
    assert_eq!(api.call(search).await.items[0].doc_code, "POL/1");
    api.call(WITHDRAW_DOCUMENT.at("POL/1")).await;
}
