//! The endpoints for operators. core-api and the relay serve those for events and subscriptions,
//! and each worker those for its dead letters.

use super::*;
use crate::endpoint::KeyPolicy::{Honoured, Ignored};
use crate::endpoint::{Body, Endpoint, Query};
use crate::problem::{EVENT_PROCESSED, SECRETS_KEY_UNUSABLE, SUBSCRIPTION_CONFLICT};
use crate::{Page, PageQuery};

crate::endpoints! {
    tag = "events";

    /// List events
    ///
    /// Newest first. An event is listed until it is pruned.
    LIST_EVENTS: Endpoint<(), Query<EventQuery>, Page<EventRecord>> = get("/v1/events")
        .roles(&[OPERATOR])
        .answers_page();

    /// Read an event
    GET_EVENT: Endpoint<String, (), EventRecord> = get("/v1/events/{event_id}")
        .roles(&[OPERATOR])
        .answers(200, "The event");

    /// Publish an event again
    ///
    /// It works in any state, and undoes a discard. An event that has taken effect repeats nothing. To
    /// send an event to one subscription again, retry its delivery.
    REPLAY_EVENT: Endpoint<String, Body<OperatorReason>, EventRecord> =
        post("/v1/events/{event_id}/replay")
        .roles(&[OPERATOR])
        .writes(Honoured)
        .answers(200, "The event");

    /// Give an event up
    ///
    /// It is not published again, goes to no subscription that still lacks it, and a copy that is still
    /// in a queue has no effect.
    DISCARD_EVENT: Endpoint<String, Body<OperatorReason>, EventRecord> =
        post("/v1/events/{event_id}/discard")
        .roles(&[OPERATOR])
        .writes(Honoured)
        .may_refuse(&[EVENT_PROCESSED])
        .answers(200, "The event");

    /// List what operators have done
    ///
    /// Newest first: replays, discards, redrives, triggers, changes to subscriptions, sign-ins, exports,
    /// redactions, and keys made and revoked.
    LIST_AUDIT_LOG: Endpoint<(), Query<AuditQuery>, Page<AuditEntry>> = get("/v1/audit-log")
        .roles(&[OPERATOR, AUDITOR])
        .answers_page();
}

crate::endpoints! {
    tag = "subscriptions";

    /// Create or change a subscription
    ///
    /// A new webhook's answer has its `secret`, this once. A webhook needs the service to have
    /// `NIVARAN_SECRETS_KEY`.
    PUT_SUBSCRIPTION: Endpoint<String, Body<SubscriptionRequest>, SavedSubscription> =
        put("/v1/subscriptions/{name}")
        .writes(Honoured)
        .id_example("demo-sms")
        .may_refuse(&[SUBSCRIPTION_CONFLICT, SECRETS_KEY_UNUSABLE])
        .answers(200, "It was changed")
        .answers(201, "It was created");

    /// Register a type of event
    ///
    /// A desk refuses a subscription to a type that it does not know, so register those that your own
    /// programs write. The outbox alone takes any type.
    PUT_EVENT_TYPE: Endpoint<String, (), EventType> = put("/v1/event-types/{name}")
        .writes(Honoured)
        .id_example("LoanApproved")
        .answers(200, "It was known already")
        .answers(201, "It was registered");

    /// List the types of event that can be subscribed to
    ///
    /// By name.
    LIST_EVENT_TYPES: Endpoint<(), Query<PageQuery>, Page<EventType>> = get("/v1/event-types")
        .roles(&[OPERATOR])
        .answers_page();

    /// Delete a subscription
    ///
    /// What it has not been sent yet is given up. Its queue, if it has one, is left as it is.
    DELETE_SUBSCRIPTION: Endpoint<String, (), ()> = delete("/v1/subscriptions/{name}")
        .writes(Ignored)
        .id_example("demo-sms")
        .answers_nothing("It was deleted");

    /// List subscriptions
    ///
    /// By name.
    LIST_SUBSCRIPTIONS: Endpoint<(), Query<PageQuery>, Page<Subscription>> =
        get("/v1/subscriptions")
        .roles(&[OPERATOR])
        .answers_page();

    /// Read a subscription
    GET_SUBSCRIPTION: Endpoint<String, (), Subscription> = get("/v1/subscriptions/{name}")
        .roles(&[OPERATOR])
        .id_example("demo-sms")
        .answers(200, "The subscription");

    /// Pause a subscription
    ///
    /// Calls that are under way finish. Its events are kept until it is resumed.
    PAUSE_SUBSCRIPTION: Endpoint<String, Body<OperatorReason>, Subscription> =
        post("/v1/subscriptions/{name}/pause")
        .roles(&[OPERATOR])
        .writes(Honoured)
        .id_example("demo-sms")
        .answers(200, "The subscription");

    /// Resume a subscription
    ///
    /// It works on a paused and on a disabled one, and ends a pause that the subscriber asked for.
    /// Deliveries that wait for a retry are tried at once.
    RESUME_SUBSCRIPTION: Endpoint<String, Body<OperatorReason>, Subscription> =
        post("/v1/subscriptions/{name}/resume")
        .roles(&[OPERATOR])
        .writes(Honoured)
        .id_example("demo-sms")
        .may_refuse(&[SUBSCRIPTION_CONFLICT])
        .answers(200, "The subscription");

    /// Give a webhook a new secret
    ///
    /// For a day every call is signed with both the old secret and the new one.
    ROTATE_SUBSCRIPTION_SECRET: Endpoint<String, Body<OperatorReason>, SavedSubscription> =
        post("/v1/subscriptions/{name}/rotate-secret")
        .roles(&[OPERATOR])
        .writes(Honoured)
        .id_example("demo-sms")
        .may_refuse(&[SUBSCRIPTION_CONFLICT, SECRETS_KEY_UNUSABLE])
        .answers(200, "The subscription, with its new `secret`");

    /// List a subscription's deliveries
    ///
    /// Newest first. A delivery is listed until its event is pruned.
    LIST_DELIVERIES: Endpoint<String, Query<DeliveryQuery>, Page<Delivery>> =
        get("/v1/subscriptions/{name}/deliveries")
        .roles(&[OPERATOR])
        .id_example("demo-sms")
        .answers_page();

    /// Send a subscription a test event
    ///
    /// A relay sends it one `SubscriptionTested`, once, even while it is paused or disabled. The result
    /// shows among its deliveries.
    TEST_SUBSCRIPTION: Endpoint<String, Body<OperatorReason>, Delivery> =
        post("/v1/subscriptions/{name}/test")
        .roles(&[OPERATOR])
        .writes(Honoured)
        .id_example("demo-sms")
        .answers(202, "The delivery, not yet tried");

    /// Send deliveries again
    ///
    /// Those of `event_ids`, whatever their state, or else all that have failed. No other subscription
    /// gets them again.
    RETRY_DELIVERIES: Endpoint<String, Body<DeliverySelection>, DeliveriesChanged> =
        post("/v1/subscriptions/{name}/deliveries/retry")
        .roles(&[OPERATOR])
        .writes(Honoured)
        .id_example("demo-sms")
        .answers(200, "What was done");

    /// Give deliveries up
    ///
    /// Those of `event_ids` that are pending or failed, or else all that have failed. The later events
    /// of their keys then go on.
    DISCARD_DELIVERIES: Endpoint<String, Body<DeliverySelection>, DeliveriesChanged> =
        post("/v1/subscriptions/{name}/deliveries/discard")
        .roles(&[OPERATOR])
        .writes(Honoured)
        .id_example("demo-sms")
        .answers(200, "What was done");
}

crate::endpoints! {
    tag = "dead letters";

    /// List dead letters by cause
    LIST_DEAD_LETTERS: Endpoint<(), (), DeadLetters> = get("/v1/dlq")
        .roles(&[OPERATOR])
        .long_running()
        .answers(200, "The depth and the recorded causes");

    /// List the messages that are failing or dead
    ///
    /// Newest first. A message is here from its first failed delivery until it succeeds or is
    /// discarded.
    LIST_FAILED_MESSAGES: Endpoint<(), Query<FailedMessageQuery>, Page<FailedMessage>> =
        get("/v1/failures")
        .roles(&[OPERATOR])
        .long_running()
        .answers_page();

    /// Move dead letters back to their queue
    ///
    /// Each gets its full number of deliveries again. An event that has taken effect meanwhile repeats
    /// nothing.
    REDRIVE_DEAD_LETTERS: Endpoint<(), Body<RedriveRequest>, Redriven> = post("/v1/dlq/redrive")
        .roles(&[OPERATOR])
        .long_running()
        .repeatable()
        .answers(200, "How many were moved");

    /// Delete dead letters, keeping a copy
    ///
    /// The copy stays in `ops.failed_messages`. A discarded event has no effect unless it is replayed.
    DISCARD_DEAD_LETTERS: Endpoint<(), Body<DiscardRequest>, Discarded> = post("/v1/dlq/discard")
        .roles(&[OPERATOR])
        .long_running()
        .repeatable()
        .answers(200, "Which were deleted");
}

crate::endpoints! {
    tag = "work";

    /// Process what is waiting
    ///
    /// Handles the waiting messages and the due timers, within `NIVARAN_TRIGGER_TIMEOUT`.
    TRIGGER_WORKER: Endpoint<(), (), WorkerTriggered> = post("/v1/trigger")
        .roles(&[OPERATOR])
        .named("trigger")
        .long_running()
        .repeatable()
        .answers(200, "What was done");

    /// Publish what is waiting
    ///
    /// Drains the outbox and the subscriptions. After `NIVARAN_TRIGGER_TIMEOUT` it starts no send, and
    /// waits for those under way. An event that is backing off waits for its turn.
    TRIGGER_RELAY: Endpoint<(), (), RelayTriggered> = post("/v1/trigger")
        .roles(&[OPERATOR])
        .named("trigger")
        .long_running()
        .repeatable()
        .answers(200, "What was done");
}
