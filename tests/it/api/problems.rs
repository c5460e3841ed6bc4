use nivaran_tests::desk::Desk;
use nivaran_tests::http::send;
use nivaran_tests::{unique, until};
use reqwest::Method;
use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};

#[tokio::test]
async fn a_body_that_is_no_json_object_is_400_and_a_bad_field_is_422_by_name() {
    let desk = Desk::api_only().await;
    desk.feed("T1", json!({})).await;
    let post = async |body: &[u8]| {
        let request = desk
            .api
            .request(Method::POST, "/v1/disputes")
            .body(body.to_vec());
        send(request.header("idempotency-key", unique("k"))).await
    };
    for body in [
        &b"{"[..],
        b"[\"T1\", \"duplicate\"]",
        b"null",
        b"{} {}",
        b"{\"txn_id\": \"\xff\"}",
        &b"[".repeat(9000),
    ] {
        post(body).await.refused(400, "malformed_request");
    }
    post(b"").await.invalid("txn_id");
    post(br#"{"txn_id": "T1", "txn_id": "T2", "reason_code": "duplicate"}"#)
        .await
        .invalid("txn_id");

    let wrong = [
        ("colour", json!("red")),
        ("reason_code", json!("because")),
        ("txn_id", json!("../T1")),
        ("amount_paise", json!(2500.5)),
        ("amount_paise", json!("2500")),
        ("amount_paise", json!(0)),
        ("amount_paise", json!(u64::MAX)),
        ("complained_at", json!("2026-11-20")),
        ("complained_at", json!("2999-01-01T00:00:00Z")),
        ("complained_at", json!("2026-11-11T00:00:00Z")),
        ("description", json!("a\0b")),
        ("description", json!("अ".repeat(2001))),
    ];
    for (field, value) in wrong {
        desk.try_raise("T1", json!({ field: value }))
            .await
            .invalid(field);
    }
    assert_eq!(desk.db.count("ops.disputes").await, 0);
    let text = format!("{}\u{ffff}'; --", "अ".repeat(1994));
    let raised = desk.try_raise("T1", json!({ "description": text })).await;
    assert_eq!(raised.expect(201)["description"], text);
}

#[tokio::test]
async fn a_bad_path_query_or_method_is_a_problem_too() {
    let desk = Desk::api_only().await;
    let api = &desk.api;
    for path in ["nothing", "disputes/dsp_none", "disputes/dsp_none/timeline"] {
        let reply = api.get(&format!("/v1/{path}")).await;
        reply.refused(404, "not_found");
    }
    let too_long = format!("/v1/credits/{}/claim", unique("").repeat(400));
    let reply = api.post(&too_long, &json!({})).await;
    reply.refused(404, "not_found");
    send(api.request(Method::DELETE, "/v1/disputes"))
        .await
        .refused(405, "method_not_allowed");
    let wrong = [
        ("/v1/disputes/a%00b", "path"),
        ("/v1/disputes/%ff", "path"),
        ("/v1/disputes?txn_id=a%00", "txn_id"),
        ("/v1/disputes?limit=201", "limit"),
        ("/v1/disputes?overdue=true&sort=newest", "sort"),
        ("/v1/disputes?limit=0", "limit"),
        ("/v1/disputes?cursor=nonsense", "cursor"),
        ("/v1/credits?cursor=Ilx1MDAwMCI", "cursor"),
        ("/v1/disputes?status=closed", "status"),
        ("/v1/disputes?stauts=open", "stauts"),
    ];
    for (path, field) in wrong {
        api.get(path).await.invalid(field);
    }
    api.get("/v1/disputes?due_before=-200000-01-01T00:00:00Z")
        .await
        .refused(422, "invalid_field");
}

#[tokio::test]
async fn a_body_past_its_limit_is_refused_before_it_is_sent() {
    let desk = Desk::api_only().await;
    for (path, length) in [
        ("/v1/disputes", 64 * 1024 + 1),
        ("/v1/transaction-imports", 256 * 1024 * 1024 + 1),
    ] {
        let mut socket = tokio::net::TcpStream::connect(desk.api.url.trim_start_matches("http://"))
            .await
            .unwrap();
        let head = format!(
            "POST {path} HTTP/1.1\r\nhost: x\r\nauthorization: Bearer {}\r\ncontent-length: \
             {length}\r\n\r\n",
            desk.api.key
        );
        socket.write_all(head.as_bytes()).await.unwrap();
        let mut status = [0; 12];
        socket.read_exact(&mut status).await.unwrap();
        assert_eq!(&status, b"HTTP/1.1 413");
    }
    let piece = std::io::Result::Ok(vec![b' '; 64 * 1024 + 1]);
    let unannounced = reqwest::Body::wrap_stream(futures_util::stream::iter([piece]));
    let request = desk.api.request(Method::POST, "/v1/disputes");
    let reply = send(request.body(unannounced)).await;
    reply.refused(413, "body_too_large");
}

#[tokio::test]
async fn a_database_outage_is_503_and_fails_readiness_but_not_liveness() {
    let desk = Desk::api_only().await;
    let (api, link) = super::api_behind_proxy(&desk, &[]).await;
    link.set_down(true);
    let (read, ready, live) = tokio::join!(
        api.get("/v1/disputes"),
        api.get("/readyz"),
        api.get("/healthz")
    );
    assert_eq!(
        (read.header("retry-after"), ready.status, live.status),
        (Some("1"), 503, 200)
    );
    read.refused(503, "unavailable");
    link.set_down(false);
    until("it had recovered", async || {
        api.get("/v1/disputes").await.status == 200
    })
    .await;
}

#[tokio::test]
async fn the_callers_trace_is_joined_and_a_broken_traceparent_is_ignored() {
    let desk = Desk::api_only().await;
    let trace_of = async |header| {
        let request = desk.api.request(Method::GET, "/v1/nothing");
        let reply = send(request.header("traceparent", header)).await;
        reply.refused(404, "not_found")["trace_id"].take()
    };
    let id = "4bf92f3577b34da6a3ce929d0e0e4736";
    assert_eq!(trace_of(format!("00-{id}-00f067aa0ba902b7-01")).await, id);
    assert_eq!(trace_of(format!("00-{id}-00f067aa0ba902b7-00")).await, id);
    assert_ne!(trace_of(format!("00-{id}-nonsense")).await, id);
}

#[tokio::test]
async fn the_spec_and_its_viewer_are_served_without_a_key() {
    let desk = Desk::api_only().await;
    let open = desk.api.with_key("");
    let committed: serde_json::Value =
        serde_json::from_str(include_str!("../../../openapi/core-api.json")).unwrap();
    assert_eq!(
        open.get("/openapi.json").await.expect(200),
        committed,
        "run scripts/generate"
    );
    assert_eq!(open.get("/docs").await.header("location"), Some("/docs/"));
    assert!(open.get("/docs/").await.text.contains("swagger-ui"));
    let script = open.get("/docs/swagger-initializer.js").await;
    assert!(script.text.contains(r#""validatorUrl": "none""#));
}
