use std::sync::{Arc, Mutex};

use axum::http::{HeaderMap, StatusCode};
use axum::response::IntoResponse;
use axum::routing::post;
use axum::{Json, Router};
use nivaran_tests::http::column;
use nivaran_tests::{serve, until};
use serde_json::{Value, json};

use super::{Library, ask, policy};

#[derive(Default)]
struct Endpoint {
    failing: Option<StatusCode>,
    most_texts: Option<usize>,
    /// The longest text that it takes, and its answer to a longer one.
    most_chars: Option<(usize, StatusCode, &'static str)>,
    accepted: String,
    /// The size of each request.
    batches: Vec<usize>,
}

/// Puts texts about cards along one axis and all others along another, and answers in reverse
/// order, leaving out the index 0.
async fn endpoint() -> (Arc<Mutex<Endpoint>>, String, impl Sized) {
    let shared = Arc::new(Mutex::new(Endpoint::default()));
    let state = shared.clone();
    let embed = async move |headers: HeaderMap, Json(request): Json<Value>| {
        assert_eq!(headers["authorization"], "Bearer secret");
        assert_eq!(request["model"], "toy");
        let mut state = state.lock().unwrap();
        let texts = request["input"].as_array().unwrap();
        state.batches.push(texts.len());
        if let Some(status) = state.failing {
            return (status, [("retry-after", "1")]).into_response();
        }
        if state.most_texts.is_some_and(|most| texts.len() > most) {
            return StatusCode::PAYLOAD_TOO_LARGE.into_response();
        }
        let mut lengths = texts.iter().map(|text| text.as_str().unwrap().len());
        if let Some((_, status, words)) =
            (state.most_chars).filter(|(most, ..)| lengths.any(|it| it > *most))
        {
            return (status, Json(json!({ "error": { "message": words } }))).into_response();
        }
        state.accepted += &request["input"].to_string();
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
    (shared, format!("{url}/v1"), task)
}

fn flags(url: &str) -> [&str; 6] {
    [
        "--openai-base-url",
        url,
        "--openai-api-key",
        "secret",
        "--embedding-model",
        "toy",
    ]
}

#[tokio::test]
async fn throttling_delays_a_document_and_search_is_reranked_or_falls_back_to_words() {
    let (state, url, _task) = endpoint().await;
    state.lock().unwrap().failing = Some(StatusCode::TOO_MANY_REQUESTS);
    let flags = flags(&url);
    let it = Library::open(&flags).await;
    let db = &it.desk.db;
    let body = format!(
        "# Lost\nA lost phone, lost for good.\n# Block\nBlock a lost card.\n{}",
        "# Filler\nNothing.\n".repeat(68)
    );

    let recover = async {
        let throttled = "ops.failed_attempts WHERE class = 'transient' AND cause LIKE '%429%'";
        db.await_count(throttled, 1).await;
        until("it was asking again", async || {
            state.lock().unwrap().batches.len() > 3
        })
        .await;
        assert_eq!(db.count("ops.documents").await, 0);
        assert_eq!(db.count("ops.chunks").await, 0);
        let long_idle = "pg_stat_activity
            WHERE datname = current_database() AND application_name = 'ingest-worker'
              AND state = 'idle in transaction'";
        assert_eq!(db.count(long_idle).await, 0);
        *state.lock().unwrap() = Endpoint {
            most_texts: Some(20),
            ..Endpoint::default()
        };
    };
    tokio::join!(it.upload("a.md", "01", policy("A", "1", &body)), recover);
    it.upload("a.md", "02", policy("A", "1", &body)).await;
    assert_eq!(state.lock().unwrap().batches, [32, 16, 16, 16, 16, 6]);
    assert_eq!(db.count("ops.chunks WHERE embedding IS NOT NULL").await, 70);
    assert_eq!(db.count("ops.outbox").await, 1);

    let api = it.desk.start_api(&flags).await;
    let found = ask(&api, "I+lost+my+plastic").await;
    assert_eq!(column(&found, "heading"), ["Block", "Lost"]);
    state.lock().unwrap().failing = Some(StatusCode::BAD_GATEWAY);
    let found = ask(&api, "I+lost+my+plastic").await;
    assert_eq!(column(&found, "heading"), ["Lost", "Block"]);

    state.lock().unwrap().failing = Some(StatusCode::UNAUTHORIZED);
    it.upload("a.md", "03", policy("A", "2", "new")).await;
    assert!(it.causes().await[0].starts_with("permanent: the embedding service answered 401"));
    assert_eq!(it.versions().await, ["A 1"]);
}

#[tokio::test]
async fn without_a_model_nothing_is_sent() {
    let (state, url, _task) = endpoint().await;
    let flags = ["--openai-base-url", &url, "--openai-api-key", "secret"];
    let it = Library::open(&flags).await;
    it.upload("a.md", "01", policy("A", "1", "cards")).await;
    let api = it.desk.start_api(&flags).await;
    assert_eq!(ask(&api, "card").await.len(), 1);
    assert!(state.lock().unwrap().batches.is_empty());
}

#[tokio::test]
async fn a_restricted_document_is_sent_nowhere_and_found_by_its_words() {
    let (state, url, _task) = endpoint().await;
    let it = Library::open(&flags(&url)).await;
    it.upload("a.md", "01", policy("A", "1", "RESTRICTED\nA quokka."))
        .await;
    it.upload("a.md", "02", policy("A", "2", "A numbat.")).await;
    let confidential = policy("B", "1\nsensitivity: confidential", "A wombat.");
    it.upload("b.md", "01", confidential).await;
    assert_eq!(it.versions().await, ["A 2", "B 1"]);
    assert!(state.lock().unwrap().batches.is_empty());

    it.upload("c.md", "01", policy("C", "1", "A card.")).await;
    let api = it.desk.start_api(&flags(&url)).await;
    assert_eq!(ask(&api, "numbat").await[0]["doc_code"], "A");
}

#[tokio::test]
async fn a_passage_that_is_too_long_for_the_model_is_embedded_in_parts() {
    let (state, url, _task) = endpoint().await;
    let it = Library::open(&flags(&url)).await;
    let api = it.desk.start_api(&flags(&url)).await;
    let body = format!(
        "# Short\nNo.\n# Long\n{}The last is a card.",
        "Many words. ".repeat(100)
    );
    // As llama.cpp and as Hugging Face's server answer.
    let refusals = [
        (
            StatusCode::INTERNAL_SERVER_ERROR,
            "input (992 tokens) is too large to process",
        ),
        (
            StatusCode::PAYLOAD_TOO_LARGE,
            "`inputs` must have less than 128 tokens",
        ),
    ];
    for (version, (status, words)) in ["1", "2"].into_iter().zip(refusals) {
        *state.lock().unwrap() = Endpoint {
            most_chars: Some((400, status, words)),
            ..Endpoint::default()
        };
        it.upload("a.md", version, policy("A", version, &body))
            .await;
        assert_eq!(it.versions().await, [format!("A {version}")]);
        assert_eq!(
            state.lock().unwrap().accepted.matches("words.").count(),
            100
        );
        assert_eq!(ask(&api, "plastic").await[0]["heading"], "Long");
    }
}
