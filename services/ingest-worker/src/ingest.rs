use std::sync::Arc;

use async_trait::async_trait;
use nivaran_embeddings::Embedder;
use nivaran_outbox::Waker;
use nivaran_queue::{Effect, Failure, Message, Processor, Queue};
use nivaran_store::documents::{self, Content, Embeddings, Standing, Upload};
use sha2::{Digest, Sha256};
use sqlx::PgPool;
use tracing::Instrument;

use crate::bucket::Bucket;
use crate::folder::Folder;
use crate::notification::{self, Notice};
use crate::{Object, read_document};

pub struct Ingester {
    pub pool: PgPool,
    pub waker: Waker,
    pub queue: Arc<dyn Queue>,
    pub bucket: Option<Bucket>,
    pub folder: Option<Folder>,
    pub embedder: Option<Embedder>,
}

#[async_trait]
impl Processor for Ingester {
    type Item = Vec<Notice>;

    fn decode(&self, message: &Message) -> Result<Vec<Notice>, Failure> {
        notification::parse(&message.body)
    }

    async fn apply(&self, messages: &[&Vec<Notice>]) -> Result<Vec<Effect>, Failure> {
        let mut effects = Vec::new();
        for notices in messages {
            // Each file commits by itself, so a bad one spares the others, which a redelivery finds stale.
            let mut results = Vec::new();
            for notice in *notices {
                results.push(
                    self.ingest(notice)
                        .instrument(self.span())
                        .await
                        .map_err(|failure| failure.about(notice.source())),
                );
            }
            let done = results.into_iter().collect::<Result<Vec<_>, _>>()?;
            effects.push(
                [Effect::Applied, Effect::Duplicate]
                    .into_iter()
                    .find(|effect| done.contains(effect))
                    .unwrap_or(Effect::Ignored),
            );
        }
        Ok(effects)
    }
}

impl Ingester {
    fn span(&self) -> tracing::Span {
        tracing::info_span!(
            target: "nivaran_ingest",
            parent: None,
            "process",
            otel.name = format!("process {}", self.queue.name()),
            otel.kind = "consumer",
            messaging.system = self.queue.system(),
            messaging.operation.name = "process",
            messaging.destination.name = self.queue.name(),
        )
    }

    async fn ingest(&self, notice: &Notice) -> Result<Effect, Failure> {
        let source = notice.source();
        if documents::is_overtaken(&mut *self.pool.acquire().await?, &source, &notice.sequencer).await? {
            return Ok(Effect::Duplicate);
        }
        let Some(Object { bytes, modified_at }) = self.read(notice).await? else {
            return Ok(Effect::Ignored);
        };
        // With the model in the digest, a file that is uploaded again after a change of model is embedded again.
        let digest = Sha256::new()
            .chain_update(&bytes)
            .chain_update(self.embedder.as_ref().map_or("", Embedder::model))
            .finalize()
            .into();
        let upload = Upload { source, sequencer: notice.sequencer.clone(), uploaded_at: modified_at, digest };
        let content = tokio::task::spawn_blocking(move || read_document(&bytes)).await;
        let content = content
            .map_err(|_| Failure::permanent("reading the file failed unexpectedly"))?
            .map_err(Failure::permanent)?;

        // Embedding is slow and costs money, so it is done outside the transaction, and only for what looks new.
        let foreseen =
            documents::standing(&mut *self.pool.acquire().await?, &upload, &content.header.doc_code).await?;
        let embeddings = if foreseen == Standing::New { self.embed(&content).await? } else { None };

        let mut transaction = self.pool.begin().await?;
        let standing = documents::admit(&mut transaction, &upload, &content.header.doc_code).await?;
        if standing == Standing::New {
            if self.embedder.is_some() && embeddings.is_none() {
                return Err(Failure::transient("another upload replaced the document meanwhile"));
            }
            documents::replace(&mut transaction, &upload, &content, embeddings).await?;
        }
        transaction.commit().await?;
        if standing != Standing::New {
            return Ok(Effect::Duplicate);
        }
        self.waker.wake();
        Ok(Effect::Applied)
    }

    async fn read(&self, notice: &Notice) -> Result<Option<Object>, Failure> {
        match (&notice.bucket, &self.bucket, &self.folder) {
            (Some(name), Some(bucket), _) => bucket.read(name, &notice.key).await,
            (None, _, Some(folder)) => folder.read(&notice.key, &notice.sequencer).await,
            (Some(_), None, _) => {
                Err(Failure::permanent("this worker reads S3 only when its queue is on SQS"))
            }
            (None, _, None) => {
                Err(Failure::permanent("this worker has no watched folder; set NIVARAN_INBOX"))
            }
        }
    }

    async fn embed(&self, content: &Content) -> Result<Option<Embeddings<'_>>, Failure> {
        let Some(embedder) = &self.embedder else { return Ok(None) };
        let texts: Vec<_> =
            content.chunks.iter().map(|chunk| format!("{}\n{}", chunk.heading, chunk.text)).collect();
        match embedder.embed_all(&texts).await {
            Ok(vectors) => Ok(Some((embedder.model(), vectors))),
            Err(error) if error.is_passing => Err(Failure::transient(error)),
            Err(error) => Err(Failure::permanent(error)),
        }
    }
}
