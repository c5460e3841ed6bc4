//! A card number is never stored or sent back, wherever it is typed.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use axum::body::{Bytes, to_bytes};
use axum::extract::Request;
use axum::http::StatusCode;
use axum::http::header::{CONTENT_LENGTH, HOST, TRANSFER_ENCODING};
use nivaran_tests::casework::{act, register, states, upload};
use nivaran_tests::database::Database;
use nivaran_tests::desk::Desk;
use nivaran_tests::http::{Http, Reply, column, send, text};
use reqwest::Method;
use serde_json::{Value, json};
use url::Url;

use super::client::call_every_route;

const CARD: &str = "4111 1111 1111 1111";
const MASKED: &str = "XXXX XXXX XXXX 1111";
const BARE: &str = "4111111111111111";
/// The fields of text, other than `…_id`, that name something or have a form of their own. Every
/// other one is free text, and gets a card number.
const NOT_FREE: &str = "account_ref assignee code date_format event_ids ids map prefix redirect_uri \
    reference retries rrn secret set sheet state types url";

/// Calls `visit` with the name of each field of free text that `schema` allows in `value`, and the
/// field, which is null if it was left out.
fn free_text(
    spec: &Value,
    schema: &Value,
    name: &str,
    value: &mut Value,
    visit: &mut impl FnMut(&str, &mut Value),
) {
    if let Some(target) = schema["$ref"].as_str() {
        let schema = spec.pointer(&target[1..]).unwrap();
        return free_text(spec, schema, name, value, visit);
    }
    // `anyOf` is left out, since it marks an enum that may grow.
    for keyword in ["oneOf", "allOf"] {
        for choice in schema[keyword].as_array().into_iter().flatten() {
            free_text(spec, choice, name, value, visit);
        }
    }
    let is_text = schema["type"] == "string" || schema["type"][0] == "string";
    let has_form = ["enum", "format", "pattern"]
        .iter()
        .any(|it| schema.get(it).is_some());
    if is_text && !has_form && !name.ends_with("_id") && !NOT_FREE.split(' ').any(|it| it == name) {
        visit(name, value);
    } else if let Value::Array(items) = value {
        for item in items {
            free_text(spec, &schema["items"], name, item, visit);
        }
    } else if let Value::Object(members) = value {
        for (name, schema) in schema["properties"].as_object().into_iter().flatten() {
            let mut member = members.get(name).cloned().unwrap_or_default();
            free_text(spec, schema, name, &mut member, visit);
            if !member.is_null() {
                members.insert(name.clone(), member);
            }
        }
    }
}

fn operation<'a>(spec: &'a Value, method: &Method, path: &str) -> (&'a str, &'a Value) {
    let method = method.as_str().to_lowercase();
    let fits = |pattern: &str| {
        let mut pairs = pattern.split('/').zip(path.split('/'));
        pattern.matches('/').count() == path.matches('/').count()
            && pairs.all(|(wanted, part)| wanted == part || wanted.starts_with('{'))
    };
    let paths = spec["paths"].as_object().unwrap().iter();
    let mut fitting = paths.filter(|(pattern, it)| fits(pattern) && it.get(&method).is_some());
    let (pattern, operations) = fitting.next().unwrap();
    (pattern, &operations[&method])
}

/// Stands before a service, and adds a card number to each free text of each write.
struct Typist {
    service: Http,
    spec: Value,
    db: Database,
    /// Each route and field in which a card number was accepted.
    accepted: Arc<Mutex<BTreeSet<String>>>,
    leaks: Arc<Mutex<Vec<String>>>,
}

impl Typist {
    async fn pass_on(&self, request: Request) -> (StatusCode, axum::http::HeaderMap, Bytes) {
        let (mut head, body) = request.into_parts();
        let mut body = to_bytes(body, usize::MAX).await.unwrap();
        let mut url: Url = format!("{}{}", self.service.url, head.uri).parse().unwrap();
        let (route, operation) = operation(&self.spec, &head.method, head.uri.path());
        let mut typed = Vec::new();
        let mut type_card = |name: &str, value: &mut Value| {
            *value = format!("{} {CARD}", value.as_str().unwrap_or("Card")).into();
            typed.push(format!("{route} {name}"));
        };
        let schema = &operation["requestBody"]["content"]["application/json"]["schema"];
        if let Ok(mut json) = serde_json::from_slice(&body) {
            free_text(&self.spec, schema, "", &mut json, &mut type_card);
            body = json.to_string().into();
        }
        let parameters = operation["parameters"].as_array().into_iter().flatten();
        for parameter in parameters.filter(|it| it["in"] == "query" && head.method != Method::GET) {
            let name = text(parameter, "name");
            let (given, mut pairs): (Vec<_>, Vec<_>) = url
                .query_pairs()
                .into_owned()
                .partition(|(other, _)| other == name);
            let mut value = json!(given.first().map(|(_, value)| value));
            let schema = &parameter["schema"];
            free_text(&self.spec, schema, name, &mut value, &mut type_card);
            if let Some(value) = value.as_str().filter(|it| it.contains(CARD)) {
                pairs.push((name.into(), value.into()));
                url.query_pairs_mut().clear().extend_pairs(pairs);
            }
        }

        head.headers.remove(CONTENT_LENGTH);
        head.headers.remove(TRANSFER_ENCODING);
        head.headers.remove(HOST);
        let target = &url[url::Position::BeforePath..];
        let request = self.service.with_key("").request(head.method, target);
        let response = request
            .headers(head.headers)
            .body(body)
            .send()
            .await
            .unwrap();
        let (status, mut headers) = (response.status(), response.headers().clone());
        let mut answer = response.bytes().await.unwrap();

        let mut leaks = Vec::new();
        if String::from_utf8_lossy(&answer).contains(CARD) {
            leaks.push("the answer".to_owned());
        }
        // Looked for at once, since a later redaction would mask it.
        if !typed.is_empty() {
            leaks.extend(self.db.tables_with_the_card().await);
        }
        let leaks = leaks.iter().map(|place| format!("{route}: {place}"));
        self.leaks.lock().unwrap().extend(leaks);
        if status.is_success() {
            self.accepted.lock().unwrap().extend(typed);
        }
        // The caller expects its own words back.
        if let Ok(json) = serde_json::from_slice::<Value>(&answer) {
            answer = json.to_string().replace(&format!(" {MASKED}"), "").into();
        }
        headers.remove(CONTENT_LENGTH);
        headers.remove(TRANSFER_ENCODING);
        (status, headers, answer)
    }
}

#[tokio::test]
async fn a_card_number_in_each_free_text_of_each_route_reaches_no_table_and_no_answer() {
    let mut desk = Desk::api_only().await;
    let (accepted, leaks) = (Arc::default(), Arc::default());
    let database_url = desk.db.url.clone();
    let mut proxies = Vec::new();
    call_every_route(&mut desk, async |service, spec| {
        let typist = Arc::new(Typist {
            service: service.clone(),
            spec,
            db: Database::at(database_url.clone()).await,
            accepted: Arc::clone(&accepted),
            leaks: Arc::clone(&leaks),
        });
        let pass_on = async move |request: Request| typist.pass_on(request).await;
        let (url, proxy) = nivaran_tests::serve(axum::Router::new().fallback(pass_on)).await;
        proxies.push(proxy);
        url
    })
    .await;

    assert_eq!(*leaks.lock().unwrap(), [""; 0]);
    assert_eq!(desk.db.tables_with_the_card().await, [""; 0]);
    for table in ["timeline", "audit_log", "flags", "review_history"] {
        let rows = format!("ops.{table} r WHERE r::text LIKE '%{MASKED}%'");
        assert!(desk.db.count(&rows).await > 0, "{table}");
    }
    let accepted = accepted.lock().unwrap();
    for field in [
        "/v1/complaints description",
        "/v1/disputes description",
        "/v1/disputes/{dispute_id}/evidence name",
        "/v1/postings/results reason",
        "/v1/dlq/discard reason",
    ] {
        assert!(accepted.contains(field), "{field}: {accepted:#?}");
    }
}

#[track_caller]
fn assert_not_repeated(reply: &Reply) {
    let text = &reply.text;
    assert!(!text.replace(' ', "").contains(&BARE[..12]), "{text}");
}

#[tokio::test]
async fn a_complaints_reference_that_is_a_card_number_is_refused_and_not_repeated() {
    let desk = Desk::api_only().await;
    for (payment, changes, field) in [
        (json!({ "rrn": CARD }), json!({}), "payments"),
        (json!({ "rrn": BARE }), json!({}), "payments"),
        (json!({ "txn_id": BARE }), json!({}), "payments"),
        (
            json!({ "rrn": "1" }),
            json!({ "customer_id": BARE }),
            "customer_id",
        ),
    ] {
        let reply = register(&desk.api, json!([payment]), changes).await;
        assert!(reply.text.contains("it is a card number"), "{}", reply.text);
        assert_not_repeated(&reply);
        reply.invalid(field);
    }
    assert_eq!(desk.db.tables_with_the_card().await, [""; 0]);
}

#[tokio::test]
async fn ids_that_are_like_card_numbers_are_kept_from_the_feed_to_the_posting() {
    let desk = Desk::running().await;
    desk.feed(BARE, json!({ "customer_id": BARE, "account_ref": BARE }))
        .await;
    let customer = json!({ "customer_id": BARE });
    let complaint = register(&desk.api, json!([{ "txn_id": BARE }]), customer).await;
    assert_eq!(states(&complaint.expect(201)), ["raised"]);
    desk.wait_until_idle().await;

    let credit_id = desk.claim_newest(BARE).await;
    let confirmed = desk.act(&credit_id, "confirm", json!({ "reference": BARE }));
    let credit = confirmed.await.expect(200);
    for field in ["txn_id", "customer_id", "account_ref", "reference"] {
        assert_eq!(credit[field], BARE, "{field}");
    }
    let found = format!("/v1/transactions?account_ref={BARE}");
    assert_eq!(column(&desk.api.items(&found).await, "txn_id"), [BARE]);
}

#[tokio::test]
async fn a_card_number_from_the_feed_or_a_file_is_masked_as_an_rrn_and_in_each_fault() {
    let desk = Desk::api_only().await;
    desk.feed("T1", json!({ "rrn": CARD })).await;
    let file = format!(
        "txn_id,customer_id,channel,amount,initiated_at,status,rrn\n\
         T2,c,imps,1,2026-11-13,succeeded,{BARE}\n\
         T3,c,imps,1,2026-11-13,{CARD},1\n\
         T4,c,Paid at the shop by card no {BARE},1,2026-11-13,succeeded,1\n"
    );
    for (query, status) in [
        ("", 422),
        ("skip_invalid=true&dry_run=true", 200),
        ("skip_invalid=true", 200),
    ] {
        let import = desk
            .api
            .request(Method::POST, &format!("/v1/transaction-imports?{query}"));
        let reply = send(import.body(file.clone())).await;
        assert_not_repeated(&reply);
        assert_eq!(reply.expect(status)["errors"].as_array().unwrap().len(), 2);
    }
    let payments = desk.api.items("/v1/transactions").await;
    assert_eq!(column(&payments, "rrn"), ["XXXXXXXXXXXX1111", MASKED]);
    assert_eq!(desk.db.tables_with_the_card().await, [""; 0]);
}

#[tokio::test]
async fn a_refusal_that_quotes_the_request_masks_the_card_number() {
    let desk = Desk::api_only().await;
    for body in [
        json!({ "txn_id": "T1", "reason_code": CARD }),
        json!({ "txn_id": "T1", "reason_code": "duplicate", "amount_paise": CARD }),
        json!({ "txn_id": 4_111_111_111_111_111_i64, "reason_code": "duplicate" }),
        json!({ "txn_id": "T1", "reason_code": "duplicate", CARD: 1 }),
    ] {
        let reply = desk.api.post("/v1/disputes", &body).await;
        assert_not_repeated(&reply);
        assert!(text(&reply.expect(422), "detail").contains("XXXX"));
    }
}

#[tokio::test]
async fn the_fingerprint_of_a_request_says_nothing_of_the_hidden_digits() {
    let desk = Desk::api_only().await;
    let id = desk.dispute_payment("T1", json!({})).await;
    for card in [CARD, "5500 0000 0008 1111"] {
        let note = json!({ "note": card });
        let added = act(&desk.api, &id, "notes", note).await;
        assert_eq!(added.expect(201)["detail"]["note"], MASKED);
        let file = upload(&desk.api, &id, card, "A receipt.").await;
        assert_eq!(file.expect(201)["name"], MASKED);
    }
    let fingerprints =
        "(SELECT DISTINCT fingerprint FROM ops.idempotency_keys WHERE path LIKE '%dsp_%') f";
    assert_eq!(desk.db.count(fingerprints).await, 2);
}
