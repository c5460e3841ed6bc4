//! Subscriptions, with their backlog and each delivery's attempts.

pub mod edit;
pub mod operate;

use nivaran_api::{
    Delivery, DeliveryQuery, DeliveryState, Subscription, SubscriptionKind, SubscriptionState,
};

use super::tabs;
use crate::describe::events::{self, delivery_state};
use crate::describe::subscriptions::{backlog, facts, last_error, path, standing};
use crate::pages::prelude::*;

/// Of a delivery's attempts, the list shows the latest.
const ATTEMPTS_SHOWN: usize = 5;

pub async fn list(visit: Visit) -> PageResult {
    visit.require(LIST_SUBSCRIPTIONS)?;
    let row = |subscription: &Subscription| {
        [
            Cell::new(&subscription.name)
                .link(visit.url_from_list(&path(&subscription.name)))
                .note(label(&subscription.kind)),
            standing(subscription),
            backlog(subscription),
            last_error(subscription),
        ]
    };
    let all = visit.api.all(LIST_SUBSCRIPTIONS).await?;
    let columns = ["Subscription", "State", "Backlog", "Last error"];
    let table = Table::new(columns, &all, row);
    let create = visit.link("New subscription", "/pipeline/new-subscription");
    render(&ListPage {
        frame: visit.frame("Pipeline"),
        buttons: visit.if_allowed(PUT_SUBSCRIPTION, create.primary()),
        tabs: tabs::of_pipeline(&visit),
        tables: vec![table.if_empty("No other system hears of events yet.")],
        ..ListPage::default()
    })
}

#[derive(Template)]
#[template(path = "subscription.html")]
struct SubscriptionPage {
    frame: Frame,
    buttons: Vec<Link>,
    facts: Facts,
    tabs: Tabs,
    deliveries: Table,
    /// Where to retry and to discard, if some have failed.
    repairs: Option<(String, String)>,
}

pub async fn show(visit: Visit, Path(name): Path<String>) -> PageResult {
    let subscription = visit.api.call(GET_SUBSCRIPTION.at(&name)).await?;
    let first_with_work = match (subscription.failed, subscription.pending) {
        (1.., _) => DeliveryState::Failed,
        (_, 1..) => DeliveryState::Pending,
        _ => DeliveryState::Delivered,
    };
    let state = parse_enum(visit.query.text("state")).unwrap_or(first_with_work);
    let query = DeliveryQuery {
        state: Some(state),
        cursor: visit.cursor(),
        ..DeliveryQuery::default()
    };
    let page = visit
        .api
        .call(LIST_DELIVERIES.at(&name).with(&query))
        .await?;
    let tab = |of: DeliveryState| {
        visit
            .link(label(of), &format!("{}?state={of}", path(&name)))
            .current_if(of == state)
    };
    let links = vec![
        tab(DeliveryState::Failed).counting(subscription.failed),
        tab(DeliveryState::Pending).counting(subscription.pending + subscription.delayed),
        tab(DeliveryState::Delivered),
        tab(DeliveryState::Discarded),
    ];
    let address = |action| visit.url(&format!("{}/{action}", path(&name)));
    let may_repair =
        matches!(state, DeliveryState::Failed | DeliveryState::Pending) && !page.items.is_empty();
    let row = |delivery: &Delivery| row(&visit, delivery, may_repair);
    let order = if subscription.ordered {
        "Each payment's events in order"
    } else {
        "Any"
    };
    render(&SubscriptionPage {
        frame: visit.frame(format!("Subscription {name}")),
        buttons: buttons(&visit, &subscription),
        facts: facts(&subscription)
            .text("Events", words::listed(&subscription.types))
            .text("Order", order)
            .optional(
                "Retries after",
                subscription.retries.as_ref().map(words::listed),
            )
            .optional("Dead letters", subscription.dead_letters)
            .cell("Last error", last_error(&subscription)),
        tabs: Tabs::new("Deliveries", links),
        deliveries: visit
            .paged_table(["Event", "State", "Attempts"], &page, row)
            .if_empty("There are none."),
        repairs: may_repair.then(|| (address("retry"), address("discard"))),
    })
}

fn buttons(visit: &Visit, subscription: &Subscription) -> Vec<Link> {
    let is_active = subscription.state == SubscriptionState::Active;
    let is_admin = visit.may(PUT_SUBSCRIPTION);
    let has_failures = subscription.failed > 0;
    let is_webhook = subscription.kind == SubscriptionKind::Webhook;
    let actions = [
        (has_failures, "Retry all that failed", "retry-all"),
        (is_active, "Pause", "pause"),
        (!is_active, "Resume", "resume"),
        (true, "Send a test", "test"),
        (is_webhook, "Rotate the secret", "rotate-secret"),
        (is_admin, "Change", "edit"),
        (is_admin, "Delete", "delete"),
    ];
    (actions.into_iter().filter(|(is_shown, ..)| *is_shown))
        .map(|(_, label, action)| {
            visit
                .link_to_form(label, &format!("{}/{action}", path(&subscription.name)), "")
                .button()
        })
        .collect()
}

fn row(visit: &Visit, delivery: &Delivery, may_choose: bool) -> [Cell; 3] {
    let latest = delivery.attempts.iter().rev().take(ATTEMPTS_SHOWN);
    let attempts: Vec<_> = latest
        .map(|attempt| {
            let cause = attempt.cause.as_deref().unwrap_or("accepted");
            format!("{}: {cause}", words::time(attempt.at))
        })
        .collect();
    let next = delivery
        .next_attempt_at
        .map(|at| format!("next at {}", words::time(at)));
    [
        Cell::new(&delivery.event_type)
            .link(visit.url_from_list(&events::path(&delivery.event_id)))
            .note(&delivery.ordering_key)
            .choice(may_choose.then(|| delivery.event_id.clone())),
        Cell::from(delivery_state(&delivery.state)).optional_note(next),
        Cell::new(count(delivery.attempts.len(), "attempt")).note(attempts.join("\n")),
    ]
}
