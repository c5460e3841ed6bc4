//! Turns a notification into a stored document.

use std::sync::Arc;

use async_trait::async_trait;
use nivaran_http::telemetry::{SpanError, in_span};
use nivaran_knowledge::GivenHeader;
use nivaran_knowledge::uploads::{self, Upload};
use nivaran_queue::{Effect, Failure, Message, Processor, Queue};

use crate::UploadedFile;
use crate::bucket::Bucket;
use crate::folder::Folder;
use crate::library::Library;
use crate::notification::{self, Notice};

pub struct Ingester {
    pub library: Arc<Library>,
    pub queue: Arc<dyn Queue>,
    pub bucket: Option<Bucket>,
    pub folder: Option<Folder>,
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
            messaging.operation.r#type = "process",
            messaging.destination.name = self.queue.name(),
        )
    }

    /// Ingests one message's files. Each commits by itself, so a bad one does not hold back the
    /// others. When the message is delivered again, those count as duplicates.
    async fn ingest_all(&self, notices: &[Notice]) -> Result<Effect, Failure> {
        let mut results = Vec::new();
        for notice in notices {
            let mut result = self.ingest_in_span(notice).await;
            if let (Ok(Effect::Ignored), Some(other)) = (&result, &notice.if_missing) {
                result = self.ingest_in_span(other).await;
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

    /// A notification names no trace, so each try starts one, and a failure is logged in it.
    async fn ingest_in_span(&self, notice: &Notice) -> Result<Effect, Failure> {
        let work = async {
            self.ingest(notice).await.inspect_err(|failure| {
                let source = notice.source();
                tracing::warn!(source, cause = failure.cause(), "a file was not ingested");
            })
        };
        in_span(self.span(), work, |failure| {
            SpanError::new(failure.class().as_str(), failure.cause())
        })
        .await
    }

    async fn ingest(&self, notice: &Notice) -> Result<Effect, Failure> {
        let source = notice.source();
        let (pool, sequencer) = (&self.library.pool, &notice.sequencer);
        if uploads::is_overtaken(&mut *pool.acquire().await?, &source, sequencer).await? {
            return Ok(Effect::Duplicate);
        }
        let Some(file) = self.read(notice).await? else {
            return Ok(Effect::Ignored);
        };
        let upload = Upload {
            source,
            sequencer: sequencer.clone(),
            uploaded_at: file.modified_at,
            digest: self.library.digest(&file),
        };
        let given = GivenHeader::Metadata(file.metadata);
        let (content, _room) = self.library.parse(file.bytes, given).await?;
        self.library.store(&upload, &content, None).await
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
}
