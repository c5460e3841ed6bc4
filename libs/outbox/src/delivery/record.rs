//! What becomes of a delivery after an attempt.

use std::time::Duration;

use nivaran_wire::DeliveryState::{self, Discarded, Failed, Pending};
use serde::Serialize;
use serde_json::{Value, json};
use sqlx::PgPool;
use sqlx::types::Json;

use super::claim::Claimed;
use super::{Advice, Attempt, Drained, Target};

/// The first pause after a try that uses up no retry. Each further one is twice as long.
const FIRST_BACKOFF: Duration = Duration::from_millis(250);
/// A scheduled pause is longer by up to this part of itself, so that what failed together does not
/// all come back together.
const JITTER: f64 = 0.1;

pub(super) struct Ended {
    pub delivery: Claimed,
    pub attempt: Attempt,
    /// The destination as it was when the attempt began.
    pub was_failing: bool,
}

/// A delivery that was not accepted, as `ops.record_failures` takes it.
#[derive(Debug, Serialize)]
struct Failure {
    position: i64,
    state: DeliveryState,
    /// Seconds until its next try.
    pause: Option<f64>,
    uses_retry: bool,
    may_hurry: bool,
    disables: bool,
    throttle: Option<f64>,
    attempt: Option<Value>,
}

fn after_failure(
    delivery: &Claimed,
    advice: Advice,
    retries: Option<&[Duration]>,
    max_backoff: Duration,
) -> Failure {
    let backoff = FIRST_BACKOFF.saturating_mul(1 << delivery.tries.min(20));
    let backoff = (backoff.min(max_backoff)).mul_f64(rand::random_range(0.5..1.0));
    // A hurried try is an extra one, after which the pause that it cut short begins again.
    let is_extra = delivery.is_hurried && delivery.failures > 0;
    let scheduled = retries.map_or(Some(backoff), |pauses| {
        let pause = pauses.get(delivery.failures - usize::from(is_extra))?;
        Some(pause.mul_f64(1.0 + rand::random_range(0.0..JITTER)))
    });
    let (pause, uses_retry) = match advice {
        Advice::NotTried => (Some(Duration::ZERO), false),
        // A test is tried once, and a failed one must not stop the real deliveries.
        _ if delivery.is_test => (None, false),
        Advice::Retry(named) => (scheduled.and(scheduled.max(named)), !is_extra),
        Advice::SlowDown(named) => (named.max(Some(backoff)), retries.is_none()),
        Advice::Throttle(pause) => (Some(pause), false),
        Advice::Disable => (Some(Duration::ZERO), false),
        Advice::GiveUp => (None, true),
    };
    Failure {
        position: delivery.position,
        state: match pause {
            Some(_) => Pending,
            None if delivery.is_test => Discarded,
            None => Failed,
        },
        pause: pause.map(|pause| pause.as_secs_f64()),
        uses_retry,
        may_hurry: matches!(advice, Advice::Retry(None) | Advice::SlowDown(None))
            && pause.is_some(),
        disables: advice == Advice::Disable && pause.is_some(),
        throttle: (pause.filter(|_| matches!(advice, Advice::Throttle(_))))
            .map(|pause| pause.as_secs_f64()),
        attempt: None,
    }
}

/// Returns what it recorded, and whether that has made other deliveries due.
pub(super) async fn record(
    pool: &PgPool,
    destination: i32,
    target: &Target,
    ended: &[Ended],
) -> sqlx::Result<(Drained, bool)> {
    let mut counts = Drained::default();
    let (mut accepted, mut statuses, mut failures) = (Vec::new(), Vec::new(), Vec::new());
    let mut ends_outage = false;
    let mut last_cause = None;
    for one in ended {
        let status = one.attempt.status;
        let Err(error) = &one.attempt.result else {
            accepted.push(one.delivery.position);
            statuses.extend(status.map(i32::from));
            ends_outage |= one.was_failing;
            continue;
        };
        let retries = target.retries.as_deref();
        let mut failure = after_failure(&one.delivery, error.advice, retries, target.max_backoff);
        if error.advice != Advice::NotTried {
            failure.attempt = Some(json!({ "status": status, "cause": error.cause }));
            last_cause = Some(&error.cause);
            match failure.state {
                Pending => counts.failed += 1,
                _ => counts.parked += 1,
            }
        }
        failures.push(failure);
    }
    counts.published = accepted.len() as u64;

    let mut claim_ids: Vec<_> = ended.iter().map(|one| one.delivery.claim_id).collect();
    claim_ids.dedup();
    let has_more = sqlx::query_scalar!(
        r#"SELECT ops.record_attempts($1, $2, $3, $4, $5, $6) AS "has_more!""#,
        destination,
        &claim_ids,
        &accepted,
        &statuses,
        Json(&failures) as _,
        ends_outage,
    );
    let has_more = has_more.fetch_one(pool).await?;
    if let Some(cause) = last_cause {
        tracing::warn!(
            subscription = target.subscription,
            failed = counts.failed,
            parked = counts.parked,
            cause,
            "some events were not accepted"
        );
    }
    Ok((counts, has_more))
}

#[cfg(test)]
mod tests {
    use super::*;

    const MINUTE: Duration = Duration::from_secs(60);

    /// After a failure of a delivery with two retries, of 10 and 100 seconds.
    fn after(advice: Advice, change: impl FnOnce(&mut Claimed)) -> Failure {
        let mut delivery = Claimed::default();
        change(&mut delivery);
        let retries = [10, 100].map(Duration::from_secs);
        after_failure(&delivery, advice, Some(&retries), MINUTE)
    }

    #[test]
    fn each_pause_is_used_once_and_is_at_most_a_tenth_longer() {
        let retry = |failures| after(Advice::Retry(None), |it| it.failures = failures);
        assert!((10.0..=11.0).contains(&retry(0).pause.unwrap()));
        assert!((100.0..=110.0).contains(&retry(1).pause.unwrap()));
        assert_eq!(retry(2).state, Failed);
        assert_eq!(after(Advice::GiveUp, |_| {}).state, Failed);
    }

    #[test]
    fn a_subscriber_can_lengthen_a_pause_and_cannot_add_a_try() {
        let longer = after(Advice::Retry(Some(MINUTE)), |_| {});
        assert_eq!((longer.pause, longer.may_hurry), (Some(60.0), false));
        let last = after(Advice::Retry(Some(MINUTE)), |it| it.failures = 2);
        assert_eq!(last.state, Failed);
    }

    #[test]
    fn being_slowed_hurried_or_disabled_uses_no_retry_and_a_test_is_never_retried() {
        for advice in [
            Advice::SlowDown(None),
            Advice::Throttle(MINUTE),
            Advice::Disable,
        ] {
            let failure = after(advice, |it| it.failures = 2);
            assert_eq!((failure.state, failure.uses_retry), (Pending, false));
            let test = after(advice, |it| it.is_test = true);
            assert_eq!(
                (test.state, test.disables, test.throttle),
                (Discarded, false, None)
            );
        }
        let hurried = after(Advice::Retry(None), |it| {
            (it.failures, it.is_hurried) = (2, true);
        });
        assert_eq!(
            (hurried.state, hurried.uses_retry, hurried.may_hurry),
            (Pending, false, true)
        );
    }
}
