//! A database with release 1's schema, for what needs none of its programs.

use std::path::Path;

use sqlx::migrate::Migrator;

use crate::database::Database;

/// Each set of migrations, with its folder and the last version that release 1 had.
const SCHEMAS: [(&str, &str, i64); 4] = [
    ("queue", "libs/queue/migrations", 2),
    ("outbox", "libs/outbox/migrations", 1),
    ("ops", "migrations/ops", 1),
    ("bank", "migrations/bank", 3),
];

pub async fn database() -> Database {
    let db = Database::empty().await;
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    for (name, folder, version) in SCHEMAS {
        let mut migrator = Migrator::new(root.join(folder)).await.unwrap();
        migrator.dangerous_set_table_name(format!("ops.{name}_migrations"));
        migrator.create_schema("ops");
        migrator.run_to(version, &db.pool).await.unwrap();
    }
    db
}
