use nivaran_domain::Classification;
use nivaran_knowledge::search;
use nivaran_tests::database::Database;
use nivaran_tests::desk::Desk;
use nivaran_tests::http::column;
use nivaran_tests::knowledge::{policies, questions, search_cost, store};

use super::{ask, document, policy};

/// `docs/knowledge-base.md` gives these figures.
#[tokio::test]
async fn the_right_policy_is_first_for_most_questions_and_among_the_first_five_for_nearly_all() {
    let db = Database::migrated().await;
    for policy in policies() {
        store(&db, &policy).await;
    }
    assert_eq!(
        db.count("ops.documents WHERE classification = 'restricted'")
            .await,
        2
    );
    let mut results = Vec::new();
    for part in ["tuning", "held_out"] {
        let mut places = Vec::new();
        for (question, doc_code) in questions(part) {
            let found = search(&db.pool, None, Classification::Restricted, question, 5).await;
            places.push(found.unwrap().iter().position(|it| it.doc_code == doc_code));
        }
        let first = places.iter().filter(|&&place| place == Some(0)).count();
        results.push((first, places.iter().flatten().count(), places.len()));
    }
    assert_eq!(results, [(36, 40, 40), (32, 39, 40)]);
}

#[tokio::test]
async fn what_is_not_in_force_comes_last_and_says_so_however_well_it_fits() {
    let desk = Desk::api_only().await;
    for (doc_code, keys, body) in [
        (
            "OLD",
            "1\nStatus: Superseded",
            "# Refund limit\nThe refund limit.",
        ),
        ("NEXT", "3\neffective_from: 2099-06-01", "The refund limit."),
        ("DRAFT", "4\nstatus: draft", "A limit."),
        (
            "NOW",
            "2\nstatus: Supersedes OLD",
            "A refund is paid by the branch.",
        ),
    ] {
        store(&desk.db, &policy(doc_code, keys, body)).await;
    }
    let found = ask(&desk.api, "refund+limit").await;
    assert_eq!(column(&found, "doc_code"), ["NOW", "OLD", "NEXT", "DRAFT"]);
    assert_eq!(
        column(&found, "standing"),
        ["in_force", "superseded", "not_yet_in_force", "draft"]
    );
    assert!(found.is_sorted_by(|one, next| one["score"].as_f64() >= next["score"].as_f64()));
    assert_eq!(document(&desk, "OLD").await["standing"], "superseded");
}

#[tokio::test]
async fn a_score_tells_nothing_of_documents_above_the_callers_role() {
    let db = Database::migrated().await;
    store(&db, &policy("A", "1", "A quokka.")).await;
    let score = async || {
        let found = search(&db.pool, None, Classification::Internal, "quokka", 5).await;
        found.unwrap()[0].score
    };
    let before = score().await;
    let restricted = policy("B", "1\nclassification: restricted", "A quokka.");
    store(&db, &restricted).await;
    assert_eq!(score().await, before);
}

/// `scripts/bench search` has 25 times as many.
#[tokio::test]
async fn a_search_reads_fewer_buffers_than_a_quarter_of_the_passages() {
    let cost = search_cost(&Database::migrated().await, 200).await;
    assert!(cost < 200 * 20 / 4, "{cost}");
}

#[tokio::test]
async fn the_upgrade_indexes_old_documents_and_restricts_those_that_format_1_had_exposed() {
    let db = nivaran_tests::formats::empty_format_1().await;
    db.run(
        r#"INSERT INTO ops.documents
           SELECT code, code, 'T', '1', NULL, NULL, 'internal', metadata::jsonb, '', 1, '', '', now()
           FROM (VALUES ('A', '{"effective-from": "2099-06-01", "note": "not restricted"}'),
                        ('B', '{"sensitivity": "Restricted", "effective_from": "2026-02-31"}'),
                        ('C', '{"clasification": "Strictly confidential"}')) AS stored (code, metadata);
           INSERT INTO ops.chunks
           SELECT doc_code, 0, 'T', 'Quokkas', to_tsvector('english', 'Quokkas'), '{1,-1}', 'toy'
           FROM ops.documents"#,
    )
    .await;
    nivaran::migrate(&db.pool).await.unwrap();
    let sql = "SELECT concat_ws(' ', classification, effective_date, signs)
               FROM ops.documents JOIN ops.embedding_signs USING (doc_code) ORDER BY doc_code";
    assert_eq!(
        db.texts(sql).await,
        ["internal 2099-06-01 10", "restricted 10", "confidential 10"]
    );
    let found = search(&db.pool, None, Classification::Internal, "quokka", 5).await;
    assert_eq!(
        Vec::from_iter(found.unwrap().into_iter().map(|it| it.doc_code)),
        ["A"]
    );
}
