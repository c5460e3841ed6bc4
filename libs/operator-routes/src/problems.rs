use nivaran_server::problem::NOT_FOUND;
use nivaran_server::{Problem, problem_kinds};
use nivaran_subscriptions::SubscriptionError;

problem_kinds! {
    EVENT_PROCESSED = 409 "event_processed"
        "The event has taken effect, so it cannot be discarded";
    SUBSCRIPTION_CONFLICT = 409 "subscription_conflict"
        "The subscription is of another kind, or its queue is in use for something else";
}

pub fn no_such(thing: &str) -> Problem {
    NOT_FOUND.because(format!("There is no such {thing}."))
}

pub fn refused(error: SubscriptionError) -> Problem {
    match error {
        SubscriptionError::NotFound => no_such("subscription"),
        SubscriptionError::Invalid { field, message } => Problem::invalid(field, message),
        SubscriptionError::Conflict(detail) => SUBSCRIPTION_CONFLICT.because(detail),
        SubscriptionError::Database(error) => error.into(),
    }
}
