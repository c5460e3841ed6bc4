use std::collections::BTreeMap;

use anyhow::Context;
use nivaran_outbox::subscriptions::{SecretsSettings, webhooks};
use nivaran_postgres::Schema;
use sqlx::PgPool;

use crate::data_dir::DataDir;
use crate::locate::Database;
use crate::output::Output;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    database: Database,
    /// Install only a part, and leave the bank's tables out
    #[arg(long, value_enum)]
    only: Option<Part>,
    #[command(flatten)]
    secrets: SecretsSettings,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Part {
    /// What outbox-relay needs: the outbox, subscriptions, queues, API keys and the audit log
    Outbox,
}

/// In order: each may refer to those before it.
fn schemas(only: Option<Part>) -> Vec<Schema> {
    let mut schemas = vec![
        nivaran_queue::SCHEMA,
        nivaran_outbox::SCHEMA,
        nivaran_auth::SCHEMA,
    ];
    schemas.extend(only.is_none().then_some(nivaran_desk::SCHEMA));
    schemas
}

pub async fn migrate(pool: &PgPool) -> anyhow::Result<()> {
    apply(pool, &schemas(None)).await
}

async fn apply(pool: &PgPool, schemas: &[Schema]) -> anyhow::Result<()> {
    let server = sqlx::query_as(
        "SELECT current_setting('server_version_num')::int / 10000,
             current_setting('server_encoding')",
    );
    let (major, encoding): (i32, String) = server.fetch_one(pool).await?;
    anyhow::ensure!(
        major >= 15,
        "Nivaran needs PostgreSQL 15 or later, and this is {major}"
    );
    anyhow::ensure!(
        encoding == "UTF8",
        "the database's encoding must be UTF8, and it is {encoding}"
    );
    for schema in schemas {
        schema
            .apply(pool)
            .await
            .with_context(|| format!("cannot migrate the {} schema", schema.name()))?;
    }
    Ok(())
}

pub async fn run(args: Args, dir: &DataDir, out: Output) -> anyhow::Result<()> {
    let keys = args.secrets.keys()?;
    let pool = args.database.connect(dir).await?;
    let schemas = schemas(args.only);
    apply(&pool, &schemas).await?;
    // Without the key here, the first service that starts with it encrypts the webhooks.
    if keys.id().is_some() {
        webhooks::encrypt_stored(&pool, &keys).await?;
    }
    let mut versions = BTreeMap::new();
    for schema in schemas {
        versions.insert(schema.name(), schema.applied_version(&pool).await?);
    }
    let line = |(name, version)| format!("The {name} schema is at version {version}.");
    out.show(&versions, versions.iter().map(line))
}
