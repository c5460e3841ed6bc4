use std::collections::BTreeMap;

use anyhow::Context;
use nivaran_postgres::Schema;
use sqlx::PgPool;

use crate::data_dir::DataDir;
use crate::locate::Database;
use crate::output::Output;

/// In order: each may refer to those before it.
const SCHEMAS: [Schema; 4] = [
    nivaran_queue::SCHEMA,
    nivaran_outbox::SCHEMA,
    nivaran_auth::SCHEMA,
    nivaran_store::SCHEMA,
];

pub async fn migrate(pool: &PgPool) -> anyhow::Result<()> {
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
    for schema in SCHEMAS {
        schema
            .apply(pool)
            .await
            .with_context(|| format!("cannot migrate the {} schema", schema.name()))?;
    }
    Ok(())
}

pub async fn run(database: &Database, dir: &DataDir, out: Output) -> anyhow::Result<()> {
    let pool = database.connect(dir).await?;
    migrate(&pool).await?;
    let mut versions = BTreeMap::new();
    for schema in SCHEMAS {
        versions.insert(schema.name(), schema.applied_version(&pool).await?);
    }
    out.show(
        &versions,
        versions
            .iter()
            .map(|(name, version)| format!("The {name} schema is at version {version}.")),
    )
}
