//! A shop that reserves stock once for each order. It needs only an empty database in
//! `DATABASE_URL`.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use nivaran_envelope::{Event, new_id};
use nivaran_outbox::{
    Handler, Handlers, Received, Relay, RelaySettings, Upkeep, UpkeepSettings, enqueue,
};
use nivaran_queue::{Consumer, ConsumerSettings, Failure, PostgresQueue, QueueSpec};
use serde::{Deserialize, Serialize};
use sqlx::{PgPool, Postgres, Transaction};

#[derive(Serialize, Deserialize)]
struct OrderPlaced {
    quantity: i32,
}

impl Event for OrderPlaced {
    const TYPE: &str = "OrderPlaced";
    const AGGREGATE: &str = "order";
}

struct ReserveStock;

#[async_trait]
impl Handler for ReserveStock {
    type Event = OrderPlaced;

    async fn handle(
        &self,
        transaction: &mut Transaction<'static, Postgres>,
        events: &[Received<'_, OrderPlaced>],
    ) -> Result<(), Failure> {
        for event in events {
            let reserve = sqlx::query("INSERT INTO reservations VALUES ($1, $2)");
            reserve
                .bind(&event.envelope.aggregate_id)
                .bind(event.payload.quantity)
                .execute(&mut **transaction)
                .await?;
        }
        Ok(())
    }
}

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let url = std::env::var("DATABASE_URL").map_err(|_| "set DATABASE_URL to an empty database")?;
    let pool = PgPool::connect(&url).await?;
    nivaran_outbox::migrate(&pool).await?;
    let tables = "CREATE TABLE IF NOT EXISTS orders (id text);
                  CREATE TABLE IF NOT EXISTS reservations (order_id text, quantity int)";
    sqlx::raw_sql(tables).execute(&pool).await?;

    // The order and its event commit together.
    let order_id = new_id("ord");
    let mut transaction = pool.begin().await?;
    sqlx::query("INSERT INTO orders VALUES ($1)")
        .bind(&order_id)
        .execute(&mut *transaction)
        .await?;
    enqueue(&mut transaction, &order_id, &OrderPlaced { quantity: 3 }).await?;
    transaction.commit().await?;

    // `SqsQueue::new(client, url)` would do as well. A service calls `run` where this calls `drain`
    // or `run_once`.
    let queue = Arc::new(
        PostgresQueue::provision(PgPool::connect(&url).await?, &QueueSpec::new("orders")).await?,
    );
    let handlers = Handlers::register(pool.clone(), "warehouse", &*queue)
        .await?
        .on(ReserveStock);
    let relay = Relay::new(pool.clone(), queue.clone(), RelaySettings::default());
    let consumer = Arc::new(Consumer::new(
        queue,
        pool,
        handlers,
        ConsumerSettings::default(),
    ));
    let upkeep = Upkeep::new(consumer.clone(), UpkeepSettings::default());

    let published = relay.drain(Duration::from_secs(5)).await?.published;
    let processed = consumer.drain(Duration::from_secs(5)).await?.processed;
    upkeep.run_once(Duration::from_secs(5)).await?;
    println!("Published {published}, and reserved stock for {processed}.");
    Ok(())
}
