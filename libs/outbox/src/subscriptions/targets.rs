//! Reads a subscription as a destination of the engine.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use aws_config::Region;
use nivaran_postgres::with_timeout;
use nivaran_queue::address::{AwsSettings, region_of};
use nivaran_queue::{PostgresQueue, Queue, SqsQueue};
use nivaran_wire::SubscriptionKind;
use sqlx::PgPool;
use tokio::sync::Mutex;
use url::Url;

use super::call::WebhookClients;
use super::catch_up::catch_up;
use super::key::{KeyError, SecretsKeys};
use super::metrics::{Metrics, dispatched};
use super::schedule::Schedule;
use super::settings::DispatchSettings;
use super::webhooks::Stored;
use crate::delivery::*;

/// Each rotation within a day adds a signature to the header, up to this many.
const MAX_SIGNATURES: i64 = 10;
/// The longest pause before a delivery is tried again at a subscriber that is overloaded.
const MAX_BACKOFF: Duration = Duration::from_secs(300);
const QUEUE_LIMITS: Limits = Limits {
    claim_size: 200,
    in_flight: 800,
    bytes: 4 * 1024 * 1024,
    sends_singly: false,
};

pub(super) struct Targets {
    pub pool: PgPool,
    pub database_timeout: Duration,
    pub keys: SecretsKeys,
    pub settings: DispatchSettings,
    pub metrics: Arc<Metrics>,
    pub webhooks: WebhookClients,
    pub aws: AwsSettings,
    /// By region. Each is made when first needed, since many installations have no AWS settings.
    pub sqs_clients: Mutex<HashMap<Option<Region>, aws_sdk_sqs::Client>>,
}

#[async_trait]
impl Destinations for Targets {
    fn is_own_queue(&self) -> bool {
        false
    }

    async fn open(&self, id: i32) -> sqlx::Result<Option<Arc<Target>>> {
        let query = sqlx::query!(
            r#"SELECT name, kind, url, encrypted_url, key_id, ordered, retries, is_failing,
                      catch_up_after, state = 'active' AND throttled_until <= now() AS "is_sending!",
                      array(SELECT stored_secret FROM ops.subscription_secrets
                            WHERE subscription_id = $1 AND coalesce(expires_at > now(), true)
                            ORDER BY expires_at DESC NULLS FIRST LIMIT $2) AS "secrets!"
               FROM ops.subscriptions WHERE subscription_id = $1"#,
            id,
            MAX_SIGNATURES,
        );
        let row = with_timeout(self.database_timeout, query.fetch_optional(&self.pool)).await?;
        let Some(row) = row else { return Ok(None) };
        if row.catch_up_after.is_some() {
            catch_up(&self.pool, id, self.database_timeout).await?;
        }

        let to_queue = |queue| -> Box<dyn Sender> {
            Box::new(QueueSender {
                queue,
                subscription: Some((id, row.name.clone())),
                is_ordered: row.ordered,
            })
        };
        let refuse = |cause| -> Box<dyn Sender> { Box::new(Refusal(cause)) };
        let (mut limits, mut only_tests) = (QUEUE_LIMITS, !row.is_sending);
        let sender = match row.kind.parse().map_err(unreadable)? {
            SubscriptionKind::Postgres => {
                to_queue(Arc::new(PostgresQueue::new(self.pool.clone(), &row.name)))
            }
            SubscriptionKind::Sqs => {
                let url = row.url.unwrap_or_default().parse().map_err(unreadable)?;
                let queue = self.sqs_queue(&url).await;
                queue.map_or_else(|error| refuse(error.to_string()), to_queue)
            }
            SubscriptionKind::Webhook => {
                limits.claim_size = self.settings.webhook_concurrency.into();
                (limits.in_flight, limits.sends_singly) = (limits.claim_size, true);
                let stored = Stored {
                    subscription_id: id,
                    url: row.url,
                    encrypted_url: row.encrypted_url,
                    key_id: row.key_id,
                    secrets: row.secrets,
                };
                match stored.decrypt(&self.keys) {
                    Ok((url, secrets)) => {
                        (self.webhooks.sender(&row.name, url, secrets)).unwrap_or_else(refuse)
                    }
                    // Its deliveries are left for a relay that has the key.
                    Err(cause) => {
                        only_tests = true;
                        self.report(id, &row.name, cause).await?;
                        refuse(cause.to_string())
                    }
                }
            }
        };
        let retries = match row.retries {
            Some(pauses) => Schedule::parse(&pauses).map_err(unreadable)?,
            None => self.settings.webhook_retries.clone(),
        };
        Ok(Some(Arc::new(Target {
            subscription: Some(row.name),
            sender,
            limits,
            retries: Some(retries.0),
            max_backoff: MAX_BACKOFF,
            is_failing: row.is_failing,
            only_tests,
        })))
    }

    fn count(&self, target: &Target, counts: Drained) {
        let name = target.subscription.as_deref().unwrap_or_default();
        self.metrics.count(name, dispatched(counts));
    }
}

impl Targets {
    /// A subscriber's queue may be in another region than the relay.
    async fn sqs_queue(&self, url: &Url) -> anyhow::Result<Arc<dyn Queue>> {
        let region = region_of(url);
        let mut clients = self.sqs_clients.lock().await;
        if !clients.contains_key(&region) {
            let mut config = self.aws.load().await?;
            if region.is_some() {
                config = config.into_builder().region(region.clone()).build();
            }
            clients.insert(region.clone(), aws_sdk_sqs::Client::new(&config));
        }
        let queue = SqsQueue::new(clients[&region].clone(), url.as_str());
        Ok(Arc::new(queue.with_timeout(self.aws.queue_timeout)))
    }

    /// Logs that a webhook cannot be decrypted, and makes that its last error, at most once a minute.
    async fn report(&self, id: i32, subscription: &str, cause: KeyError) -> sqlx::Result<()> {
        let update = sqlx::query!(
            "UPDATE ops.subscriptions SET last_error = $2, last_error_at = now()
             WHERE subscription_id = $1
               AND (last_error = $2 AND last_error_at > now() - interval '1 minute') IS NOT TRUE",
            id,
            cause.to_string(),
        );
        let updated = with_timeout(self.database_timeout, update.execute(&self.pool)).await?;
        if updated.rows_affected() > 0 {
            tracing::error!(subscription, %cause, "a webhook's deliveries are waiting");
        }
        Ok(())
    }
}

/// Stands in for a sender that could not be made, and gives the cause for each delivery.
struct Refusal(String);

#[async_trait]
impl Sender for Refusal {
    async fn send(&self, batch: Vec<Outbound>) -> Vec<Attempt> {
        vec![Attempt::failed(&self.0, Advice::Retry(None)); batch.len()]
    }
}

fn unreadable(cause: impl Into<sqlx::error::BoxDynError>) -> sqlx::Error {
    sqlx::Error::Decode(cause.into())
}
