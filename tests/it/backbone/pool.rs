//! The pool that every service opens.

use nivaran_tests::database::{Database, service_pool};
use nivaran_tests::until;

#[tokio::test]
async fn a_plan_made_for_an_empty_table_is_dropped_once_it_fills() {
    let db = Database::empty().await;
    db.run("CREATE TABLE burst (id int PRIMARY KEY) WITH (autovacuum_enabled = false)")
        .await;
    db.run("VACUUM ANALYZE burst").await;
    let pool = service_pool(&db.url, 1).await;
    let scans_it_all = async |connection: &mut sqlx::PgConnection| {
        let explain = sqlx::query_scalar::<_, String>("EXPLAIN EXECUTE find");
        explain
            .fetch_one(connection)
            .await
            .unwrap()
            .starts_with("Seq Scan")
    };

    let mut connection = pool.acquire().await.unwrap();
    sqlx::raw_sql("PREPARE find AS SELECT FROM burst WHERE id = 7")
        .execute(&mut *connection)
        .await
        .unwrap();
    assert!(scans_it_all(&mut connection).await);
    db.run("INSERT INTO burst SELECT generate_series(1, 20000)")
        .await;
    assert!(
        scans_it_all(&mut connection).await,
        "PostgreSQL now plans again by itself"
    );
    drop(connection);

    until("the plan used the index", async || {
        !scans_it_all(&mut pool.acquire().await.unwrap()).await
    })
    .await;
}
