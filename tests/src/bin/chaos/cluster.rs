use std::time::Duration;

use chrono::{TimeDelta, Utc};
use nivaran_domain::time::ist_date;
use nivaran_queue::SqsQueue;
use nivaran_tests::aws;
use nivaran_tests::database::Database;
use nivaran_tests::http::Http;
use nivaran_tests::load::SECOND_APPROVAL_PAISE;
use nivaran_tests::postgres_proxy::PostgresProxy;
use nivaran_tests::postgres_server::PostgresServer;
use nivaran_tests::process::Process;
use nivaran_tests::sqs_proxy::SqsProxy;
use nix::sys::signal::Signal;
use tokio::time::{Instant, sleep};

use crate::subscribers::{Subscription, subscribe};

const SERVICES: [&str; 6] = [
    "core-api",
    "core-api",
    "outbox-relay",
    "outbox-relay",
    "events-worker",
    "events-worker",
];

/// Payments that are late, from a day for which the workers open cases.
const LATE_WITHOUT_A_CASE: &str = "
    ops.unattended WHERE may_open AND channel <> 'upi_p2m'
    AND initiated_at BETWEEN now() - interval '5 days' AND now() - interval '2 days'";

/// Two of each service, a PostgreSQL with fsync on and a synchronous standby, and the proxies
/// between them.
pub struct Cluster {
    pub services: Vec<Process>,
    pub db: Database,
    pub queue: SqsQueue,
    pub sqs: SqsProxy,
    /// One for each service, so that a fault can single one out.
    pub links: Vec<PostgresProxy>,
    pub subscriptions: [Subscription; 2],
    /// The way of `db`, which no fault disturbs.
    own_link: PostgresProxy,
    primary: PostgresServer,
    standby: PostgresServer,
}

impl Cluster {
    pub async fn start() -> Self {
        let primary = PostgresServer::start().await;
        let own_link = PostgresProxy::start(&primary.url()).await;
        let db = Database::at(own_link.url.clone()).await;
        nivaran::migrate(&db.pool).await.unwrap();
        let standby = primary.add_synchronous_standby().await;
        // Timeouts are cut to seconds, so a message can lose many more deliveries to faults than in
        // production.
        let queue = aws::new_queue(3, 20).await;
        let sqs = SqsProxy::start().await;

        // The oldest payments of the load are from before it.
        let unasked_from = ist_date(Utc::now() - TimeDelta::days(6)).to_string();
        let second_approval = SECOND_APPROVAL_PAISE.to_string();
        let mut services = Vec::new();
        let mut links = Vec::new();
        for name in SERVICES {
            let link = PostgresProxy::start(&primary.url()).await;
            let settings = [
                ("DATABASE_URL", link.url.as_str()),
                ("AWS_ENDPOINT_URL", &sqs.url),
                ("NIVARAN_EVENTS_QUEUE", queue.url()),
                ("NIVARAN_POOL_SIZE", "6"),
                ("NIVARAN_LOCK_TIMEOUT", "2s"),
                ("NIVARAN_DATABASE_TIMEOUT", "4s"),
                ("NIVARAN_QUEUE_TIMEOUT", "1500ms"),
                ("NIVARAN_POLL_WAIT", "1s"),
                ("NIVARAN_RELAY_MAX_BACKOFF", "2s"),
                ("NIVARAN_RECONCILE_GRACE", "6s"),
                ("NIVARAN_UNASKED_FROM", &unasked_from),
                ("NIVARAN_SECOND_APPROVAL_PAISE", &second_approval),
                ("NIVARAN_POSTING_RETRY", "2s"),
                ("NIVARAN_WEBHOOK_ALLOW", "127.0.0.1"),
                ("NIVARAN_WEBHOOK_TIMEOUT", "1500ms"),
            ];
            services.push(Process::service(name, &settings).await);
            links.push(link);
        }
        Self {
            subscriptions: subscribe(&services[0].http).await,
            services,
            db,
            queue,
            sqs,
            links,
            own_link,
            primary,
            standby,
        }
    }

    pub fn apis(&self) -> [Http; 2] {
        [0, 1].map(|position| self.services[position].http.clone())
    }

    /// Starts what has ended, as an orchestrator would: a service gives up if a fault meets its
    /// start.
    pub fn revive(&mut self) {
        for service in &mut self.services {
            if service.has_ended() {
                service.respawn();
            }
        }
    }

    /// A primary that has restarted shows commits that its standby may lack, so the next fault
    /// waits until the standby has them, as a failover manager would.
    pub async fn crash_postgres(&mut self) {
        self.primary.crash().await;
        self.primary.await_standby().await;
    }

    /// It stays behind until a failover, which is a step forward.
    pub fn step_clock_back(&self) {
        self.primary.step_clock_back(Duration::from_secs(3600));
    }

    /// The primary fails, its standby takes over, and a new standby is made.
    pub async fn fail_over(&mut self) {
        self.primary.fail().await;
        for link in self.links.iter().chain([&self.own_link]) {
            link.lead_to(self.standby.port);
        }
        self.standby.promote().await;
        let new_standby = self.standby.add_synchronous_standby().await;
        self.primary = std::mem::replace(&mut self.standby, new_standby);
    }

    /// Whatever is committed from now on is lost by [`Self::fail_over`].
    pub async fn let_standby_lag(&self) {
        self.primary.leave_behind(&self.standby).await;
    }

    /// Whatever is committed from now on is lost by [`Self::restore`].
    pub async fn take_backup(&self) {
        self.primary.dump().await;
    }

    /// As the manual says: the services are stopped, the backup is restored to a new server, and
    /// the queue is purged.
    pub async fn restore(&mut self) {
        for service in &mut self.services {
            service.end(Signal::SIGKILL).await;
        }
        self.standby.fail().await;
        self.primary.fail().await;
        self.primary = self.primary.restore().await;
        for link in self.links.iter().chain([&self.own_link]) {
            link.lead_to(self.primary.port);
        }
        aws::purge(&self.queue).await;
        self.revive();
    }

    /// The connections are cut, and for a while the address leads to the standby. Those that are
    /// made meanwhile stay there.
    pub async fn lead_to_standby_for(&self, duration: Duration) {
        for link in &self.links {
            link.lead_to(self.standby.port);
            link.cut_all();
        }
        sleep(duration).await;
        for link in &self.links {
            link.lead_to(self.primary.port);
        }
    }

    /// Waits until nothing is left to do, or nothing has moved for two minutes.
    pub async fn wait_until_idle(&mut self) -> bool {
        let mut last = -1;
        let mut moved_at = Instant::now();
        while moved_at.elapsed() < Duration::from_secs(120) {
            self.revive();
            let left = self.db.work_left().await
                + self
                    .db
                    .count("ops.unfinished_deliveries WHERE state = 'pending'")
                    .await
                + self.db.count(LATE_WITHOUT_A_CASE).await
                + aws::depth(&self.queue).await.cast_signed();
            match left {
                // Twice, since the two counts are not taken at one instant.
                0 if last == 0 => return true,
                _ if left != last => (last, moved_at) = (left, Instant::now()),
                _ => {}
            }
            sleep(Duration::from_secs(1)).await;
        }
        false
    }

    /// The services that do not become ready within a minute. A twin would hide one that hangs as
    /// it starts.
    pub async fn unready_services(&mut self) -> Vec<&'static str> {
        let deadline = Instant::now() + Duration::from_secs(60);
        loop {
            self.revive();
            let mut unready = Vec::new();
            for (service, name) in self.services.iter().zip(SERVICES) {
                if !service.is_ready().await {
                    unready.push(name);
                }
            }
            if unready.is_empty() || Instant::now() >= deadline {
                return unready;
            }
            sleep(Duration::from_secs(1)).await;
        }
    }

    pub async fn stop(mut self, show_logs: bool) {
        for (service, name) in self.services.iter_mut().zip(SERVICES) {
            service.end(Signal::SIGKILL).await;
            if show_logs {
                println!("The end of {name}'s log:");
                service
                    .log()
                    .lines()
                    .rev()
                    .take(8)
                    .collect::<Vec<_>>()
                    .iter()
                    .rev()
                    .for_each(|line| println!("  {line}"));
            }
        }
        self.standby.fail().await;
        self.primary.fail().await;
    }
}
