use std::panic::{AssertUnwindSafe, catch_unwind};

use std::time::Duration;

use futures_util::FutureExt;
use tokio::time::{Instant, sleep, timeout};
use tokio_util::sync::CancellationToken;

use super::{Consumer, Effect, Outcome, Processor};
use crate::queue::retry_delays;
use crate::{Failure, FailureClass, Message, failure_log};

/// Further tries, within one delivery, after a lock wait, a deadlock or a lost connection.
const RETRIES: usize = 3;

/// A group of items that failed together.
enum Setback {
    Failed(Failure),
    /// The database is down, so trying each item alone would tell nothing.
    Outage(Failure),
}

impl<P: Processor> Consumer<P> {
    /// Applies messages that the caller has received, records the failures, and answers for each in order.
    /// It deletes nothing, and does not wait for a database that is down.
    pub async fn process(&self, messages: &[Message]) -> Vec<Outcome> {
        self.process_within(messages, self.settings.max_hold).await
    }

    /// As [`Self::process`], for a caller with a time limit, such as Lambda. The time is shared out so that a
    /// message that hangs leaves some for its neighbours.
    pub async fn process_within(&self, messages: &[Message], bound: Duration) -> Vec<Outcome> {
        let impatient = CancellationToken::new();
        impatient.cancel();
        self.process_until(messages, &impatient, Some(Instant::now() + bound)).await
    }

    /// As [`Self::process`], but waits out a database outage until `give_up` is cancelled.
    pub(super) async fn process_until(
        &self,
        messages: &[Message],
        give_up: &CancellationToken,
        deadline: Option<Instant>,
    ) -> Vec<Outcome> {
        let decode = |message| {
            catch_unwind(AssertUnwindSafe(|| self.processor.decode(message)))
                .unwrap_or_else(|_| Err(panicked()))
        };
        let mut outcomes: Vec<Option<Outcome>> = vec![None; messages.len()];
        let mut groups: Vec<Vec<(usize, P::Item)>> = Vec::new();
        for (position, decoded) in messages.iter().map(decode).enumerate() {
            match decoded {
                Err(failure) => outcomes[position] = Some(Err(failure)),
                Ok(item) => match groups.iter_mut().find(|group| self.processor.combines(&group[0].1, &item))
                {
                    Some(group) => group.push((position, item)),
                    None => groups.push(vec![(position, item)]),
                },
            }
        }

        let mut work: Vec<&[(usize, P::Item)]> = groups.iter().rev().map(Vec::as_slice).collect();
        let mut outage = None;
        while let Some(group) = work.pop() {
            let items: Vec<_> = group.iter().map(|(_, item)| item).collect();
            let shares = if group.len() > 1 || !work.is_empty() { 2 } else { 1 };
            let own_deadline = deadline
                .map(|end| end - end.saturating_duration_since(Instant::now()) / shares * (shares - 1));
            match self.apply_patiently(&items, give_up, own_deadline).await {
                Ok(effects) => group
                    .iter()
                    .zip(effects)
                    .for_each(|((position, _), effect)| outcomes[*position] = Some(Ok(effect))),
                Err(Setback::Failed(_)) if group.len() > 1 => work.extend(group.chunks(1).rev()),
                Err(Setback::Failed(failure)) => outcomes[group[0].0] = Some(Err(failure)),
                Err(Setback::Outage(failure)) => {
                    outage = Some(failure);
                    break;
                }
            }
        }

        let can_record = outage.is_none();
        let unanswered =
            outage.unwrap_or_else(|| Failure::permanent("the processor gave no answer for the message"));
        let outcomes: Vec<_> =
            outcomes.into_iter().map(|outcome| outcome.unwrap_or_else(|| Err(unanswered.clone()))).collect();
        for (message, outcome) in messages.iter().zip(&outcomes) {
            self.metrics.count(message, outcome);
            if let Err(failure) = outcome {
                let (class, cause) = (failure.class().as_str(), failure.cause());
                tracing::warn!(
                    event_id = message.key(),
                    class,
                    cause,
                    receive_count = message.receive_count,
                    "a message failed"
                );
            }
        }
        if can_record {
            let recorded = timeout(self.settings.handler_timeout, self.record(messages, &outcomes)).await;
            if !matches!(recorded, Ok(Ok(()))) {
                tracing::warn!(error = ?recorded, "the record of failed attempts could not be updated");
            }
        }
        outcomes
    }

    async fn apply_patiently(
        &self,
        items: &[&P::Item],
        give_up: &CancellationToken,
        deadline: Option<Instant>,
    ) -> Result<Vec<Effect>, Setback> {
        let mut delays = retry_delays().take(RETRIES);
        loop {
            let left = || deadline.map_or(Duration::MAX, |end| end.saturating_duration_since(Instant::now()));
            let failure = match self.apply_guarded(items, left().min(self.settings.handler_timeout)).await {
                Ok(effects) => return Ok(effects),
                Err(failure) => failure,
            };
            if failure.class() == FailureClass::Transient && !self.database_answers().await {
                if !self.await_database(give_up).await {
                    return Err(Setback::Outage(failure));
                }
                continue;
            }
            // A group is not retried whole: one locked row would keep all its neighbours waiting.
            match delays.next().filter(|&delay| failure.passing && items.len() == 1 && delay < left()) {
                Some(delay) => sleep(delay).await,
                None => return Err(Setback::Failed(failure)),
            }
        }
    }

    async fn apply_guarded(&self, items: &[&P::Item], limit: Duration) -> Result<Vec<Effect>, Failure> {
        match timeout(limit, AssertUnwindSafe(self.processor.apply(items)).catch_unwind()).await {
            Ok(Ok(result)) => result,
            Ok(Err(_)) => Err(panicked()),
            Err(_) => Err(Failure::transient("the handler did not finish in time")),
        }
    }

    /// Returns false if `give_up` came first.
    pub(super) async fn await_database(&self, give_up: &CancellationToken) -> bool {
        let wait = async {
            for delay in retry_delays() {
                if self.database_answers().await {
                    break;
                }
                sleep(delay).await;
            }
        };
        give_up.run_until_cancelled(wait).await.is_some()
    }

    /// Runs after the rollback, on another transaction, so a failure's record outlives the failure.
    async fn record(&self, messages: &[Message], outcomes: &[Outcome]) -> sqlx::Result<()> {
        let mut succeeded = Vec::new();
        for (message, outcome) in messages.iter().zip(outcomes) {
            match outcome {
                Ok(_) => succeeded.push(message.key()),
                Err(failure) => {
                    let max_receives = self.policy().await.ok().and_then(|policy| policy.max_receives);
                    let last = max_receives.is_some_and(|max| message.receive_count >= max);
                    failure_log::record(&self.pool, self.queue.name(), message, failure, last).await?;
                }
            }
        }
        failure_log::mark(&self.pool, self.queue.name(), &succeeded, "resolved").await
    }
}

/// The panic's own text may quote the message, so it goes to standard error only.
fn panicked() -> Failure {
    Failure::permanent("the handler panicked")
}
