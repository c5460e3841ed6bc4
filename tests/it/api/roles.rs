//! Each service admits just those whom its published spec names. The two lists here are the routes
//! that reach beyond staff, so that opening one takes a second edit.

use nivaran_domain::Role::{self, Agent, Auditor};
use nivaran_tests::desk::Desk;
use nivaran_tests::http::{Http, Reply, send};
use nivaran_tests::unique;
use reqwest::Method;
use serde_json::{Value, json};

use crate::identity::session_of;

/// Those that need no key.
const PUBLIC: &[&str] = &["GET /v1/sso", "POST /v1/sso/start", "POST /v1/sso/finish"];
/// Those that a customer's token may call too. Every other route of every service refuses it.
const FOR_CUSTOMERS: &[&str] = &[
    "GET /v1/transactions",
    "GET /v1/transactions/{txn_id}",
    "POST /v1/complaints",
    "GET /v1/complaints",
    "GET /v1/complaints/{complaint_id}",
    "POST /v1/complaints/{complaint_id}/close",
    "POST /v1/disputes",
    "GET /v1/disputes",
    "GET /v1/disputes/{dispute_id}",
    "GET /v1/disputes/{dispute_id}/timeline",
    "POST /v1/disputes/{dispute_id}/transitions",
    "POST /v1/disputes/{dispute_id}/notes",
    "POST /v1/disputes/{dispute_id}/evidence",
    "GET /v1/disputes/{dispute_id}/evidence",
    "GET /v1/disputes/{dispute_id}/evidence/{evidence_id}",
    "GET /v1/credits",
    "GET /v1/credits/{credit_id}",
    "GET /v1/documents",
    "GET /v1/documents/{doc_code}",
    "GET /v1/search",
    "GET /v1/identity",
    "POST /v1/sessions/current/renew",
    "DELETE /v1/sessions/current",
];
/// What a caller who is admitted gets for a request with no body and a made-up id.
const ADMITTED: &[u16] = &[200, 201, 204, 404, 422];

/// Each route of a spec, such as `GET /v1/stats`, with the roles that its description names.
fn routes_of(spec: &Value) -> Vec<(String, Vec<Role>)> {
    let mut routes = Vec::new();
    for (path, item) in spec["paths"].as_object().unwrap() {
        for (method, operation) in item.as_object().unwrap() {
            let description = operation["description"].as_str().unwrap_or_default();
            let roles =
                description
                    .split_once("Roles: ")
                    .map_or(Role::ALL.to_vec(), |(_, rest)| {
                        let names = rest.split('.').next().unwrap().split(", ");
                        names.map(|name| name.parse().unwrap()).collect()
                    });
            routes.push((format!("{} {path}", method.to_uppercase()), roles));
        }
    }
    assert!(routes.len() >= 5);
    routes
}

async fn check(service: &Http, spec: Value, keys: &[(Role, String)], chatbot: &Http) {
    for (route, allowed) in routes_of(&spec) {
        let route = &route.as_str();
        let (method, path) = route.split_once(' ').unwrap();
        let call = async |key: &str| {
            let request = service
                .with_key(key)
                .request(method.parse().unwrap(), &path.replace(['{', '}'], ""));
            send(request.header("idempotency-key", unique("k"))).await
        };
        for key in ["", "nvk_unknown"] {
            let reply = call(key).await;
            if PUBLIC.contains(route) {
                assert!(ADMITTED.contains(&reply.status), "{route}: {}", reply.text);
                continue;
            }
            assert_eq!(reply.header("www-authenticate"), Some("Bearer"), "{route}");
            reply.refused(401, "unauthenticated");
        }
        let customer = session_of(chatbot, json!({ "customer_id": "cust_1" })).await;
        let is_for_customers = FOR_CUSTOMERS.contains(route) || PUBLIC.contains(route);
        let staff = keys
            .iter()
            .map(|(role, key)| (role.as_str(), key, allowed.contains(role)));
        for (who, key, is_admitted) in
            staff.chain([("a customer", &customer.key, is_for_customers)])
        {
            let expected = if is_admitted { ADMITTED } else { &[403] };
            let Reply { status, text, .. } = call(key).await;
            assert!(expected.contains(&status), "{route} as {who}: {text}");
        }
    }
    for path in ["/healthz", "/readyz", "/metrics"] {
        service.with_key("").get(path).await.expect(200);
    }
    send(service.request(Method::POST, "/events"))
        .await
        .refused(404, "not_found");
}

#[tokio::test]
async fn every_route_admits_exactly_its_roles() {
    let desk = Desk::api_only().await;
    let mut keys = Vec::new();
    for &role in Role::ALL {
        keys.push((role, desk.caller(role).await.key));
    }
    let relay = desk.start_relay(&[]).await;
    let worker = desk.start_worker(&[]).await;
    let ingest = desk.start_ingest(&["--ingest-queue", "postgres"]).await;
    let chatbot = desk.caller(Agent).await;
    tokio::join!(
        check(&desk.api, core_api::openapi(), &keys, &chatbot),
        check(&relay, outbox_relay::openapi(), &keys, &chatbot),
        check(&worker, events_worker::openapi(), &keys, &chatbot),
        check(&ingest, ingest_worker::openapi(), &keys, &chatbot),
    );
}

#[test]
fn an_auditor_writes_nothing_but_a_session_and_sees_no_review() {
    let specs = [
        core_api::openapi(),
        outbox_relay::openapi(),
        ingest_worker::openapi(),
    ];
    for (route, allowed) in specs.iter().flat_map(routes_of) {
        let is_sign_in = route.contains("/v1/sessions") || PUBLIC.contains(&route.as_str());
        if allowed.contains(&Auditor) && !is_sign_in {
            assert!(
                route.starts_with("GET ") && !route.contains("review"),
                "{route}"
            );
        }
    }
}
