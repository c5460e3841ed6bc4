//! The gateway over plain HTTP. `tests/python/test_mcp.py` drives it with the official client.

mod arguments;

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex};

use axum::body::Bytes;
use axum::http::{HeaderMap, StatusCode};
use nivaran_domain::Role;
use nivaran_tests::desk::{Desk, complaint};
use nivaran_tests::http::{Http, column, send, text};
use nivaran_tests::otlp::Collector;
use nivaran_tests::process::Process;
use nivaran_tests::{background, eventually, until};
use nix::sys::signal::Signal;
use reqwest::{Method, RequestBuilder};
use serde_json::{Value, json};
use tokio::io::AsyncWriteExt;

async fn gateway_to(api_url: &str) -> Process {
    Process::service("mcp-gateway", &[("NIVARAN_URL", api_url)]).await
}

fn request(gateway: &Http, tool: &str, arguments: Value) -> RequestBuilder {
    let call = json!({
        "jsonrpc": "2.0",
        "id": 1,
        "method": "tools/call",
        "params": { "name": tool, "arguments": arguments },
    });
    gateway
        .request(Method::POST, "/mcp")
        .header("accept", "application/json, text/event-stream")
        .json(&call)
}

async fn call(gateway: &Http, tool: &str, arguments: Value) -> Result<Value, String> {
    let mut result = send(request(gateway, tool, arguments)).await.expect(200)["result"].take();
    if result["isError"] == true {
        Err(text(&result["content"][0], "text").to_owned())
    } else {
        Ok(result["structuredContent"].take())
    }
}

/// The result of a call that must succeed.
async fn result_of(gateway: &Http, tool: &str, arguments: Value) -> Value {
    call(gateway, tool, arguments).await.unwrap()
}

/// What the model is told of a call that must fail.
async fn advice_on(gateway: &Http, tool: &str, arguments: Value) -> String {
    call(gateway, tool, arguments).await.unwrap_err()
}

#[tokio::test]
async fn the_trace_starts_at_the_tool_call_and_ends_at_the_effect() {
    let desk = Desk::api_only().await;
    let collector = Collector::start().await;
    desk.feed("T1", json!({})).await;
    let otel = [
        ("OTEL_EXPORTER_OTLP_ENDPOINT", collector.url.as_str()),
        ("OTEL_BSP_SCHEDULE_DELAY", "100"),
    ];
    let api = desk.spawn("core-api", &otel).await;
    let _relay = desk.spawn("outbox-relay", &otel).await;
    let _worker = desk.spawn("events-worker", &otel).await;
    let settings = [otel[0], otel[1], ("NIVARAN_URL", &api.http.url)];
    let gateway = desk.spawn("mcp-gateway", &settings).await;

    let dispute = result_of(&gateway.http, "raise_dispute", complaint("T1")).await;
    let spans = eventually("four spans arrived", async || {
        Some(collector.trace(text(&dispute, "trace_id"))).filter(|spans| spans.len() == 4)
    })
    .await;
    let parent_of = |service| {
        let span = spans.iter().find(|span| span.service == service).unwrap();
        spans
            .iter()
            .find(|parent| parent.span_id == span.parent_id)
            .map_or(span.parent_id.as_str(), |parent| &parent.name)
    };
    assert_eq!(
        ["mcp-gateway", "core-api", "events-worker"].map(parent_of),
        ["", "tools/call raise_dispute", "POST /v1/disputes"]
    );
}

#[tokio::test]
async fn each_call_has_its_callers_rights_and_an_error_says_what_to_correct() {
    let desk = Desk::api_only().await;
    desk.feed("T1", json!({ "risk_score": 90 })).await;
    // The gateway's own setting must never stand in for a caller's key.
    let settings = [
        ("NIVARAN_URL", desk.api.url.as_str()),
        ("NIVARAN_API_KEY", &desk.api.key),
    ];
    let gateway = desk.spawn("mcp-gateway", &settings).await;
    let with_role = async |role| gateway.http.with_key(&desk.caller(role).await.key);
    let agent = with_role(Role::Agent).await;
    let health = |caller: &Http| request(caller, "get_service_health", json!({}));
    let without_key = send(health(&agent.with_key(""))).await;
    without_key.refused(401, "unauthenticated");
    let from_browser = send(health(&agent).header("origin", "http://127.0.0.1:1")).await;
    assert_eq!(from_browser.status, 403);
    let payment = result_of(&agent, "get_transaction", json!({ "txn_id": "T1" })).await;
    assert_eq!(payment.get("risk_score"), None);
    let dispute = result_of(&agent, "raise_dispute", complaint("T1")).await;

    let dispute_id = text(&dispute, "dispute_id");
    let already_open = format!("{dispute_id}. (dispute_already_open)\nDo not raise another");
    for (tool, arguments, expected) in [
        ("raise_dispute", complaint("T1"), already_open.as_str()),
        ("raise_dispute", complaint("T2"), "Check the id"),
        (
            "raise_dispute",
            json!({ "txn_id": "T1", "reason_code": "fraud" }),
            "reason_code: unknown variant `fraud`, expected one of",
        ),
        (
            "raise_dispute",
            json!({ "txn_id": "T1", "reason_code": "duplicate", "idempotency_key": "a\nb" }),
            "visible ASCII",
        ),
        (
            "get_transaction",
            json!({ "txn_id": "../reviews" }),
            "no such payment",
        ),
        ("get_dispute", json!({ "dispute_id": ".." }), "is not an id"),
        (
            "list_disputes",
            json!({ "limit": 900 }),
            "limit: it must be from 1 to 200",
        ),
    ] {
        let advice = advice_on(&agent, tool, arguments).await;
        assert!(advice.contains(expected), "{advice}");
    }
    let operator = with_role(Role::Operator).await;
    let advice = advice_on(&operator, "list_disputes", json!({})).await;
    assert!(advice.contains("a key with the agent role"), "{advice}");
}

#[tokio::test]
async fn a_write_keeps_one_key_across_its_retries_and_hands_it_to_the_model() {
    let desk = Desk::api_only().await;
    desk.feed("T1", json!({})).await;
    // core-api gets every request, and at first none of its answers gets back.
    let keys = Arc::new(Mutex::new(Vec::new()));
    let losing = Arc::new(AtomicBool::new(true));
    let api = desk.api.clone();
    let seen = keys.clone();
    let lose = losing.clone();
    let forward = async move |headers: HeaderMap, body: Bytes| {
        let key = headers["idempotency-key"].to_str().unwrap().to_owned();
        let reply =
            send(api.keyed("/v1/flags", &key, &serde_json::from_slice(&body).unwrap())).await;
        seen.lock().unwrap().push(key);
        if lose.load(SeqCst) {
            (StatusCode::BAD_GATEWAY, String::new())
        } else {
            (StatusCode::CREATED, reply.text)
        }
    };
    let (url, _task) =
        nivaran_tests::serve(axum::Router::new().route("/v1/flags", axum::routing::post(forward)))
            .await;
    let gateway = gateway_to(&url).await;

    let tool = "flag_transaction_for_review";
    let mut flag = json!({ "txn_id": "T1", "reason": "odd" });
    let advice = advice_on(&gateway.http, tool, flag.clone()).await;
    let keys = keys.lock().unwrap().clone();
    let is_named = |key| advice.contains(&format!("idempotency_key {key:?}"));
    assert!(keys.len() > 1 && keys.iter().all(is_named), "{advice}");
    losing.store(false, SeqCst);
    flag["idempotency_key"] = json!(keys[0]);
    result_of(&gateway.http, tool, flag).await;
    assert_eq!(desk.db.count("ops.flags").await, 1);
}

#[tokio::test]
async fn sigterm_ends_the_gateway_though_a_client_holds_a_stream_open() {
    let settings = [
        ("NIVARAN_URL", "http://127.0.0.1:9"),
        ("NIVARAN_SHUTDOWN_TIMEOUT", "1s"),
    ];
    let mut gateway = Process::service("mcp-gateway", &settings).await;
    let listen = gateway.http.request(Method::GET, "/mcp");
    let refused = send(listen.header("accept", "text/event-stream")).await;
    assert_eq!(refused.status, 405);
    let mut stream = tokio::net::TcpStream::connect(gateway.http.url.trim_start_matches("http://"))
        .await
        .unwrap();
    let head = "POST /mcp HTTP/1.1\r\nhost: x\r\nauthorization: Bearer k\r\naccept: \
        application/json, text/event-stream\r\ncontent-type: application/json\r\n\
        transfer-encoding: chunked\r\n\r\n1\r\n{\r\n";
    stream.write_all(head.as_bytes()).await.unwrap();
    gateway.http.get("/readyz").await.expect(200);
    assert!(gateway.end(Signal::SIGTERM).await.success());
}

#[tokio::test]
async fn a_plain_client_is_served_with_or_without_a_slash_and_a_wrong_key_never_connects() {
    let desk = Desk::api_only().await;
    let gateway = gateway_to(&desk.api.url).await;
    let initialize = json!({
        "jsonrpc": "2.0", "id": 1, "method": "initialize",
        "params": {
            "protocolVersion": "2025-06-18", "capabilities": {},
            "clientInfo": { "name": "test", "version": "1" },
        },
    });
    let connect = async |client: &Http, path, accept| {
        let request = client.request(Method::POST, path).header("accept", accept);
        send(request.json(&initialize)).await
    };
    for path in ["/mcp", "/mcp/"] {
        for accept in ["application/json", "*/*"] {
            let answer = connect(&gateway.http, path, accept).await.expect(200);
            assert!(answer["result"]["serverInfo"].is_object(), "{answer}");
        }
        let stranger = gateway.http.with_key("nvk_wrong");
        let reply = connect(&stranger, path, "application/json").await;
        reply.refused(401, "unauthenticated");
    }
}

#[tokio::test]
async fn a_call_ends_when_its_client_leaves() {
    // Each request to the stand-in for core-api holds a receiver, and never gets an answer.
    let calls = tokio::sync::watch::Sender::new(());
    let held = calls.clone();
    let hang = async move || {
        let _call = held.subscribe();
        std::future::pending::<()>().await;
    };
    let router = axum::Router::new().route("/v1/health", axum::routing::get(hang));
    let (url, _task) = nivaran_tests::serve(router).await;
    let gateway = gateway_to(&url).await;

    let health = request(&gateway.http, "get_service_health", json!({}));
    let client = background(send(health));
    until("core-api was called", async || calls.receiver_count() == 1).await;
    drop(client);
    // An attempt that ran out of time would take 40 s, and be followed by another.
    let ended = tokio::time::timeout(std::time::Duration::from_secs(30), calls.closed());
    ended.await.expect("the call went on");
}

#[tokio::test]
async fn a_chatbot_with_a_customers_token_serves_that_customer_and_sees_no_other() {
    let desk = Desk::api_only().await;
    desk.feed("OWN", json!({ "status": "succeeded" })).await;
    let others = desk
        .dispute_payment("OTHER", json!({ "customer_id": "cust_2" }))
        .await;
    let chatbot = desk.caller(Role::Agent).await;
    let token = crate::identity::session_of(&chatbot, json!({ "customer_id": "cust_1" })).await;
    let gateway = gateway_to(&desk.api.url).await;
    let gateway = gateway.http.with_key(&token.key);

    let found = result_of(&gateway, "find_transactions", json!({})).await;
    assert_eq!(
        column(found["items"].as_array().unwrap(), "txn_id"),
        ["OWN"]
    );
    let fraud =
        json!({ "reason_code": "unauthorised", "payments": [{ "txn_id": "OWN" }, { "rrn": "1" }] });
    let registered = result_of(&gateway, "register_complaint", fraud).await;
    let own = text(&registered["payments"][0], "dispute_id");
    let credit = format!("/v1/disputes/{own}/provisional-credit");
    desk.api.post(&credit, &json!({})).await.expect(201);
    let read = result_of(&gateway, "get_dispute", json!({ "dispute_id": own })).await;
    assert_eq!(read["credits"][0]["kind"], "provisional");
    let listed = result_of(&gateway, "list_disputes", json!({})).await;
    assert_eq!(
        listed["waiting_complaints"][0]["complaint_id"],
        registered["complaint_id"]
    );

    let refused = call(&gateway, "get_dispute", json!({ "dispute_id": others })).await;
    assert!(refused.unwrap_err().contains("not_found"));
    let flag = json!({ "txn_id": "OWN", "reason": "Odd." });
    let advice = advice_on(&gateway, "flag_transaction_for_review", flag).await;
    assert!(advice.contains("forbidden"));
}

#[tokio::test]
async fn each_caller_is_offered_just_the_tools_that_do_not_refuse_it() {
    let desk = Desk::api_only().await;
    let gateway = gateway_to(&desk.api.url).await;
    let customer = json!({ "customer_id": "cust_1" });
    let mut callers = vec![crate::identity::session_of(&desk.api, customer).await];
    for &role in Role::ALL {
        callers.push(desk.caller(role).await);
    }
    let list = async |caller: &Http| {
        let list = json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/list" });
        let reply = gateway.http.with_key(&caller.key).post("/mcp", &list).await;
        let result = reply.expect(200)["result"].take();
        result["tools"].as_array().unwrap().clone()
    };
    let all = list(&desk.api).await;
    assert_eq!((all.len(), list(&callers[0]).await.len()), (12, 10));

    let usual = json!({ "reason_code": "duplicate", "payments": [{ "rrn": "1" }] });
    for caller in callers {
        let mut usable = Vec::new();
        for tool in &all {
            let mut arguments = json!({});
            let required = tool["inputSchema"]["required"].as_array();
            for name in required.into_iter().flatten() {
                let name = name.as_str().unwrap();
                arguments[name] = usual.get(name).cloned().unwrap_or("x".into());
            }
            if tool["name"] == "register_complaint" {
                arguments["customer_id"] = "cust_1".into();
            }
            let as_caller = gateway.http.with_key(&caller.key);
            let answer = call(&as_caller, text(tool, "name"), arguments).await;
            let advice = answer.err().unwrap_or_default();
            assert!(!advice.contains("arguments are wrong"), "{advice}");
            usable.extend((!advice.contains("(forbidden)")).then(|| text(tool, "name")));
        }
        assert_eq!(column(&list(&caller).await, "name"), usable);
    }
}
