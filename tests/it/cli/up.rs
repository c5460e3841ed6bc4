use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::path::PathBuf;

use nivaran_tests::database::Database;
use nivaran_tests::desk::{complaint, payment};
use nivaran_tests::http::{Http, text};
use nivaran_tests::process::{Finished, Process, binary, command, finish, free_ports, postmaster};
use nivaran_tests::until;
use nix::sys::signal::{Signal, kill};
use nix::unistd::{User, geteuid};
use serde_json::json;
use sqlx::{Connection, PgConnection};
use tempfile::TempDir;
use tokio::process::Command;

const READY: &str = "Ctrl-C stops everything";

/// A data folder with a space in its path, inside one that only its owner can enter.
pub struct Home {
    folder: TempDir,
    program: PathBuf,
    user: Option<u32>,
    port: u16,
}

impl Home {
    pub fn new() -> Self {
        let folder = tempfile::Builder::new()
            .permissions(PermissionsExt::from_mode(0o700))
            .tempdir_in("/tmp")
            .unwrap();
        Self {
            folder,
            program: binary("nivaran"),
            user: None,
            port: free_ports(),
        }
    }

    /// Under root, `nobody` stands for an ordinary user.
    fn of_an_ordinary_user() -> Self {
        let mut home = Self::new();
        if geteuid().is_root() {
            let nobody = User::from_name("nobody").unwrap().unwrap().uid.as_raw();
            // Copied by another process: a write handle open here could leak into a neighbour's
            // fork, and make the file busy.
            let mut copy = std::process::Command::new("cp");
            copy.arg(&home.program).arg(home.folder.path());
            assert!(copy.status().unwrap().success());
            chown(home.folder.path(), Some(nobody), Some(nobody)).unwrap();
            home.program = home.folder.path().join("nivaran");
            home.user = Some(nobody);
        }
        home
    }

    pub fn dir(&self) -> PathBuf {
        self.folder.path().join("my data")
    }

    pub fn nivaran(&self, args: &[&str]) -> Command {
        let mut command = command(&self.program);
        command
            .args(args)
            .arg("--data-dir")
            .arg(self.dir())
            .current_dir(self.folder.path());
        if let Some(user) = self.user {
            command.uid(user).gid(user);
        }
        command
    }

    pub async fn run(&self, args: &[&str]) -> Finished {
        finish(&mut self.nivaran(args)).await
    }

    /// The URL of the database of the running `up`.
    fn database_url(&self) -> String {
        let running = std::fs::read(self.dir().join("up.json")).unwrap();
        text(&serde_json::from_slice(&running).unwrap(), "database_url").into()
    }

    pub async fn up(&self, args: &[&str], settings: &[(&str, &str)]) -> Process {
        let mut command = self.nivaran(&[&["up", "--port", &self.port.to_string()], args].concat());
        command.envs(settings.iter().copied());
        let mut up = Process::spawn(command, self.port);
        up.await_log(READY).await;
        let log = up.log();
        if let Some(key) = log.split_whitespace().find(|it| it.starts_with("nvk_")) {
            up.http.key = key.into();
        }
        up
    }
}

impl Drop for Home {
    fn drop(&mut self) {
        for pid in [self.dir(), self.dir().join("demo")]
            .iter()
            .filter_map(|dir| postmaster(dir))
        {
            let _ = kill(pid, Signal::SIGQUIT);
        }
    }
}

#[tokio::test]
async fn the_demo_shows_a_reversal_and_a_lived_in_desk_and_leaves_the_users_database_alone() {
    let home = Home::new();
    let theirs = Database::empty().await;
    let settings = [
        ("DATABASE_URL", theirs.url.as_str()),
        ("NIVARAN_EVENTS_QUEUE", "nonsense"),
    ];
    let mut up = home.up(&["--demo"], &settings).await;
    let dispute = &up.http.items("/v1/disputes?customer_id=cust_1042").await[0];
    assert_eq!(dispute["status"], "auto_reversed");
    for shown in [
        text(dispute, "dispute_id"),
        text(dispute, "trace_id"),
        "The reversal of ₹2,500.00",
    ] {
        assert!(up.log().contains(shown), "{}", up.log());
    }
    for list in [
        "disputes?status=open",
        "disputes?overdue=true",
        "disputes?status=reversed_elsewhere",
        "reviews?status=escalated_to_aml",
    ] {
        let items = up.http.items(&format!("/v1/{list}")).await;
        assert!(!items.is_empty(), "{list}");
    }
    assert_eq!(up.http.items("/v1/transactions?limit=200").await.len(), 200);
    let keys = home.run(&["keys", "list"]).await.ok();
    assert!(keys.contains("support-desk"));

    assert!(up.end(Signal::SIGINT).await.success(), "{}", up.log());
    assert_eq!(postmaster(&home.dir().join("demo")), None);
    assert!(!home.dir().join("postgres").exists());
    assert_eq!(theirs.count("pg_namespace WHERE nspname = 'ops'").await, 0);
}

async fn dispute_a_payment(api: &Http, txn_id: &str) {
    let path = format!("/v1/transactions/{txn_id}");
    api.put(&path, &payment(json!({}))).await.expect(201);
    api.post("/v1/disputes", &complaint(txn_id))
        .await
        .expect(201);
}

async fn survives_being_killed(home: Home) {
    let mut up = home.up(&[], &[]).await;
    let api = up.http.clone();
    for (round, also_postgres) in [false, true].into_iter().enumerate() {
        dispute_a_payment(&api, &format!("T{round}")).await;
        up.end(Signal::SIGKILL).await;
        if also_postgres {
            kill(postmaster(&home.dir()).unwrap(), Signal::SIGKILL).unwrap();
        }
        home.run(&["status"])
            .await
            .fails_with("no `nivaran up` is running");

        up = home.up(&[], &[]).await;
        assert!(!up.log().contains("nvk_"), "the key is shown only once");
        // An event that the killed worker had received is hidden for a minute, so ask for it again.
        let event = api.items("/v1/events").await.remove(0);
        let replay = format!("/v1/events/{}/replay", text(&event, "event_id"));
        api.post(&replay, &json!({})).await.expect(200);
        until("each dispute had its credit", async || {
            api.items("/v1/credits").await.len() == round + 1
        })
        .await;
    }
    assert!(up.end(Signal::SIGINT).await.success(), "{}", up.log());
    assert_eq!(postmaster(&home.dir()), None);
}

#[tokio::test]
async fn after_kill_9_the_next_start_has_all_the_data() {
    survives_being_killed(Home::new()).await;
}

#[tokio::test]
async fn it_works_for_an_ordinary_user_too() {
    survives_being_killed(Home::of_an_ordinary_user()).await;
}

#[tokio::test]
async fn the_private_database_admits_nobody_else_and_a_clash_gets_one_line() {
    let home = Home::new();
    let other = Home::new();
    let mut up = home.up(&[], &[]).await;
    let url = url::Url::parse(&home.database_url()).unwrap();
    for user in ["nivaran", "postgres", "nivaran:guess"] {
        let port = url.port().unwrap();
        let guess = format!("postgres://{user}@127.0.0.1:{port}/postgres");
        let refused = PgConnection::connect(&guess).await.unwrap_err();
        assert!(refused.to_string().contains("password"), "{refused}");
    }
    let db = Database::at(url.into()).await;
    let settings = db
        .texts(
            "SELECT setting FROM pg_settings
        WHERE name IN ('fsync', 'listen_addresses', 'unix_socket_directories') ORDER BY name",
        )
        .await;
    assert_eq!(settings, ["on", "127.0.0.1", ""]);
    for name in [
        "",
        "up.json",
        "postgres",
        "postgres-password",
        "postgres.log",
    ] {
        let mode = home.dir().join(name).metadata().unwrap().mode();
        assert_eq!(mode & 0o077, 0, "{name}");
    }

    home.run(&["up", "--port", "0"])
        .await
        .fails_with("another `nivaran up` is already running");
    let taken = (home.port + 1).to_string();
    other
        .run(&["up", "--port", &taken])
        .await
        .fails_with(&format!("cannot listen on 127.0.0.1:{taken}"));
    let mut lacking = other.nivaran(&["up", "--port", "0"]);
    finish(lacking.env("NIVARAN_POSTGRES_BIN", "/nonexistent"))
        .await
        .fails_with("PostgreSQL 15 or later was not found");

    kill(postmaster(&home.dir()).unwrap(), Signal::SIGQUIT).unwrap();
    assert!(!up.wait().await.success() && up.log().contains("the private PostgreSQL has stopped"));
}

#[tokio::test]
async fn a_command_finds_up_as_soon_as_it_is_ready_and_a_restart_frees_what_was_in_flight() {
    let home = Home::new();
    let port = home.port.to_string();
    let mut up = Process::spawn(
        home.nivaran(&["up", "--port", &port, "--mode", "trigger"]),
        home.port,
    );
    up.await_ready().await;
    let database_url = home.database_url();
    let key = home
        .run(&["keys", "create", "first", "--role", "admin"])
        .await
        .ok();
    up.await_log("shown only this once").await;
    let api = up.http.with_key(key.trim());
    dispute_a_payment(&api, "T1").await;
    let relay = Http::new(&format!("http://127.0.0.1:{}", home.port + 1), key.trim());
    assert_eq!(relay.trigger().await["published"], 1);
    let db = Database::at(database_url).await;
    db.run(
        "UPDATE ops.queue_messages SET receive_count = 1, visible_at = now() + interval '1 hour'",
    )
    .await;

    up.end(Signal::SIGKILL).await;
    let up = home.up(&[], &[]).await;
    let api = up.http.with_key(key.trim());
    until("the event took effect", async || {
        api.items("/v1/credits").await.len() == 1
    })
    .await;
}
