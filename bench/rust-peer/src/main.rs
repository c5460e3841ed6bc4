//! awa as a relay and as a worker, and PgQ as a relay with the AWS SDK for Rust.

use std::env::{args, var};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use awa::{Client, JobArgs, JobError, JobResult, QueueConfig, QueueStorage, QueueStorageConfig};
use aws_sdk_sqs::types::{MessageAttributeValue, SendMessageBatchRequestEntry};
use futures_util::{StreamExt, TryStreamExt};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sqlx::PgPool;
use tokio::sync::{mpsc, oneshot};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// An envelope.
#[derive(Serialize, Deserialize, JobArgs)]
#[serde(transparent)]
struct Event(Value);

impl Event {
    fn id(&self) -> String {
        self.0["event_id"].as_str().unwrap_or_default().to_owned()
    }
}

#[tokio::main]
async fn main() -> Result<()> {
    let options = sqlx::postgres::PgPoolOptions::new().max_connections(20);
    let pool = options.connect(&var("DATABASE_URL")?).await?;
    match args().nth(1).unwrap_or_default().as_str() {
        "migrate" => migrate(&pool).await,
        "fill" => fill(&pool, &args().nth(2).context("give a query")?).await,
        "awa-relay" => awa_relay(pool).await,
        "awa-worker" => awa_worker(pool).await,
        "pgq-relay" => pgq_relay(pool).await,
        other => bail!("unknown command {other}"),
    }
}

/// A worker's first start moves a new database to awa's queue storage.
async fn migrate(pool: &PgPool) -> Result<()> {
    awa::migrations::run(pool).await?;
    let idle = |_: Event, _: &_| async { Ok(JobResult::Completed) };
    let client = builder(pool).register::<Event, _, _>(idle).build()?;
    client.start().await?;
    client.shutdown(Duration::from_secs(5)).await;
    Ok(())
}

async fn fill(pool: &PgPool, query: &str) -> Result<()> {
    let storage = QueueStorage::new(QueueStorageConfig::default())?;
    let envelopes: Vec<Value> = sqlx::query_scalar(query).fetch_all(pool).await?;
    for chunk in envelopes.chunks(1000) {
        let jobs = (chunk.iter()).map(|one| awa::model::insert::params(&Event(one.clone())));
        let jobs = jobs.collect::<Result<Vec<_>, _>>()?;
        storage.enqueue_params_copy(pool, &jobs).await?;
    }
    Ok(())
}

/// awa's manual advises 1,024 workers for short jobs at a high rate, and one claimer.
fn builder(pool: &PgPool) -> awa::ClientBuilder {
    let config = QueueConfig {
        max_workers: 1024,
        ..QueueConfig::default()
    };
    Client::builder(pool.clone()).queue("default", config)
}

/// The benchmark holds this lock until it starts its clock.
async fn await_start(pool: &PgPool) -> Result<()> {
    println!("ready");
    let wait = sqlx::query("SELECT FROM pg_advisory_xact_lock_shared(1)");
    wait.execute(pool).await?;
    Ok(())
}

async fn run(client: Client, pool: &PgPool) -> Result<()> {
    await_start(pool).await?;
    client.start().await?;
    std::future::pending().await
}

async fn awa_worker(pool: PgPool) -> Result<()> {
    let effects = pool.clone();
    let apply = move |event: Event, _: &_| {
        let pool = effects.clone();
        async move {
            let insert = sqlx::query("INSERT INTO effects VALUES ($1) ON CONFLICT DO NOTHING");
            let inserted = insert.bind(event.id()).execute(&pool).await;
            inserted.map_err(JobError::retryable)?;
            Ok(JobResult::Completed)
        }
    };
    let client = builder(&pool).register::<Event, _, _>(apply).build()?;
    run(client, &pool).await
}

/// A job completes once SQS has confirmed it. Jobs that wait together share a call.
async fn awa_relay(pool: PgPool) -> Result<()> {
    let sqs = Sqs::new().await?;
    let (sender, mut waiting) = mpsc::unbounded_channel();
    tokio::spawn(async move {
        let mut batch = Vec::new();
        while waiting.recv_many(&mut batch, 10).await > 0 {
            if batch.len() < 10 {
                tokio::time::sleep(Duration::from_millis(1)).await;
                batch.extend(std::iter::from_fn(|| waiting.try_recv().ok()).take(10 - batch.len()));
            }
            let (messages, answers): (Vec<_>, Vec<oneshot::Sender<()>>) = batch.drain(..).unzip();
            let sqs = sqs.clone();
            tokio::spawn(async move {
                // The benchmark counts every message, so a failure ends the run.
                if let Err(error) = sqs.send(messages).await {
                    eprintln!("{error:?}");
                    std::process::exit(1);
                }
                for answer in answers {
                    let _ = answer.send(());
                }
            });
        }
    });
    let publish = move |event: Event, _: &_| {
        let (answer, confirmed) = oneshot::channel();
        let _ = sender.send(((event.id(), event.0.to_string()), answer));
        async move {
            confirmed.await.map_err(JobError::retryable)?;
            Ok(JobResult::Completed)
        }
    };
    let client = builder(&pool).register::<Event, _, _>(publish).build()?;
    run(client, &pool).await
}

async fn pgq_relay(pool: PgPool) -> Result<()> {
    let sqs = Sqs::new().await?;
    await_start(&pool).await?;
    loop {
        let next = sqlx::query_scalar("SELECT pgq.next_batch('events', 'peer')");
        let Some::<i64>(batch) = next.fetch_one(&pool).await? else {
            tokio::time::sleep(Duration::from_millis(20)).await;
            continue;
        };
        let events = sqlx::query_as("SELECT ev_extra1, ev_data FROM pgq.get_batch_events($1)");
        let sends = events.bind(batch).fetch(&pool).try_chunks(10);
        let sends = sends.map(|messages| {
            let sqs = sqs.clone();
            async move { tokio::spawn(async move { sqs.send(messages?).await }).await? }
        });
        sends.buffer_unordered(120).try_collect::<()>().await?;
        let finish = sqlx::query("SELECT FROM pgq.finish_batch($1)");
        finish.bind(batch).execute(&pool).await?;
    }
}

#[derive(Clone)]
struct Sqs {
    client: aws_sdk_sqs::Client,
    url: String,
}

impl Sqs {
    async fn new() -> Result<Self> {
        Ok(Self {
            client: aws_sdk_sqs::Client::new(&aws_config::load_from_env().await),
            url: var("NIVARAN_EVENTS_QUEUE")?,
        })
    }

    /// Each message is an event's id and its body.
    async fn send(&self, messages: Vec<(String, String)>) -> Result<()> {
        let mut request = self.client.send_message_batch().queue_url(&self.url);
        for (position, (event_id, body)) in messages.into_iter().enumerate() {
            let attribute = MessageAttributeValue::builder().data_type("String");
            let entry = SendMessageBatchRequestEntry::builder()
                .id(position.to_string())
                .message_attributes("event_id", attribute.string_value(event_id).build()?)
                .message_body(body);
            request = request.entries(entry.build()?);
        }
        ensure!(request.send().await?.failed.is_empty(), "SQS failed some");
        Ok(())
    }
}
