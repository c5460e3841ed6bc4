//! The checks on a subscription that need no database.

use nivaran_wire::IdGrammar;
use nivaran_wire::settings::http_url;
use nivaran_wire::{SubscriptionKind, SubscriptionRequest, SubscriptionStart};
use url::Url;

use crate::subscriptions::error::SubscriptionError;
use crate::subscriptions::guard::AddressGuard;
use crate::subscriptions::schedule::Schedule;

const NAME: IdGrammar = IdGrammar { punctuation: "._-" };
const MAX_TYPES: usize = 100;
const MAX_TYPE_BYTES: usize = 255;

/// A subscription as it is to be saved.
pub struct Definition {
    pub(crate) name: String,
    pub(crate) kind: SubscriptionKind,
    pub(crate) url: Option<Url>,
    /// The short name of the queue that it sends to. A webhook has none.
    pub(crate) queue: Option<String>,
    /// Sorted, and each once.
    pub(crate) types: Vec<String>,
    pub(crate) ordered: bool,
    pub(crate) start: SubscriptionStart,
    pub(crate) retries: Option<Vec<String>>,
}

impl Definition {
    pub fn check(
        name: &str,
        request: &SubscriptionRequest,
        guard: &AddressGuard,
    ) -> Result<Self, SubscriptionError> {
        let invalid = |field| move |message| SubscriptionError::invalid(field, message);
        if !NAME.allows(name) {
            return Err(SubscriptionError::invalid(
                "name",
                format!("it must be {NAME}"),
            ));
        }
        if let Some(retries) = &request.retries {
            Schedule::parse(retries).map_err(invalid("retries"))?;
        }
        let ordered = request.ordered.unwrap_or(false);
        let url = request
            .url
            .as_deref()
            .map(http_url)
            .transpose()
            .map_err(invalid("url"))?;
        let queue = match (request.kind, &url) {
            (SubscriptionKind::Webhook, Some(url)) => guard.check_url(url).map(|()| None),
            (SubscriptionKind::Sqs, Some(url)) => sqs_queue_name(url, ordered).map(Some),
            (SubscriptionKind::Postgres, None) => Ok(Some(name.to_owned())),
            (SubscriptionKind::Postgres, Some(_)) => Err(
                "a postgres subscription has none; its queue has the subscription's name".into(),
            ),
            (_, None) => Err("it is required".into()),
        };
        Ok(Self {
            name: name.to_owned(),
            kind: request.kind,
            queue: queue.map_err(invalid("url"))?,
            url,
            types: checked_types(&request.types).map_err(invalid("types"))?,
            ordered,
            start: request.start.unwrap_or_default(),
            retries: request.retries.clone(),
        })
    }

    /// The URL that is stored in clear, which a webhook's never is.
    pub(crate) fn queue_url(&self) -> Option<&str> {
        self.queue.as_ref().and(self.url.as_ref()).map(Url::as_str)
    }

    pub(crate) fn webhook_url(&self) -> Option<&Url> {
        self.url.as_ref().filter(|_| self.queue.is_none())
    }
}

/// The relay calls its own AWS endpoint whatever host the URL names, so the guard is not needed.
fn sqs_queue_name(url: &Url, ordered: bool) -> Result<String, String> {
    let name = url.path().rsplit('/').next().unwrap_or_default();
    if name.is_empty() || name.len() > 80 || url.query().is_some() || url.fragment().is_some() {
        return Err("it must be an SQS queue's URL, which ends in the queue's name".into());
    }
    if url.path().contains("://") || name.contains([',', ';', '%']) {
        return Err("it must name one queue".into());
    }
    if ordered && !name.ends_with(".fifo") {
        return Err("an ordered subscription needs a FIFO queue, whose name ends in .fifo".into());
    }
    Ok(name.to_owned())
}

fn checked_types(types: &[String]) -> Result<Vec<String>, String> {
    if !(1..=MAX_TYPES).contains(&types.len()) {
        return Err(format!("name from 1 to {MAX_TYPES} event types"));
    }
    types.iter().try_for_each(|name| check_type(name))?;
    let mut types = types.to_vec();
    types.sort();
    types.dedup();
    Ok(types)
}

pub(super) fn check_type(name: &str) -> Result<(), String> {
    if name.len() > MAX_TYPE_BYTES || name.contains(char::is_control) {
        return Err(format!(
            "a type has at most {MAX_TYPE_BYTES} bytes, and no control character"
        ));
    }
    if name.contains(['*', ',']) {
        return Err(format!("{name:?} is not one type; name each by itself"));
    }
    if name.is_empty() || name.trim() != name {
        return Err(format!("{name:?} is blank, or has spaces around it"));
    }
    Ok(())
}
