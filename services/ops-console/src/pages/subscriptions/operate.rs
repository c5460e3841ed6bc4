//! What an operator does with a subscription and its deliveries.

use nivaran_api::{DeliveriesChanged, DeliverySelection, OperatorReason, Subscription};
use serde::Deserialize;

use crate::describe::subscriptions::{facts, path};
use crate::pages::prelude::*;

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Operation {
    Pause,
    Resume,
    Test,
    RotateSecret,
    Retry,
    RetryAll,
    Discard,
    Delete,
}

struct Operate {
    subscription: Subscription,
    operation: Operation,
    /// The deliveries that were ticked.
    event_ids: Vec<String>,
}

pub async fn form(visit: Visit, Path((name, action)): Path<(String, String)>) -> PageResult {
    let operation = parse_enum(&action).ok_or_else(PageError::not_found)?;
    match operation {
        Operation::Delete => visit.require(DELETE_SUBSCRIPTION)?,
        _ => visit.require(PAUSE_SUBSCRIPTION)?,
    }
    let subscription = visit.api.call(GET_SUBSCRIPTION.at(&name)).await?;
    let event_ids = visit.query.all("id");
    if event_ids.is_empty() && matches!(operation, Operation::Retry | Operation::Discard) {
        return Ok(visit.done(&path(&name), Notice::bad("Tick the deliveries first.")));
    }
    let action = Operate {
        subscription,
        operation,
        event_ids,
    };
    form::run(&visit, &action).await
}

fn outcome(changed: DeliveriesChanged, what: &str, tell: fn(String) -> Notice) -> Notice {
    let done = format!("{} {what}.", count(changed.changed, "delivery"));
    match (changed.changed, changed.complete) {
        (0, _) => Notice::bad("Nothing was done: no delivery was left to change."),
        (_, false) => Notice::waiting(format!("{done} More are left; do it again for those.")),
        (_, true) => tell(done),
    }
}

impl FormAction for Operate {
    fn form(&self) -> Form {
        let name = &self.subscription.name;
        let chosen = count(self.event_ids.len(), "delivery");
        let (title, button) = match self.operation {
            Operation::Pause => (format!("Pause {name}"), Some("Pause")),
            Operation::Resume => (format!("Resume {name}"), Some("Resume")),
            Operation::Test => (format!("Send a test to {name}"), Some("Send the test")),
            Operation::Retry => (format!("Retry {chosen} to {name}"), Some("Retry")),
            Operation::RetryAll => (format!("Retry all that failed to {name}"), Some("Retry")),
            Operation::RotateSecret => (format!("Rotate the secret of {name}"), None),
            Operation::Discard => (format!("Discard {chosen} to {name}"), None),
            Operation::Delete => (format!("Delete {name}"), None),
        };
        let reason = Field::audit_reason().required_if(self.operation == Operation::Discard);
        Form {
            title,
            facts: facts(&self.subscription),
            fields: Vec::from_iter((self.operation != Operation::Delete).then_some(reason)),
            button,
            cancel: path(name),
            ..Form::default()
        }
    }

    async fn confirmation(&self, _: &Visit, _: &Fields) -> PageResult<Confirmation> {
        let Subscription {
            name,
            pending,
            delayed,
            failed,
            ..
        } = &self.subscription;
        let (effect, button) = match self.operation {
            Operation::RotateSecret => (
                format!(
                    "{name} gets a new secret. Both sign for a day; after that, a receiver \
                     with only the old one refuses every call."
                ),
                "Rotate the secret",
            ),
            Operation::Discard => (
                format!(
                    "{name} will never hear of {}.",
                    count(self.event_ids.len(), "event")
                ),
                "Discard",
            ),
            _ => (
                format!(
                    "{name} will hear of nothing more, and its backlog of {} is given up.",
                    count(pending + delayed + failed, "event")
                ),
                "Delete the subscription",
            ),
        };
        Ok(Confirmation::new(button, [effect]).dangerous())
    }

    async fn act(&self, sent: &Submission) -> PageResult {
        let name = &self.subscription.name;
        let reason = OperatorReason {
            reason: sent.typed.optional("reason"),
        };
        let selection = DeliverySelection {
            event_ids: (self.operation != Operation::RetryAll).then(|| self.event_ids.clone()),
            all_pending: false,
            reason: sent.typed.optional("reason"),
        };
        let notice = match self.operation {
            Operation::Pause => {
                sent.send(PAUSE_SUBSCRIPTION.at(name).with(&reason)).await?;
                Notice::good(format!(
                    "{name} is paused. It collects events until it is resumed."
                ))
            }
            Operation::Resume => {
                sent.send(RESUME_SUBSCRIPTION.at(name).with(&reason))
                    .await?;
                Notice::good(format!("{name} is resumed."))
            }
            Operation::Test => {
                sent.send(TEST_SUBSCRIPTION.at(name).with(&reason)).await?;
                Notice::waiting("A test event is on its way. It shows among the deliveries.")
            }
            Operation::Retry | Operation::RetryAll => {
                let changed = sent.send(RETRY_DELIVERIES.at(name).with(&selection));
                outcome(changed.await?, "will be tried again", Notice::waiting)
            }
            Operation::Discard => {
                let changed = sent.send(DISCARD_DELIVERIES.at(name).with(&selection));
                outcome(changed.await?, "discarded", Notice::good)
            }
            Operation::RotateSecret => {
                let rotated = sent.send(ROTATE_SUBSCRIPTION_SECRET.at(name).with(&reason));
                let secret = rotated.await?.secret.unwrap_or_default();
                let title = format!("The new secret of {name}");
                let advice = "Give it to the receiver within a day.".into();
                return form::show_secret(&sent.visit, title, secret, advice, &path(name));
            }
            Operation::Delete => {
                sent.visit.api.call(DELETE_SUBSCRIPTION.at(name)).await?;
                let notice = Notice::good(format!("{name} is deleted."));
                return sent.done("/pipeline/subscriptions", notice);
            }
        };
        sent.done(&path(name), notice)
    }
}
