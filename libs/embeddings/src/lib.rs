//! Embeddings from any OpenAI-compatible endpoint. Nothing is sent anywhere unless a model is named.

use std::time::Duration;

use nivaran_server::settings::{Secret, http_url};
use reqwest::StatusCode;
use reqwest::header::RETRY_AFTER;
use serde::Deserialize;
use serde_json::json;
use url::Url;

const BATCH: usize = 64;
/// A longer `Retry-After` is left to the queue.
const LONGEST_PAUSE: Duration = Duration::from_secs(30);

#[derive(Debug, Clone, clap::Args)]
pub struct EmbeddingSettings {
    /// Turns embeddings on. Every document's text, and every search, is then sent to the endpoint
    #[arg(long, env = "NIVARAN_EMBEDDING_MODEL")]
    pub embedding_model: Option<String>,
    /// An OpenAI-compatible endpoint
    #[arg(long, env = "OPENAI_BASE_URL", default_value = "https://api.openai.com/v1")]
    pub openai_base_url: String,
    /// The endpoint's key, if it needs one
    #[arg(long, env = "OPENAI_API_KEY", hide_env_values = true)]
    pub openai_api_key: Option<Secret>,
}

#[derive(Debug, thiserror::Error)]
#[error("the embedding service {cause}")]
pub struct EmbeddingError {
    cause: String,
    /// An outage or throttling, rather than a wrong key or model.
    pub is_passing: bool,
    retry_after: Option<Duration>,
}

impl EmbeddingError {
    fn new(cause: impl Into<String>, is_passing: bool) -> Self {
        Self { cause: cause.into(), is_passing, retry_after: None }
    }
}

pub struct Embedder {
    http: reqwest::Client,
    url: Url,
    key: Option<Secret>,
    model: String,
}

impl EmbeddingSettings {
    pub fn embedder(&self) -> anyhow::Result<Option<Embedder>> {
        let Some(model) = self.embedding_model.clone().filter(|model| !model.is_empty()) else {
            return Ok(None);
        };
        let url = http_url(&format!("{}/embeddings", self.openai_base_url.trim_end_matches('/')));
        let url = url.map_err(|cause| anyhow::anyhow!("OPENAI_BASE_URL: {cause}"))?;
        let http = reqwest::Client::builder().redirect(reqwest::redirect::Policy::none()).build()?;
        Ok(Some(Embedder { http, url, key: self.openai_api_key.clone(), model }))
    }
}

impl Embedder {
    pub fn model(&self) -> &str {
        &self.model
    }

    /// One quick try, since somebody is waiting.
    pub async fn embed_question(&self, question: &str) -> Result<Vec<f32>, EmbeddingError> {
        Ok(self.call(&[question.to_owned()], Duration::from_secs(3)).await?.remove(0))
    }

    /// Embeds in batches. Each gets three tries, with the pause that the service asks for.
    pub async fn embed_all(&self, texts: &[String]) -> Result<Vec<Vec<f32>>, EmbeddingError> {
        let mut vectors = Vec::with_capacity(texts.len());
        for batch in texts.chunks(BATCH) {
            let mut pauses = [Duration::from_millis(250), Duration::from_secs(1)].into_iter();
            loop {
                let error = match self.call(batch, Duration::from_secs(60)).await {
                    Ok(answer) => break vectors.extend(answer),
                    Err(error) => error,
                };
                match pauses.next().map(|pause| error.retry_after.unwrap_or(pause)) {
                    Some(pause) if error.is_passing && pause <= LONGEST_PAUSE => {
                        tokio::time::sleep(pause).await
                    }
                    _ => return Err(error),
                }
            }
        }
        Ok(vectors)
    }

    async fn call(&self, texts: &[String], limit: Duration) -> Result<Vec<Vec<f32>>, EmbeddingError> {
        #[derive(Deserialize)]
        struct Answer {
            data: Vec<Item>,
        }
        #[derive(Deserialize)]
        struct Item {
            index: usize,
            embedding: Vec<f32>,
        }

        let mut request = self
            .http
            .post(self.url.clone())
            .timeout(limit)
            .json(&json!({ "model": self.model, "input": texts }));
        if let Some(key) = &self.key {
            request = request.bearer_auth(key.expose());
        }
        let response = request.send().await.map_err(|_| EmbeddingError::new("did not answer", true))?;
        let status = response.status();
        if !status.is_success() {
            // Its own words are left out: they may quote the text or the key.
            let is_passing = status.is_server_error()
                || matches!(status, StatusCode::TOO_MANY_REQUESTS | StatusCode::REQUEST_TIMEOUT);
            let retry_after = response
                .headers()
                .get(RETRY_AFTER)
                .and_then(|value| value.to_str().ok()?.parse().ok())
                .map(Duration::from_secs);
            let advice = if is_passing {
                ""
            } else {
                "; check OPENAI_BASE_URL, OPENAI_API_KEY and NIVARAN_EMBEDDING_MODEL"
            };
            return Err(EmbeddingError {
                retry_after,
                ..EmbeddingError::new(format!("answered {status}{advice}"), is_passing)
            });
        }
        let mut items = response
            .json::<Answer>()
            .await
            .map_err(|_| EmbeddingError::new("gave an answer that cannot be read", true))?
            .data;
        items.sort_by_key(|item| item.index);
        let usable = |item: &Item| {
            !item.embedding.is_empty() && item.embedding.iter().all(|number| number.is_finite())
        };
        if !items.iter().map(|item| item.index).eq(0..texts.len()) || !items.iter().all(usable) {
            return Err(EmbeddingError::new("did not give one vector for each text", false));
        }
        Ok(items.into_iter().map(|item| item.embedding).collect())
    }
}

/// Cosine similarity. `None` if the two cannot be compared.
pub fn similarity(one: &[f32], other: &[f32]) -> Option<f32> {
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    Some(dot(one, other) / (dot(one, one) * dot(other, other)).sqrt())
        .filter(|cosine| one.len() == other.len() && cosine.is_finite())
}
