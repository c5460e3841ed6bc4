//! What the engine needs to know of a destination.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use nivaran_envelope::Envelope;

/// The relay's own queue, or all the subscriptions.
#[async_trait]
pub(crate) trait Destinations: Send + Sync + 'static {
    fn is_own_queue(&self) -> bool;

    /// Reads a destination as it now is. `None` if it has been deleted. It is safe to cancel.
    async fn open(&self, id: i32) -> sqlx::Result<Option<Arc<Target>>>;

    /// Adds recorded attempts to the metrics.
    fn count(&self, target: &Target, counts: Drained);
}

/// A destination as it was at one moment.
pub(crate) struct Target {
    /// `None` for the relay's own queue.
    pub subscription: Option<String>,
    pub sender: Box<dyn Sender>,
    pub limits: Limits,
    /// The pauses between a delivery's tries. With `None`, its tries never run out.
    pub retries: Option<Vec<Duration>>,
    /// The longest pause after a try that uses up no retry.
    pub max_backoff: Duration,
    /// A delivery has failed, and none has been accepted since.
    pub is_failing: bool,
    /// It is paused, disabled or throttled, or this relay lacks its key. Other deliveries are given back.
    pub only_tests: bool,
}

/// How much may be sent to a destination at once.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    /// Deliveries in one claim, and all that are under way until the destination accepts one.
    pub claim_size: usize,
    /// Deliveries under way at once.
    pub in_flight: usize,
    /// A budget for their payloads. The last one that is read may exceed it.
    pub bytes: usize,
    /// Whether each delivery is a call of its own, as to a webhook. Otherwise they go together.
    pub sends_singly: bool,
}

#[async_trait]
pub(crate) trait Sender: Send + Sync {
    /// Tries each delivery once, and returns the results in the same order.
    async fn send(&self, batch: Vec<Outbound>) -> Vec<Attempt>;
}

/// An event, as one destination is to get it.
pub(crate) struct Outbound {
    pub envelope: Envelope,
    /// The event's ordering key, if that is not its aggregate's id.
    pub ordering_key: Option<String>,
    /// How often it has been sent again on purpose.
    pub resends: i32,
}

/// What came of one attempt.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Attempt {
    /// A webhook's HTTP status, if it answered.
    pub status: Option<u16>,
    pub result: Result<(), SendFailure>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct SendFailure {
    /// One line, which holds nothing that a subscriber wrote and no part of a URL but its host.
    pub cause: String,
    pub advice: Advice,
}

/// What a failure says about the next try.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(feature = "subscriptions"), expect(dead_code))]
pub(crate) enum Advice {
    /// Retry it, and no sooner than after the pause that the destination named.
    Retry(Option<Duration>),
    /// The destination is overloaded. As `Retry`, but it uses up no retry and lowers the rate.
    SlowDown(Option<Duration>),
    /// Send the destination nothing at all until this pause is over. It uses up no retry.
    Throttle(Duration),
    /// Nothing was sent, so it stays due and has no attempt on record.
    NotTried,
    /// This event can never be sent there.
    GiveUp,
    /// The subscriber answered 410, so disable the subscription.
    Disable,
}

impl Attempt {
    pub fn failed(cause: impl Into<String>, advice: Advice) -> Self {
        let cause = cause.into();
        Self {
            status: None,
            result: Err(SendFailure { cause, advice }),
        }
    }

    pub fn says_stop(&self) -> bool {
        let advice = self.result.as_ref().map_err(|failure| failure.advice);
        matches!(advice, Err(Advice::Disable | Advice::Throttle(_)))
    }
}

/// What became of the deliveries that were tried.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Drained {
    /// Accepted by their destination.
    pub published: u64,
    /// Not accepted; they will be sent again.
    pub failed: u64,
    /// Refused for their content, or out of retries; they wait for an operator.
    pub parked: u64,
}

impl Drained {
    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            published: self.published + other.published,
            failed: self.failed + other.failed,
            parked: self.parked + other.parked,
        }
    }
}
