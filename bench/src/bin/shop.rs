//! Nivaran's side of the path on PostgreSQL alone: the libraries, with one small insert as the effect.

use std::sync::Arc;

use async_trait::async_trait;
use nivaran_envelope::Event;
use nivaran_outbox::{Handler, Handlers, Received, Relay, RelaySettings, Upkeep, UpkeepSettings};
use nivaran_postgres::{DbTransaction, PoolSettings};
use nivaran_queue::{Consumer, ConsumerSettings, Failure, PostgresQueue, QueueSpec};
use tokio_util::sync::CancellationToken;

#[derive(serde::Serialize, serde::Deserialize)]
struct Raised {}

impl Event for Raised {
    const TYPE: &str = "DisputeRaised";
    const AGGREGATE: &str = "dispute";
}

struct Insert;

#[async_trait]
impl Handler for Insert {
    type Event = Raised;

    async fn handle(
        &self,
        transaction: &mut DbTransaction,
        events: &[Received<'_, Raised>],
    ) -> Result<(), Failure> {
        let ids = Vec::from_iter(events.iter().map(|event| &event.envelope.event_id));
        let insert = "INSERT INTO effects SELECT unnest($1::text[]) ON CONFLICT DO NOTHING";
        let insert = sqlx::query(insert).bind(ids);
        insert.execute(&mut **transaction).await?;
        Ok(())
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    let url = std::env::var("DATABASE_URL")?;
    let pool = nivaran_postgres::connect("shop", &url, PoolSettings::default()).await?;
    let queue = Arc::new(PostgresQueue::provision(pool.clone(), &QueueSpec::new("orders")).await?);
    let relay = Relay::new(pool.clone(), queue.clone(), RelaySettings::default());
    let handlers = Handlers::register(pool.clone(), "shop", &*queue).await?;
    let mut settings = ConsumerSettings::default();
    settings.batch_size = 100;
    let consumer = Arc::new(Consumer::new(queue, pool, handlers.on(Insert), settings));
    let upkeep = Upkeep::new(consumer.clone(), UpkeepSettings::default());
    println!("ready");
    let stop = CancellationToken::new();
    tokio::join!(relay.run(&stop), consumer.run(&stop), upkeep.run(&stop));
    Ok(())
}
