use std::sync::{Arc, Mutex};

use axum::http::{HeaderMap, StatusCode};
use axum::response::IntoResponse;
use axum::routing::post;
use axum::{Json, Router};
use nivaran_tests::http::column;
use nivaran_tests::{serve, until};
use serde_json::{Value, json};

use super::{Library, policy};

#[derive(Default)]
struct Endpoint {
    failing: Option<StatusCode>,
    most_texts: Option<usize>,
    /// The size of each request.
    batches: Vec<usize>,
}

/// Puts texts about cards along one axis and all others along another, and answers in reverse
/// order, leaving out the index 0.
async fn endpoint(state: Arc<Mutex<Endpoint>>) -> (String, impl Sized) {
    let embed = async move |headers: HeaderMap, Json(request): Json<Value>| {
        assert_eq!(
            (
                headers["authorization"].to_str().unwrap(),
                &request["model"]
            ),
            ("Bearer secret", &json!("toy"))
        );
        let mut state = state.lock().unwrap();
        let texts = request["input"].as_array().unwrap();
        state.batches.push(texts.len());
        if let Some(status) = state.failing {
            return (status, [("retry-after", "1")]).into_response();
        }
        if state.most_texts.is_some_and(|most| texts.len() > most) {
            return StatusCode::PAYLOAD_TOO_LARGE.into_response();
        }
        let vector = |text: &str| {
            if text.contains("card") || text.contains("plastic") {
                [1.0, 0.1]
            } else {
                [0.1, 1.0]
            }
        };
        let data = texts.iter().enumerate().rev().map(|(index, text)| {
            let mut item = json!({ "embedding": vector(text.as_str().unwrap()) });
            if index > 0 {
                item["index"] = index.into();
            }
            item
        });
        Json(json!({ "data": data.collect::<Vec<_>>() })).into_response()
    };
    let (url, task) = serve(Router::new().route("/v1/embeddings", post(embed))).await;
    (format!("{url}/v1"), task)
}

#[tokio::test]
async fn throttling_delays_a_document_and_search_is_reranked_or_falls_back_to_words() {
    let state = Arc::new(Mutex::new(Endpoint {
        failing: Some(StatusCode::TOO_MANY_REQUESTS),
        ..Endpoint::default()
    }));
    let (url, _task) = endpoint(state.clone()).await;
    let flags = [
        "--openai-base-url",
        &url,
        "--openai-api-key",
        "secret",
        "--embedding-model",
        "toy",
    ];
    let it = Library::open(&flags).await;
    let body = format!(
        "# Lost\nA lost phone, lost for good.\n# Block\nBlock a lost card.\n{}",
        "# Filler\nNothing.\n".repeat(68)
    );

    let recover = async {
        it.desk
            .db
            .await_count(
                "ops.failed_attempts WHERE class = 'transient' AND cause LIKE '%429%'",
                1,
            )
            .await;
        until("it was asking again", async || {
            state.lock().unwrap().batches.len() > 3
        })
        .await;
        assert_eq!(
            [
                it.desk.db.count("ops.documents").await,
                it.desk.db.count("ops.chunks").await
            ],
            [0, 0]
        );
        let long_idle = "pg_stat_activity
            WHERE datname = current_database() AND application_name = 'ingest-worker'
              AND state = 'idle in transaction'";
        assert_eq!(it.desk.db.count(long_idle).await, 0);
        *state.lock().unwrap() = Endpoint {
            most_texts: Some(20),
            ..Endpoint::default()
        };
    };
    tokio::join!(it.upload("a.md", "01", policy("A", "1", &body)), recover);
    it.upload("a.md", "02", policy("A", "1", &body)).await;
    assert_eq!(state.lock().unwrap().batches, [32, 16, 16, 16, 16, 6]);
    assert_eq!(
        [
            it.desk
                .db
                .count("ops.chunks WHERE embedding IS NOT NULL")
                .await,
            it.desk.db.count("ops.outbox").await
        ],
        [70, 1]
    );

    let question = "/v1/search?q=I+lost+my+plastic";
    let api = it.desk.start_api(&flags).await;
    assert_eq!(
        column(&api.items(question).await, "heading"),
        ["Block", "Lost"]
    );
    state.lock().unwrap().failing = Some(StatusCode::BAD_GATEWAY);
    assert_eq!(
        column(&api.items(question).await, "heading"),
        ["Lost", "Block"]
    );

    state.lock().unwrap().failing = Some(StatusCode::UNAUTHORIZED);
    it.upload("a.md", "03", policy("A", "2", "new")).await;
    assert!(it.causes().await[0].starts_with("permanent: the embedding service answered 401"));
    assert_eq!(it.versions().await, ["A 1"]);
}

#[tokio::test]
async fn without_a_model_nothing_is_sent() {
    let state = Arc::default();
    let (url, _task) = endpoint(Arc::clone(&state)).await;
    let flags = ["--openai-base-url", &url, "--openai-api-key", "secret"];
    let it = Library::open(&flags).await;
    it.upload("a.md", "01", policy("A", "1", "cards")).await;
    assert_eq!(
        it.desk
            .start_api(&flags)
            .await
            .items("/v1/search?q=card")
            .await
            .len(),
        1
    );
    assert!(state.lock().unwrap().batches.is_empty());
}
