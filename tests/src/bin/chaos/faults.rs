use std::collections::BTreeMap;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use nivaran_tests::aws;
use nivaran_tests::load::Load;
use nivaran_tests::postgres_proxy::AtCommit;
use nivaran_tests::sqs_proxy::{Answer, Call, SqsProxy, failed_entry, failure};
use nix::sys::signal::{Signal, kill};
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use serde_json::json;
use strum::VariantArray;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, timeout};

use crate::cluster::Cluster;
use crate::subscribers::Subscription;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::VariantArray)]
enum Fault {
    KillApi,
    KillRelay,
    KillWorker,
    FreezeApi,
    FreezeRelay,
    FreezeWorker,
    CrashPostgres,
    FailOver,
    ReadOnlySpell,
    ClockStepsBack,
    Silence,
    Import,
    CutConnections,
    CutBeforeCommit,
    CutAfterCommit,
    SqsFails,
    SqsStalls,
    SqsLosesAnswers,
    SqsFailsEntries,
    SqsDuplicates,
    Purge,
    SubscribersFail,
    SubscribersHang,
}

use Fault::*;

/// The SQS faults in force, each with its end.
#[derive(Default)]
struct Weather {
    until: Mutex<BTreeMap<Fault, Instant>>,
    redeliveries: AtomicU64,
}

/// Deals faults from a shuffled deck. Freezes and the faults of SQS and subscribers outlast their
/// turn, so they overlap with the next.
pub struct Nemesis {
    random: StdRng,
    deck: Vec<Fault>,
    dealt: BTreeMap<Fault, u64>,
    weather: Arc<Weather>,
    load: Arc<Load>,
    imports: JoinSet<()>,
    /// By position in the cluster.
    frozen: JoinSet<usize>,
    is_frozen: [bool; 6],
}

impl Nemesis {
    pub fn new(seed: u64, sqs: &SqsProxy, load: Arc<Load>) -> Self {
        let weather = Arc::new(Weather::default());
        let shared = weather.clone();
        sqs.intercept_all(move |call| shared.clone().answer(call));
        Self {
            random: StdRng::seed_from_u64(seed),
            deck: Vec::new(),
            dealt: BTreeMap::new(),
            weather,
            load,
            imports: JoinSet::new(),
            frozen: JoinSet::new(),
            is_frozen: [false; 6],
        }
    }

    pub async fn strike(&mut self, cluster: &mut Cluster) {
        if self.deck.is_empty() {
            self.deck = Fault::VARIANTS.into();
            self.deck.shuffle(&mut self.random);
        }
        let fault = self.deck.pop().unwrap();
        *self.dealt.entry(fault).or_default() += 1;
        let replica = self.random.random_range(0..2);
        let duration = Duration::from_millis(self.random.random_range(500..2000));
        let target = replica
            + match fault {
                KillRelay | FreezeRelay => 2,
                KillWorker | FreezeWorker => 4,
                _ => 0,
            };
        match fault {
            KillApi | KillRelay | KillWorker => {
                self.await_thaw(target).await;
                cluster.services[target].end(Signal::SIGKILL).await;
            }
            FreezeApi | FreezeRelay | FreezeWorker => {
                self.await_thaw(target).await;
                if let Some(pid) = cluster.services[target].pid() {
                    kill(pid, Signal::SIGSTOP).unwrap();
                    self.is_frozen[target] = true;
                    // Often for longer than the visibility timeout and the database's patience.
                    self.frozen.spawn(async move {
                        sleep(duration * 3).await;
                        let _ = kill(pid, Signal::SIGCONT);
                        target
                    });
                }
            }
            CrashPostgres => cluster.crash_postgres().await,
            ClockStepsBack => cluster.step_clock_back(),
            FailOver => cluster.fail_over().await,
            ReadOnlySpell => cluster.lead_to_standby_for(duration).await,
            Silence => cluster
                .links
                .iter()
                .skip(replica)
                .step_by(2)
                .for_each(|link| link.silence_all()),
            Import => drop(
                self.imports
                    .spawn(self.load.clone().import_latest_payments()),
            ),
            CutConnections => cluster.links.iter().for_each(|link| link.cut_all()),
            CutBeforeCommit => cluster
                .links
                .iter()
                .for_each(|link| link.at_next_commits(4, AtCommit::CutBefore)),
            CutAfterCommit => cluster
                .links
                .iter()
                .for_each(|link| link.at_next_commits(4, AtCommit::CutAfter)),
            SqsFails | SqsStalls | SqsLosesAnswers | SqsFailsEntries | SqsDuplicates => {
                self.weather.begin(fault, duration)
            }
            // One of the two is out for longer, so that each is at some time well beside a sick
            // one.
            SubscribersFail | SubscribersHang => {
                let begin = if fault == SubscribersFail {
                    Subscription::fail_for
                } else {
                    Subscription::hang_for
                };
                begin(&cluster.subscriptions[replica], duration * 3);
                begin(&cluster.subscriptions[1 - replica], duration);
            }
            Purge => {
                // Receives are held off first, so that there is something to lose.
                self.weather.begin(Purge, duration + Duration::from_secs(1));
                sleep(duration + Duration::from_millis(500)).await;
                aws::purge(&cluster.queue).await;
            }
        }
        cluster.revive();
    }

    async fn await_thaw(&mut self, target: usize) {
        while self.is_frozen[target] {
            self.is_frozen[self.frozen.join_next().await.unwrap().unwrap()] = false;
        }
    }

    pub async fn rest(&mut self, cluster: &mut Cluster) {
        for target in 0..self.is_frozen.len() {
            self.await_thaw(target).await;
        }
        cluster.revive();
        while !self.imports.is_empty() {
            if let Ok(Some(ended)) =
                timeout(Duration::from_millis(100), self.imports.join_next()).await
            {
                ended.unwrap();
            }
            cluster.revive();
        }
    }

    pub fn redeliveries(&self) -> u64 {
        self.weather.redeliveries.load(Relaxed)
    }

    pub fn summary(&self) -> String {
        self.dealt
            .iter()
            .map(|(fault, count)| format!("{fault:?} {count}"))
            .collect::<Vec<_>>()
            .join(", ")
    }
}

impl Weather {
    fn begin(&self, fault: Fault, duration: Duration) {
        self.until
            .lock()
            .unwrap()
            .insert(fault, Instant::now() + duration);
    }

    fn has(&self, fault: Fault) -> bool {
        self.until
            .lock()
            .unwrap()
            .get(&fault)
            .is_some_and(|end| Instant::now() < *end)
    }

    async fn answer(self: Arc<Self>, mut call: Call) -> Answer {
        if self.has(SqsFails) || (self.has(Purge) && call.action == "ReceiveMessage") {
            return failure(503, "ServiceUnavailable");
        }
        if self.has(SqsStalls) {
            sleep(Duration::from_secs(3)).await;
        }
        if self.has(SqsDuplicates) && call.action == "SendMessageBatch" {
            call.forward().await;
        }
        let mut failed = Vec::new();
        if self.has(SqsFailsEntries) && call.action.ends_with("Batch") {
            failed.extend(
                call.entries()
                    .pop()
                    .map(|entry| failed_entry(&entry, "InternalError")),
            );
            if call.entries().is_empty() {
                return (200, json!({ "Successful": [], "Failed": failed }));
            }
        }
        let (status, mut body) = call.forward().await;
        if self.has(SqsLosesAnswers) {
            return failure(500, "InternalError");
        }
        if !failed.is_empty() && status == 200 {
            body["Failed"] = failed.into();
        }
        let again = body["Messages"]
            .as_array()
            .into_iter()
            .flatten()
            .filter(|message| message["Attributes"]["ApproximateReceiveCount"] != "1");
        self.redeliveries.fetch_add(again.count() as u64, Relaxed);
        (status, body)
    }
}
