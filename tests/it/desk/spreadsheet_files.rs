//! Files that have been through a spreadsheet, which takes ids for numbers and has its own order of
//! day and month.

use chrono::{Datelike, NaiveDate, Utc};
use nivaran_domain::time::{ist_date, ist_midnight};
use nivaran_tests::desk::Desk;
use nivaran_tests::http::text;
use serde_json::{Value, json};

use super::fixtures::fields;
use super::imports::{by_line, counts, faults, import, refusal};

const HEADER: &str = "txn_id,customer_id,rrn,account_ref,channel,amount,initiated_at,status";
const REST: &str = "upi_p2p,2500,12-Nov-2026 14:44:03,failed_debited";

async fn ids_of(desk: &Desk, txn_id: &str) -> Value {
    let payment = desk.api.get(&format!("/v1/transactions/{txn_id}")).await;
    fields(&payment.expect(200), ["customer_id", "rrn", "account_ref"])
}

#[tokio::test]
async fn each_saved_file_gives_the_value_that_it_shows() {
    // A workbook is parsed by a copy of the program, so this needs the real one.
    let mut desk = Desk::api_only().await;
    let api = desk.spawn("core-api", &[]).await;
    desk.api = api.http.clone();
    for (name, query, field, expected) in [
        ("grouped-rrn.csv", "", "rrn", json!("601500000001")),
        ("cp1252-last-byte.csv", "", "customer_id", json!("café")),
        ("no-xl-folder.xlsx", "", "amount_paise", json!(45_035)),
        (
            "day-lost-zero.xlsx",
            "date_format=%25d%25m%25y %25H%25M%25S",
            "initiated_at",
            json!("2026-01-05T04:00:05Z"),
        ),
    ] {
        let file = std::fs::read(format!("{}/files/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        desk.db
            .run("DELETE FROM ops.unattended; DELETE FROM ops.transactions")
            .await;
        assert_eq!(counts(import(&desk, query, file).await), [1, 0, 0, 0]);
        let stored = desk.api.items("/v1/transactions").await;
        assert_eq!(stored[0][field], expected, "{name}");
    }
}

#[tokio::test]
async fn every_id_loses_its_grouping_and_one_that_lost_digits_is_refused() {
    let desk = Desk::api_only().await;
    let file = format!(
        r#"{HEADER}
        ="601,500,000,001";12,34,567;601 500 000 002;50,100,123,456;{REST}
        T2;c;601,500,000,003.00;;{REST}
        T3;c;;5,010,012,345,678,900;{REST}
        T4;6.015E+11;;;{REST}
        T5;c;1500000004;;{REST}"#
    )
    .replace(HEADER, &HEADER.replace(',', ";"))
    .replace(REST, &REST.replace(',', ";"));
    let answer = import(&desk, "skip_invalid=true", file).await.expect(200);
    assert_eq!(
        ids_of(&desk, "601500000001").await,
        json!(["1234567", "601500000002", "50100123456"])
    );
    let told = [faults(&answer), by_line(&answer["warnings"])].concat();
    let expected = [
        r#"3 rrn: "601500000003.00": this id was saved as a number"#,
        r#"4 account_ref: "5,010,012,345,678,900": a spreadsheet has rounded"#,
        r#"5 customer_id: "6.015E+11": a spreadsheet has rounded"#,
        r#"6 rrn: "1500000004" has fewer than 12 digits"#,
    ];
    assert_eq!(told.len(), expected.len(), "{told:?}");
    for (message, start) in told.iter().zip(expected) {
        assert!(message.starts_with(start), "{message}");
    }
}

#[tokio::test]
async fn a_line_without_its_zeros_neither_changes_a_stored_id_nor_doubles_a_payment() {
    let desk = Desk::api_only().await;
    let ids = json!({ "customer_id": "0077", "rrn": "001500000001", "account_ref": "001234" });
    desk.feed("T1", ids).await;
    let grouped = json!({ "customer_id": "1,234", "rrn": "601,500,000,001" });
    desk.feed("T2", grouped).await;
    let file = format!(
        "{HEADER}\nT1,77,1500000001,1234,{REST}\nT2,\"1,234\",\"601,500,000,001\",9,{REST}"
    );
    import(&desk, "", file).await.expect(200);
    assert_eq!(
        [ids_of(&desk, "T1").await, ids_of(&desk, "T2").await],
        [
            json!(["0077", "001500000001", "001234"]),
            json!(["1,234", "601500000001", "9"])
        ]
    );

    for (stored, in_file) in [("001500000002", "1500000002"), ("1503", "001503")] {
        desk.feed(stored, json!({})).await;
        let file = format!("{HEADER}\n{in_file},cust_1,,,{REST}");
        assert_eq!(
            refusal(&desk, "", file.clone()).await,
            [format!(
                "2 txn_id: it is stored as {stored}, and would be a second payment"
            )]
        );
        let another_payment = file.replace(",2500,", ",90,");
        assert_eq!(counts(import(&desk, "", another_payment).await)[0], 1);
    }
}

#[tokio::test]
async fn a_recent_month_first_file_writes_nothing_until_its_order_is_given() {
    let desk = Desk::api_only().await;
    let today = ist_date(Utc::now());
    let exchanged = |day: NaiveDate| NaiveDate::from_ymd_opt(day.year(), day.day(), day.month());
    let is_misread =
        |&day: &NaiveDate| exchanged(day).is_some_and(|it| (today - it).num_days().abs() > 70);
    let day = std::iter::successors(Some(today), NaiveDate::pred_opt)
        .find(is_misread)
        .unwrap();
    let file = format!(
        "{HEADER}\nT1,c,,,imps,2500,{},failed_debited",
        day.format("%m/%d/%Y")
    );

    for query in ["", "dry_run=true", "skip_invalid=true"] {
        let refused = import(&desk, query, file.clone()).await;
        let problem = refused.refused(422, "import_invalid");
        let advice = format!(
            "%d/%m/%Y for {}, or %m/%d/%Y for {}.",
            exchanged(day).unwrap().format("%-d %b %Y"),
            day.format("%-d %b %Y")
        );
        assert!(text(&problem, "detail").ends_with(&advice), "{problem}");
    }
    assert_eq!(desk.db.count("ops.transactions").await, 0);

    let imported = import(&desk, "date_format=%25m/%25d/%25Y", file).await;
    assert_eq!(counts(imported), [1, 0, 0, 0]);
    let stored = desk.api.items("/v1/transactions").await;
    assert_eq!(stored[0]["initiated_at"], json!(ist_midnight(day)));
}
