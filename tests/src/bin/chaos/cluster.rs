use std::time::Duration;

use nivaran::PrivatePostgres;
use nivaran_queue::SqsQueue;
use nivaran_tests::aws;
use nivaran_tests::database::Database;
use nivaran_tests::http::Http;
use nivaran_tests::postgres_proxy::PostgresProxy;
use nivaran_tests::process::{Process, free_ports};
use nivaran_tests::sqs_proxy::SqsProxy;
use nix::sys::signal::{Signal, kill};
use tempfile::TempDir;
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

/// Two of each service, a PostgreSQL with fsync on, and the proxies between them.
pub struct Cluster {
    pub services: Vec<Process>,
    pub db: Database,
    pub queue: SqsQueue,
    pub sqs: SqsProxy,
    /// One for each service, so that a fault can single one out.
    pub links: Vec<PostgresProxy>,
    pub subscriptions: [Subscription; 2],
    postgres: Guard,
    port: u16,
    folder: TempDir,
}

/// Stops the server even if the run panics.
struct Guard(PrivatePostgres);

impl Drop for Guard {
    fn drop(&mut self) {
        if let Some(pid) = self.0.pid() {
            let _ = kill(pid, Signal::SIGQUIT);
        }
    }
}

impl Cluster {
    pub async fn start() -> Self {
        let folder = TempDir::new().unwrap();
        let port = free_ports();
        let postgres = Guard(
            PrivatePostgres::start_on(folder.path(), port)
                .await
                .unwrap(),
        );
        let db = Database::at(postgres.0.url().to_owned()).await;
        nivaran::migrate(&db.pool).await.unwrap();
        // Timeouts are cut to seconds, so a message can lose many more deliveries to faults than in
        // production.
        let queue = aws::new_queue(3, 20).await;
        let sqs = SqsProxy::start().await;

        let mut services = Vec::new();
        let mut links = Vec::new();
        for name in SERVICES {
            let link = PostgresProxy::start(&db.url).await;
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
            postgres,
            port,
            folder,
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

    /// The next start replays the write-ahead log.
    pub async fn crash_postgres(&mut self) {
        kill(self.postgres.0.pid().unwrap(), Signal::SIGKILL).unwrap();
        self.postgres.0.ended().await;
        self.postgres = Guard(
            PrivatePostgres::start_on(self.folder.path(), self.port)
                .await
                .unwrap(),
        );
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
                    .count("ops.deliveries WHERE state = 'pending'")
                    .await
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
        kill(self.postgres.0.pid().unwrap(), Signal::SIGQUIT).unwrap();
        self.postgres.0.ended().await;
    }
}
