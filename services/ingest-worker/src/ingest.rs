//! Turns a notification into a stored document.

use std::sync::Arc;

use async_trait::async_trait;
use nivaran_knowledge::uploads::{self, Embeddings, Freshness, Upload};
use nivaran_knowledge::{
    Content, Embedder, GivenHeader, MAX_DOCUMENT_BYTES, ReadError, read_document,
};
use nivaran_outbox::Waker;
use nivaran_queue::{Effect, Failure, Message, Processor, Queue};
use sha2::{Digest, Sha256};
use sqlx::PgPool;
use tokio::sync::Semaphore;
use tracing::Instrument;

use crate::UploadedFile;
use crate::bucket::Bucket;
use crate::folder::Folder;
use crate::notification::{self, Notice};

pub struct Ingester {
    pub pool: PgPool,
    pub waker: Waker,
    pub queue: Arc<dyn Queue>,
    pub bucket: Option<Bucket>,
    pub folder: Option<Folder>,
    pub embedder: Option<Embedder>,
    /// A permit for each byte of the files that are being parsed and stored, which takes several
    /// times their size. So large files take turns, and small ones go together.
    pub memory: Semaphore,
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
            effects.push(self.ingest_all(notices).await?);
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

    /// Ingests one message's files. Each commits by itself, so a bad one does not hold back the
    /// others. When the message is delivered again, those count as duplicates.
    async fn ingest_all(&self, notices: &[Notice]) -> Result<Effect, Failure> {
        let mut results = Vec::new();
        for notice in notices {
            let mut result = self.ingest(notice).instrument(self.span()).await;
            if let (Ok(Effect::Ignored), Some(other)) = (&result, &notice.if_missing) {
                result = self.ingest(other).instrument(self.span()).await;
            }
            results.push(result.map_err(|failure| failure.about(notice.source())));
        }
        let effects = results.into_iter().collect::<Result<Vec<_>, _>>()?;
        Ok(if effects.contains(&Effect::Applied) {
            Effect::Applied
        } else if effects.contains(&Effect::Duplicate) {
            Effect::Duplicate
        } else {
            Effect::Ignored
        })
    }

    async fn ingest(&self, notice: &Notice) -> Result<Effect, Failure> {
        let source = notice.source();
        if uploads::is_overtaken(&mut *self.pool.acquire().await?, &source, &notice.sequencer)
            .await?
        {
            return Ok(Effect::Duplicate);
        }
        let Some(file) = self.read(notice).await? else {
            return Ok(Effect::Ignored);
        };
        let upload = Upload {
            source,
            sequencer: notice.sequencer.clone(),
            uploaded_at: file.modified_at,
            digest: self.digest(&file),
        };
        let size = (file.bytes.len() as u64).min(MAX_DOCUMENT_BYTES) as u32;
        let _room = self.memory.acquire_many(size).await;
        let given = GivenHeader::Metadata(file.metadata);
        let content = tokio::task::spawn_blocking(move || read_document(&file.bytes, &given))
            .await
            .map_err(|_| Failure::permanent("reading the file failed unexpectedly"))?
            .map_err(|error| match error {
                ReadError::Refused(_) => Failure::permanent(error),
                ReadError::NotRun(_) => Failure::transient(error),
            })?;
        self.store(&upload, &content).await
    }

    /// With the model in the digest, a file that is uploaded again after a change of model is
    /// embedded again. With the metadata in it, a change of class alone takes effect.
    fn digest(&self, file: &UploadedFile) -> [u8; 32] {
        let model = self.embedder.as_ref().map_or("", Embedder::model);
        let mut digest = Sha256::new().chain_update(&file.bytes).chain_update(model);
        for (key, value) in &file.metadata {
            digest.update(format!("\0{key}\0{value}"));
        }
        digest.finalize().into()
    }

    async fn store(&self, upload: &Upload, content: &Content) -> Result<Effect, Failure> {
        let doc_code = &content.header.doc_code;
        // Embedding is slow and costs money, so it is done outside the transaction, and only for
        // what looks new.
        let expected =
            uploads::freshness(&mut *self.pool.acquire().await?, upload, doc_code).await?;
        let embeddings = if expected == Freshness::New {
            self.embed(content).await?
        } else {
            None
        };

        let mut transaction = self.pool.begin().await?;
        if uploads::lock_and_record(&mut transaction, upload, doc_code).await? != Freshness::New {
            transaction.commit().await?;
            return Ok(Effect::Duplicate);
        }
        if self.embedder.is_some() && embeddings.is_none() {
            return Err(Failure::transient(
                "another upload replaced the document meanwhile",
            ));
        }
        uploads::replace_document(&mut transaction, upload, content, embeddings.as_ref()).await?;
        transaction.commit().await?;
        self.waker.wake();
        Ok(Effect::Applied)
    }

    async fn read(&self, notice: &Notice) -> Result<Option<UploadedFile>, Failure> {
        match (&notice.bucket, &self.bucket, &self.folder) {
            (Some(name), Some(bucket), _) => bucket.read(name, &notice.key).await,
            (None, _, Some(folder)) => folder.read(&notice.key, &notice.sequencer).await,
            (Some(_), None, _) => Err(Failure::permanent(
                "this worker reads S3 only when its queue is on SQS",
            )),
            (None, _, None) => Err(Failure::permanent(
                "this worker has no watched folder; set NIVARAN_INBOX",
            )),
        }
    }

    async fn embed(&self, content: &Content) -> Result<Option<Embeddings<'_>>, Failure> {
        let Some(embedder) = &self.embedder else {
            return Ok(None);
        };
        match embedder.embed_chunks(&content.chunks).await {
            Ok(vectors) => Ok(Some(Embeddings {
                model: embedder.model(),
                vectors,
            })),
            Err(error) if error.is_retryable => Err(Failure::transient(error)),
            Err(error) => Err(Failure::permanent(error)),
        }
    }
}
