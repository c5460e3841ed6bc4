//! The key under which webhooks are stored.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use nivaran_tests::database::Database;
use nivaran_tests::desk::{Desk, SECRETS_KEY};
use nivaran_tests::http::{Http, send, text};
use nivaran_tests::process::{Process, binary, command, finish};
use nivaran_tests::subscriber::Subscriber;
use nivaran_tests::{aws, eventually, formats};
use reqwest::Method;
use serde_json::{Value, json};

use super::insert;

const OTHER_KEY: &str = "another-secrets-key-0123456789abcdefghij";
const TOKEN: &str = "token-in-the-url";

/// The tables from which a dump would give away the secret or the URL's token.
async fn leaks(db: &Database, secret: &str) -> Vec<String> {
    let encoded = secret.strip_prefix("whsec_").unwrap();
    let forms = [
        encoded.replace('+', "."),
        hex::encode(encoded),
        hex::encode(STANDARD.decode(encoded).unwrap()),
        TOKEN.into(),
        hex::encode(TOKEN),
    ];
    db.tables_matching(&forms.join("|")).await
}

async fn start(desk: &Desk, service: &str, key: &str, old_key: &str) -> Process {
    let settings = [
        ("NIVARAN_WEBHOOK_ALLOW", "127.0.0.1"),
        ("NIVARAN_SECRETS_KEY", key),
        ("NIVARAN_OLD_SECRETS_KEY", old_key),
    ];
    desk.spawn(service, &settings).await
}

fn raised(id: &str) -> String {
    insert(&[id]).replace("'Toy'", "'DisputeRaised'")
}

fn definition(subscriber: &Subscriber) -> Value {
    json!({ "kind": "webhook", "types": ["DisputeRaised"], "url": format!("{}?{TOKEN}", subscriber.url) })
}

/// Returns the secret.
async fn subscribe(api: &Http, subscriber: &Subscriber) -> String {
    let saved = api
        .put("/v1/subscriptions/crm", &definition(subscriber))
        .await;
    text(&saved.expect(201), "secret").into()
}

#[tokio::test]
async fn a_dump_has_no_secret_and_a_replayed_answer_has() {
    let desk = Desk::api_only().await;
    let definition = definition(&Subscriber::start().await);
    let put = || {
        let request = desk.api.request(Method::PUT, "/v1/subscriptions/crm");
        send(request.header("idempotency-key", "put").json(&definition))
    };
    let rotate =
        || send((desk.api).keyed("/v1/subscriptions/crm/rotate-secret", "turn", &json!({})));
    let (created, rotated) = (put().await.expect(201), rotate().await.expect(200));
    assert_eq!(put().await.expect(201), created);
    assert_eq!(rotate().await.expect(200), rotated);
    assert_eq!(desk.db.count("ops.idempotency_keys").await, 2);
    for answer in [created, rotated] {
        assert_eq!(leaks(&desk.db, text(&answer, "secret")).await, [""; 0]);
    }
}

#[tokio::test]
async fn an_upgrade_encrypts_a_secret_and_its_saved_answer_and_the_secret_still_signs() {
    let (db, _) = formats::restore(2).await;
    let subscriber = Subscriber::start().await;
    let stored = "SELECT 'whsec_' || encode(secret, 'base64') FROM ops.subscription_secrets";
    let secret = db.texts(stored).await.remove(0);
    let url = format!("{}?{TOKEN}", subscriber.url);
    let answer = json!({ "name": "crm", "kind": "webhook", "url": url, "secret": secret });
    db.run(&format!(
        "UPDATE ops.subscriptions SET url = '{url}', types = types || '{{Toy}}' WHERE name = 'crm';
         UPDATE ops.idempotency_keys SET path = '/v1/subscriptions/crm', body = '{answer}'
         WHERE ctid = (SELECT min(ctid) FROM ops.idempotency_keys)"
    ))
    .await;
    let before = ["idempotency_keys", "subscription_secrets", "subscriptions"];
    assert_eq!(leaks(&db, &secret).await, before);

    let mut migrate = command(binary("nivaran"));
    migrate.arg("migrate").env("DATABASE_URL", &db.url);
    finish(migrate.env("NIVARAN_SECRETS_KEY", SECRETS_KEY))
        .await
        .ok();
    assert_eq!(leaks(&db, &secret).await, [""; 0]);

    let desk = Desk::on(db, aws::new_queue(30, 5).await);
    desk.start_relay(&[]).await;
    desk.db.run(&raised("a1")).await;
    assert!(subscriber.await_calls(1).await[0].is_signed_by(&secret));
}

#[tokio::test]
async fn with_a_missing_or_wrong_key_deliveries_wait_and_the_cause_is_named() {
    let desk = Desk::api_only().await;
    let subscriber = Subscriber::start().await;
    let secret = subscribe(&desk.api, &subscriber).await;
    for (id, key, cause) in [
        ("a1", "", "NIVARAN_SECRETS_KEY is not set"),
        ("b1", OTHER_KEY, "NIVARAN_SECRETS_KEY is not the key"),
    ] {
        let mut relay = start(&desk, "outbox-relay", key, "").await;
        relay.await_log(cause).await;
        desk.db.run(&raised(id)).await;
        let pending = format!("ops.outbox WHERE event_id = '{id}' AND published_at IS NULL");
        desk.db.await_count(&pending, 0).await;
        for path in ["/v1/health", "/v1/subscriptions/crm"] {
            let names_it = async || {
                desk.api
                    .get(path)
                    .await
                    .expect(200)
                    .to_string()
                    .contains(cause)
            };
            eventually(path, async || names_it().await.then_some(())).await;
        }
        let second = (relay.http)
            .put("/v1/subscriptions/sms", &definition(&subscriber))
            .await;
        let problem = second.refused(409, "secrets_key_unusable");
        assert!(text(&problem, "detail").contains(cause), "{problem}");
    }
    assert_eq!(subscriber.calls().len(), 0);
    assert_eq!(
        desk.db.count("ops.deliveries WHERE attempts <> '[]'").await,
        0
    );

    desk.start_relay(&[]).await;
    let calls = subscriber.await_calls(2).await;
    assert!(calls.iter().all(|call| call.is_signed_by(&secret)));
    assert_eq!(super::sorted(subscriber.ids()), ["a1", "b1"]);
}

#[tokio::test]
async fn the_key_can_be_changed_and_the_old_one_dropped() {
    let desk = Desk::api_only().await;
    let subscriber = Subscriber::start().await;
    let secret = subscribe(&desk.api, &subscriber).await;
    drop(start(&desk, "core-api", OTHER_KEY, SECRETS_KEY).await);
    let _relay = start(&desk, "outbox-relay", OTHER_KEY, "").await;
    desk.db.run(&raised("a1")).await;
    assert!(subscriber.await_calls(1).await[0].is_signed_by(&secret));
}

#[tokio::test]
async fn after_the_key_is_lost_a_webhook_is_saved_again_and_gets_its_backlog() {
    let desk = Desk::api_only().await;
    let subscriber = Subscriber::start().await;
    let lost = subscribe(&desk.api, &subscriber).await;
    let relay = start(&desk, "outbox-relay", OTHER_KEY, "").await;
    desk.db.run(&raised("a1")).await;
    desk.db.await_count("ops.deliveries", 1).await;

    let forget = async |name| {
        let mut nivaran = command(binary("nivaran"));
        nivaran.env("DATABASE_URL", &desk.db.url);
        finish(nivaran.args(["forget-secrets", name])).await
    };
    forget("cmr").await.fails_with("nothing was erased");
    assert!(forget("--all").await.ok().contains("of crm"));
    let audited = "ops.audit_log WHERE action = 'subscription.forget_secrets'";
    assert_eq!(desk.db.count(audited).await, 1);

    let saved = (relay.http)
        .put("/v1/subscriptions/crm", &definition(&subscriber))
        .await;
    let secret = text(&saved.expect(200), "secret").to_owned();
    assert_ne!(secret, lost);
    let resumed = (relay.http)
        .post("/v1/subscriptions/crm/resume", &json!({}))
        .await;
    resumed.expect(200);
    assert!(subscriber.await_calls(1).await[0].is_signed_by(&secret));
}
