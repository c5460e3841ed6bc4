//! Embeddings from any OpenAI-compatible endpoint. Nothing is sent anywhere unless a model is
//! named.

use std::collections::VecDeque;
use std::time::Duration;

use backon::Retryable;
use nivaran_wire::settings::{Secret, http_url};
use reqwest::StatusCode;
use reqwest::header::RETRY_AFTER;
use serde::Deserialize;
use serde_json::json;
use url::Url;

use crate::document::{Chunk, cut};

/// The largest batch that some servers accept. If one accepts less, the batch is halved.
const BATCH_CHUNKS: usize = 32;
/// Every model accepts this much, so refusing a text this short has another cause than its length.
const LEAST_CHARS: usize = 100;
const BATCH_TIMEOUT: Duration = Duration::from_secs(60);
const QUESTION_TIMEOUT: Duration = Duration::from_secs(3);
const RETRY_PAUSES: [Duration; 2] = [Duration::from_millis(250), Duration::from_secs(1)];
/// If the service asks for a longer pause, the message goes back to its queue to wait.
const LONGEST_PAUSE: Duration = Duration::from_secs(30);

#[derive(Debug, Clone, clap::Args)]
pub struct EmbeddingSettings {
    /// Turns embeddings on. Every search, and the text of public and internal documents, is then sent to the endpoint
    #[arg(long, env = "NIVARAN_EMBEDDING_MODEL")]
    pub embedding_model: Option<String>,
    /// An OpenAI-compatible endpoint
    #[arg(
        long,
        env = "OPENAI_BASE_URL",
        default_value = "https://api.openai.com/v1"
    )]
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
    pub is_retryable: bool,
    retry_after: Option<Duration>,
    /// The answer is one that servers give to a batch or a text above their limit.
    may_be_too_large: bool,
}

impl EmbeddingError {
    fn retryable(cause: impl Into<String>) -> Self {
        Self {
            cause: cause.into(),
            is_retryable: true,
            retry_after: None,
            may_be_too_large: false,
        }
    }

    fn permanent(cause: impl Into<String>) -> Self {
        Self {
            is_retryable: false,
            ..Self::retryable(cause)
        }
    }

    /// The response's body is left out of the error, since it may quote the text or the key.
    async fn of_refusal(mut response: reqwest::Response) -> Self {
        let status = response.status();
        let is_busy = matches!(
            status,
            StatusCode::TOO_MANY_REQUESTS | StatusCode::REQUEST_TIMEOUT
        );
        // llama.cpp answers 500 to a text that is too long; only the body tells it from an outage.
        let said = response.chunk().await.ok().flatten().unwrap_or_default();
        let said = String::from_utf8_lossy(&said).to_lowercase();
        let says_too_long = status == StatusCode::INTERNAL_SERVER_ERROR
            && said.contains("input")
            && ["large", "long", "big", "exceed"]
                .iter()
                .any(|word| said.contains(word));
        if says_too_long || (!status.is_server_error() && !is_busy) {
            return Self {
                may_be_too_large: says_too_long || matches!(status.as_u16(), 400 | 413 | 422),
                ..Self::permanent(format!(
                    "answered {status}; check OPENAI_BASE_URL, OPENAI_API_KEY and \
                     NIVARAN_EMBEDDING_MODEL"
                ))
            };
        }
        let header = response.headers().get(RETRY_AFTER);
        let seconds = header.and_then(|value| value.to_str().ok()?.parse().ok());
        Self {
            retry_after: seconds.map(Duration::from_secs),
            ..Self::retryable(format!("answered {status}"))
        }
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
        let Some(model) = self.embedding_model.clone().filter(|it| !it.is_empty()) else {
            return Ok(None);
        };
        let base = self.openai_base_url.trim_end_matches('/');
        let url = http_url(&format!("{base}/embeddings"))
            .map_err(|cause| anyhow::anyhow!("OPENAI_BASE_URL: {cause}"))?;
        let http = reqwest::Client::builder()
            .redirect(reqwest::redirect::Policy::none())
            .build()?;
        Ok(Some(Embedder {
            http,
            url,
            key: self.openai_api_key.clone(),
            model,
        }))
    }
}

impl Embedder {
    pub fn model(&self) -> &str {
        &self.model
    }

    /// One quick try, since somebody is waiting.
    pub(crate) async fn embed_question(&self, question: &str) -> Result<Vec<f32>, EmbeddingError> {
        let texts = [question.to_owned()];
        Ok(self.embed(&texts, QUESTION_TIMEOUT).await?.remove(0))
    }

    /// A vector for each chunk. Each batch gets three tries, with the pause that the service asks
    /// for. A chunk that is too long for the model goes in parts, whose vectors are added.
    pub async fn embed_chunks(&self, chunks: &[Chunk]) -> Result<Vec<Vec<f32>>, EmbeddingError> {
        let mut vectors = vec![Vec::new(); chunks.len()];
        let texts = chunks
            .iter()
            .map(|it| format!("{}\n{}", it.heading, it.text));
        let mut waiting: VecDeque<(usize, String)> = texts.enumerate().collect();
        let mut batch_size = BATCH_CHUNKS;
        while let Some((_, first)) = waiting.front() {
            let first_chars = first.chars().count();
            let batch = waiting.iter().take(batch_size);
            let texts: Vec<_> = batch.map(|(_, text)| text.clone()).collect();
            let embedded = (|| self.embed(&texts, BATCH_TIMEOUT))
                .retry(RETRY_PAUSES.into_iter())
                .when(|error| error.is_retryable)
                .adjust(|error, own_pause| {
                    // `own_pause` is `None` once the tries are used up.
                    let pause = error.retry_after.unwrap_or(own_pause?);
                    (pause <= LONGEST_PAUSE).then_some(pause)
                });
            match embedded.await {
                Err(error) if error.may_be_too_large && texts.len() > 1 => {
                    batch_size = texts.len() / 2;
                }
                Err(error) if error.may_be_too_large && first_chars > LEAST_CHARS => {
                    let parts = waiting.iter().flat_map(|(place, text)| {
                        cut(text, first_chars * 2 / 3).map(|part| (*place, part.to_owned()))
                    });
                    waiting = parts.collect();
                    batch_size = BATCH_CHUNKS;
                }
                embedded => {
                    for (part, (place, _)) in
                        embedded?.into_iter().zip(waiting.drain(..texts.len()))
                    {
                        let sum = &mut vectors[place];
                        sum.resize(part.len(), 0.0);
                        sum.iter_mut()
                            .zip(part)
                            .for_each(|(sum, part)| *sum += part);
                    }
                }
            }
        }
        Ok(vectors)
    }

    async fn embed(
        &self,
        texts: &[String],
        timeout: Duration,
    ) -> Result<Vec<Vec<f32>>, EmbeddingError> {
        let body = json!({ "model": self.model, "input": texts });
        let mut request = self
            .http
            .post(self.url.clone())
            .timeout(timeout)
            .json(&body);
        if let Some(key) = &self.key {
            request = request.bearer_auth(key.expose());
        }
        let response = request
            .send()
            .await
            .map_err(|_| EmbeddingError::retryable("did not answer"))?;
        if !response.status().is_success() {
            return Err(EmbeddingError::of_refusal(response).await);
        }
        let answer = response.json::<Answer>().await;
        let mut items = answer
            .map_err(|_| EmbeddingError::retryable("gave an answer that cannot be read"))?
            .data;
        // If the server gives no indexes, the vectors are in the order of the texts.
        let is_numbered = items.iter().any(|item| item.index > 0);
        items.sort_by_key(|item| item.index);
        let has_every_index = if is_numbered {
            items.iter().map(|item| item.index).eq(0..texts.len())
        } else {
            items.len() == texts.len()
        };
        if !has_every_index || !items.iter().all(Item::is_usable) {
            return Err(EmbeddingError::permanent(
                "did not give one vector for each text",
            ));
        }
        Ok(items.into_iter().map(|item| item.embedding).collect())
    }
}

#[derive(Deserialize)]
struct Answer {
    data: Vec<Item>,
}

#[derive(Deserialize)]
struct Item {
    /// Some servers leave out an index of 0.
    #[serde(default)]
    index: usize,
    embedding: Vec<f32>,
}

impl Item {
    fn is_usable(&self) -> bool {
        !self.embedding.is_empty() && self.embedding.iter().all(|number| number.is_finite())
    }
}
