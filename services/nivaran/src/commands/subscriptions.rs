use std::time::Duration;

use anyhow::{bail, ensure};
use nivaran_api::endpoints::*;
use nivaran_api::{
    Client, ClientError, DeliveriesChanged, Delivery, DeliveryQuery, DeliverySelection,
    DeliveryState, OperatorReason, SavedSubscription, Subscription, SubscriptionKind,
    SubscriptionRequest, SubscriptionStart,
};
use tokio::time::{Instant, sleep};

use super::one_of;
use crate::data_dir::DataDir;
use crate::locate::Services;
use crate::output::{Output, page_end, printable, short_time};

/// How long `test` waits for a relay to make its call.
const TEST_TIMEOUT: Duration = Duration::from_secs(90);

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    services: Services,
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Create a subscription, or replace its settings; a new webhook's secret is printed once
    #[command(visible_alias = "create")]
    Put(Put),
    /// Show every subscription and its backlog
    List,
    /// Show one subscription and its backlog
    Show { name: String },
    /// Delete a subscription, and give up what it has not been sent
    Delete { name: String },
    /// Stop sending, and keep its events
    Pause(Named),
    /// Send again, after a pause or a 410
    Resume(Named),
    /// Send one test event, and wait for the result
    Test(Named),
    /// Print a new secret; the old one signs too for a day
    RotateSecret(Named),
    /// Show deliveries, newest first, with the last attempt of each
    Deliveries {
        name: String,
        /// pending, failed, delivered or discarded
        #[arg(long, value_parser = one_of::<DeliveryState>)]
        state: Option<DeliveryState>,
        /// At most 200
        #[arg(long, default_value_t = 50)]
        limit: i64,
        /// Where the last page ended
        #[arg(long)]
        cursor: Option<String>,
    },
    /// Send deliveries again: those of the named events, or all that failed
    Retry {
        #[command(flatten)]
        chosen: Chosen,
        /// Also try at once those that wait for their next try
        #[arg(long, conflicts_with = "event_ids")]
        all_pending: bool,
    },
    /// Give deliveries up: those of the named events, or all that failed
    Discard(Chosen),
    /// Show the types of event that can be subscribed to
    Types,
    /// Make a type that your own programs write known, so that it can be subscribed to
    RegisterType { name: String },
}

#[derive(clap::Args)]
struct Put {
    name: String,
    #[command(flatten)]
    destination: Destination,
    /// The event types that it gets, separated by commas
    #[arg(long, required = true, value_delimiter = ',', visible_alias = "type")]
    types: Vec<String>,
    /// Send each key's events in order
    #[arg(long)]
    ordered: bool,
    /// now, or earliest to begin with the oldest event that is kept
    #[arg(long, value_parser = one_of::<SubscriptionStart>)]
    start: Option<SubscriptionStart>,
    /// The pauses between tries, such as 5s,5m,2h [default: the relay's]
    #[arg(long, value_delimiter = ',')]
    retries: Option<Vec<String>>,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct Destination {
    /// Call this URL
    #[arg(long, value_name = "URL")]
    webhook: Option<String>,
    /// Send to the SQS queue at this URL
    #[arg(long, value_name = "URL")]
    sqs: Option<String>,
    /// Send to a PostgreSQL queue with the subscription's name
    #[arg(long)]
    postgres: bool,
}

#[derive(clap::Args)]
struct Named {
    name: String,
    /// For the audit log
    #[arg(long)]
    reason: Option<String>,
}

#[derive(clap::Args)]
struct Chosen {
    #[command(flatten)]
    subscription: Named,
    event_ids: Vec<String>,
}

pub async fn run(args: Args, dir: &DataDir, out: Output) -> anyhow::Result<()> {
    let client = args.services.client(dir, "core-api")?;
    let show = |subscription: Subscription| out.show(&subscription, describe(&subscription));
    match args.action {
        Action::Put(put) => show_saved(
            &client
                .call(PUT_SUBSCRIPTION.at(&put.name).with(&put.request()))
                .await?,
            out,
        ),
        Action::List => {
            let all = client.all(LIST_SUBSCRIPTIONS).await?;
            let none = all.is_empty().then(|| "There are no subscriptions.".into());
            out.show(&all, all.iter().flat_map(describe).chain(none))
        }
        Action::Show { name } => show(client.call(GET_SUBSCRIPTION.at(&name)).await?),
        Action::Delete { name } => {
            client.call(DELETE_SUBSCRIPTION.at(&name)).await?;
            out.show(
                &serde_json::json!({ "deleted": name }),
                [format!("Deleted {name}.")],
            )
        }
        Action::Pause(Named { name, reason }) => show(
            client
                .call(
                    PAUSE_SUBSCRIPTION
                        .at(&name)
                        .with(&OperatorReason { reason }),
                )
                .await?,
        ),
        Action::Resume(Named { name, reason }) => show(
            client
                .call(
                    RESUME_SUBSCRIPTION
                        .at(&name)
                        .with(&OperatorReason { reason }),
                )
                .await?,
        ),
        Action::Test(named) => test(&client, named, out).await,
        Action::RotateSecret(Named { name, reason }) => show_saved(
            &client
                .call(
                    ROTATE_SUBSCRIPTION_SECRET
                        .at(&name)
                        .with(&OperatorReason { reason }),
                )
                .await?,
            out,
        ),
        Action::Deliveries {
            name,
            state,
            limit,
            cursor,
        } => {
            let query = DeliveryQuery {
                state,
                event_id: None,
                limit: Some(limit),
                cursor,
            };
            let page = client.call(LIST_DELIVERIES.at(&name).with(&query)).await?;
            out.show(
                &page,
                page.items
                    .iter()
                    .map(describe_delivery)
                    .chain(page_end(&page)),
            )
        }
        Action::Types => {
            let all = client.all(LIST_EVENT_TYPES).await?;
            out.show(&all, all.iter().map(|known| known.name.clone()))
        }
        Action::RegisterType { name } => {
            let known = client.call(PUT_EVENT_TYPE.at(&name)).await?;
            out.show(&known, [format!("{name} can be subscribed to.")])
        }
        Action::Retry {
            chosen,
            all_pending,
        } => {
            repair(
                chosen,
                all_pending,
                "to be sent again",
                out,
                async |name, selection| {
                    client.call(RETRY_DELIVERIES.at(name).with(selection)).await
                },
            )
            .await
        }
        Action::Discard(chosen) => {
            repair(chosen, false, "discarded", out, async |name, selection| {
                client
                    .call(DISCARD_DELIVERIES.at(name).with(selection))
                    .await
            })
            .await
        }
    }
}

impl Put {
    fn request(&self) -> SubscriptionRequest {
        let (kind, url) = match (&self.destination.webhook, &self.destination.sqs) {
            (Some(url), _) => (SubscriptionKind::Webhook, Some(url.clone())),
            (_, Some(url)) => (SubscriptionKind::Sqs, Some(url.clone())),
            (None, None) => (SubscriptionKind::Postgres, None),
        };
        SubscriptionRequest {
            kind,
            url,
            types: self
                .types
                .iter()
                .map(|name| name.trim().to_owned())
                .collect(),
            ordered: Some(self.ordered),
            start: self.start,
            retries: self.retries.clone(),
        }
    }
}

async fn test(client: &Client, Named { name, reason }: Named, out: Output) -> anyhow::Result<()> {
    let sent = client
        .call(TEST_SUBSCRIPTION.at(&name).with(&OperatorReason { reason }))
        .await?;
    let query = DeliveryQuery {
        event_id: Some(sent.event_id),
        ..DeliveryQuery::default()
    };
    let deadline = Instant::now() + TEST_TIMEOUT;
    while Instant::now() < deadline {
        sleep(Duration::from_millis(200)).await;
        if let Some(delivery) = client
            .call(LIST_DELIVERIES.at(&name).with(&query))
            .await?
            .items
            .pop()
            && let Some(attempt) = delivery.attempts.last()
        {
            out.show(&delivery, [describe_delivery(&delivery)])?;
            return match &attempt.cause {
                Some(cause) => bail!("the test failed: {}", printable(cause)),
                None => Ok(()),
            };
        }
    }
    bail!("no relay has sent the test within {TEST_TIMEOUT:?}; is one running?")
}

async fn repair(
    chosen: Chosen,
    all_pending: bool,
    what_became: &str,
    out: Output,
    call: impl AsyncFn(&str, &DeliverySelection) -> Result<DeliveriesChanged, ClientError>,
) -> anyhow::Result<()> {
    let Named { name, reason } = chosen.subscription;
    let selection = DeliverySelection {
        event_ids: Some(chosen.event_ids).filter(|ids| !ids.is_empty()),
        all_pending,
        reason,
    };
    let done = call(&name, &selection).await?;
    let more = if done.complete {
        ""
    } else {
        " There are more; run this again for them."
    };
    out.show(
        &done,
        [format!("Deliveries {what_became}: {}.{more}", done.changed)],
    )?;
    ensure!(
        done.not_found.is_empty(),
        "{name} has no delivery of {}",
        done.not_found.join(", ")
    );
    Ok(())
}

fn show_saved(saved: &SavedSubscription, out: Output) -> anyhow::Result<()> {
    let mut lines = describe(&saved.subscription);
    lines.extend(
        saved
            .warnings
            .iter()
            .map(|warning| format!("Warning: {warning}.")),
    );
    lines.extend(
        saved
            .secret
            .iter()
            .map(|secret| format!("Secret, shown only this once: {secret}")),
    );
    out.show(saved, lines)
}

fn describe(subscription: &Subscription) -> Vec<String> {
    let Subscription {
        name,
        kind,
        state,
        pending,
        delayed,
        failed,
        ..
    } = subscription;
    let order = if subscription.ordered {
        ", ordered"
    } else {
        ""
    };
    let place = match subscription.url.as_deref() {
        Some(url) => url,
        None if *kind == SubscriptionKind::Webhook => "whose URL cannot be decrypted",
        None => name,
    };
    let age = |seconds: f64| humantime::format_duration(Duration::from_secs(seconds as u64));
    let mut lines = vec![
        format!("{name}: {state}{order}, {kind} {place}"),
        format!("  types       {}", subscription.types.join(", ")),
        format!("  backlog     {pending} pending, {delayed} delayed, {failed} failed"),
    ];
    if subscription.catching_up {
        lines.push("              and earlier events are still being collected".into());
    }
    if let Some(count @ 1..) = subscription.dead_letters {
        lines.push(format!("  dead        {count} in {name}-dlq"));
    }
    if let Some(time) = subscription.throttled_until {
        lines.push(format!(
            "  throttled   until {}, at its own request",
            short_time(time)
        ));
    }
    if let Some(retries) = &subscription.retries {
        lines.push(format!("  retries     {}", retries.join(", ")));
    }
    if let Some(seconds) = subscription.oldest_held_age_seconds {
        lines.push(format!("  oldest      {}, kept from pruning", age(seconds)));
    }
    if let (Some(cause), Some(time)) = (&subscription.last_error, subscription.last_error_at) {
        lines.push(format!("  last error  {}: {cause}", short_time(time)));
    }
    lines
}

fn describe_delivery(delivery: &Delivery) -> String {
    let Delivery {
        event_id,
        event_type,
        ordering_key,
        state,
        ..
    } = delivery;
    let mut line = format!("{event_id}  {state:<9}  {event_type} {ordering_key}");
    if let Some(cause) = delivery
        .attempts
        .last()
        .and_then(|attempt| attempt.cause.as_ref())
    {
        line += &format!(": {cause}");
    }
    match delivery.next_attempt_at {
        Some(time) => line += &format!("; next try {}", short_time(time)),
        None if *state == DeliveryState::Pending => line += "; waits for an earlier event",
        None => {}
    }
    line
}
