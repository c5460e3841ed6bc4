use nivaran_tests::database::Database;
use nivaran_tests::list_cost::{fill, measure, outliers};

/// `scripts/bench lists` does the same at a million.
#[tokio::test]
async fn a_page_touches_about_as_many_buffers_in_a_database_ten_times_the_size() {
    let mut costs = Vec::new();
    for disputes in [10_000, 100_000] {
        let db = Database::migrated().await;
        fill(&db, disputes).await;
        costs.push(measure(&db, disputes).await);
    }
    assert_eq!(outliers(&costs[0], &costs[1]), [""; 0]);
}
