use std::sync::atomic::AtomicU64;

use nivaran_wire::{Dispatched, Subscription};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::registry::Registry;

use crate::Drained;

type Labels = Vec<(&'static str, String)>;
type Gauges = Family<Labels, Gauge<f64, AtomicU64>>;

#[derive(Default)]
pub(super) struct Metrics {
    attempts: Family<Labels, Counter>,
    state: Gauges,
    deliveries: Gauges,
    oldest_age: Gauges,
    held_age: Gauges,
}

impl Metrics {
    pub fn register(registry: &mut Registry) -> Self {
        let metrics = Self::default();
        registry.register(
            "subscription_attempts",
            "Attempts to send a delivery, by result",
            metrics.attempts.clone(),
        );
        let gauges = [
            (
                "subscription_state",
                "1 for the state that the subscription is in",
                &metrics.state,
            ),
            (
                "subscription_deliveries",
                "Unfinished deliveries, by state",
                &metrics.deliveries,
            ),
            (
                "subscription_oldest_age_seconds",
                "The age of the oldest pending delivery; 0 if there is none",
                &metrics.oldest_age,
            ),
            (
                "subscription_held_age_seconds",
                "The age of the oldest event that it keeps from being pruned; 0 if there is none",
                &metrics.held_age,
            ),
        ];
        for (name, help, family) in gauges {
            registry.register(name, help, family.clone());
        }
        metrics
    }

    pub fn count(&self, subscription: &str, counts: Dispatched) {
        for (result, count) in [("delivered", counts.delivered), ("failed", counts.failed)] {
            let labels = vec![
                ("subscription", subscription.to_owned()),
                ("result", result.to_owned()),
            ];
            self.attempts.get_or_create(&labels).inc_by(count);
        }
    }

    /// Sets the gauges of `subscriptions`, and removes those of any other.
    pub fn show(&self, subscriptions: &[Subscription]) {
        for family in [
            &self.state,
            &self.deliveries,
            &self.oldest_age,
            &self.held_age,
        ] {
            family.clear();
        }
        for subscription in subscriptions {
            let set = |family: &Gauges, state: Option<&str>, value: f64| {
                let mut labels = vec![("subscription", subscription.name.clone())];
                labels.extend(state.map(|state| ("state", state.to_owned())));
                family.get_or_create(&labels).set(value);
            };
            set(&self.state, Some(&subscription.state.to_string()), 1.0);
            set(
                &self.deliveries,
                Some("pending"),
                subscription.pending as f64,
            );
            set(
                &self.deliveries,
                Some("delayed"),
                subscription.delayed as f64,
            );
            set(&self.deliveries, Some("failed"), subscription.failed as f64);
            if let Some(count) = subscription.dead_letters {
                set(&self.deliveries, Some("dead"), count as f64);
            }
            set(
                &self.oldest_age,
                None,
                subscription.oldest_pending_age_seconds.unwrap_or(0.0),
            );
            set(
                &self.held_age,
                None,
                subscription.oldest_held_age_seconds.unwrap_or(0.0),
            );
        }
    }
}

pub(super) fn dispatched(counts: Drained) -> Dispatched {
    Dispatched {
        delivered: counts.published,
        failed: counts.failed + counts.parked,
    }
}
