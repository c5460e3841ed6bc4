//! Where a command finds the database and the services: in its settings, or else in a running `up`.

use anyhow::{Context, ensure};
use nivaran_api::Client;
use nivaran_http::settings::{Secret, http_url};
use nivaran_postgres::PoolSettings;
use sqlx::PgPool;
use url::Url;

use crate::data_dir::{DataDir, Running};

pub fn running(dir: &DataDir) -> Option<(DataDir, Running)> {
    if let Some(running) = dir.running() {
        return Some((dir.clone(), running));
    }
    let running = dir.demo().running()?;
    eprintln!("Using the running demo.");
    Some((dir.demo(), running))
}

fn not_found(dir: &DataDir, settings: &str) -> String {
    format!(
        "no `nivaran up` is running on {}; start one, or set {settings}",
        dir.path().display()
    )
}

#[derive(clap::Args)]
pub struct Database {
    /// The database [default: that of a running `up`]
    #[arg(long, global = true, env = "DATABASE_URL", hide_env_values = true)]
    database_url: Option<Secret>,
}

impl Database {
    pub async fn connect(&self, dir: &DataDir) -> anyhow::Result<PgPool> {
        let of_up = || running(dir).map(|(_, up)| up.database_url.into());
        let url = self
            .database_url
            .clone()
            .filter(|url| !url.expose().is_empty())
            .or_else(of_up);
        let url = url.with_context(|| not_found(dir, "DATABASE_URL"))?;
        Ok(nivaran_postgres::connect("nivaran", url.expose(), PoolSettings::default()).await?)
    }
}

#[derive(clap::Args)]
pub struct Services {
    /// core-api's address; for events and subscriptions, outbox-relay's will do [default: that of a
    /// running `up`]
    #[arg(long, global = true, env = "NIVARAN_URL", value_parser = http_url)]
    url: Option<Url>,
    /// events-worker's address
    #[arg(long, global = true, env = "NIVARAN_EVENTS_WORKER_URL", value_parser = http_url)]
    events_worker_url: Option<Url>,
    /// ingest-worker's address
    #[arg(long, global = true, env = "NIVARAN_INGEST_WORKER_URL", value_parser = http_url)]
    ingest_worker_url: Option<Url>,
    /// The key to call them with
    #[arg(long, global = true, env = "NIVARAN_API_KEY", hide_env_values = true)]
    api_key: Option<Secret>,
}

impl Services {
    /// Clients for those of `names` that have an address. It fails if none has.
    pub fn clients(&self, dir: &DataDir, names: &[&str]) -> anyhow::Result<Vec<Client>> {
        let settings = [
            ("core-api", "NIVARAN_URL", &self.url),
            (
                "events-worker",
                "NIVARAN_EVENTS_WORKER_URL",
                &self.events_worker_url,
            ),
            (
                "ingest-worker",
                "NIVARAN_INGEST_WORKER_URL",
                &self.ingest_worker_url,
            ),
        ];
        let wanted = || settings.iter().filter(|(name, ..)| names.contains(name));
        let variables = wanted()
            .map(|(_, variable, _)| *variable)
            .collect::<Vec<_>>()
            .join(" or ");
        let own_key = self.api_key.as_ref().map(|key| key.expose().to_owned());

        // If any address is set, a running `up` is ignored, so that no command mixes two
        // installations or their keys.
        let (urls, key): (Vec<Url>, _) = if settings.iter().any(|(.., url)| url.is_some()) {
            let urls = wanted().filter_map(|(.., url)| (*url).clone());
            (urls.collect(), own_key.context("set NIVARAN_API_KEY")?)
        } else {
            let (_, up) = running(dir).with_context(|| not_found(dir, &variables))?;
            let url_of = |name: &&str| up.urls.get(*name)?.parse().ok();
            let urls = names.iter().filter_map(url_of).collect();
            (urls, own_key.unwrap_or(up.admin_key))
        };
        ensure!(!urls.is_empty(), "set {variables}");
        let clients = urls.into_iter().map(|url| Ok(Client::new(url, &key)?));
        clients.collect()
    }

    pub fn client(&self, dir: &DataDir, name: &str) -> anyhow::Result<Client> {
        Ok(self.clients(dir, &[name])?.remove(0))
    }
}
