//! The documents in `tests/files`, from the command line to the API.

use nivaran_tests::http::{column, text};
use serde_json::{Value, json};

use super::headers::with_real_worker;
use super::{Library, ask, document};

/// The file's name is its code.
async fn ingest(it: &Library, name: &str) -> Value {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/files");
    let args = format!("{name} --doc-code {name} --title T --json");
    let sent = super::ingest(&it.bucket, folder, &args).await.ok();
    let sent: Value = serde_json::from_str(&sent).unwrap();
    let source = sent[0]["source"].as_str().unwrap();
    let (_, key) = source.rsplit_once('/').unwrap();
    it.notify(key, "01").await;
    document(&it.desk, name).await
}

#[tokio::test]
async fn each_file_reads_as_it_is_shown() {
    let (it, _worker) = with_real_worker().await;
    for (name, expected) in [
        (
            "breaks-and-symbols.docx",
            "Limit ₹500\n7 days\n\nAmount ≤ 500\n\nCap ₹25,000",
        ),
        ("moved.docx", "Pay in 5 days."),
        ("css-strike.html", "Cap ₹25,000"),
        ("amount.txt", "The limit for a wallet is ₹10,000."),
    ] {
        let document = ingest(&it, name).await;
        assert_eq!(text(&document, "text"), expected);
        assert_eq!(document["classification"], "internal");
    }
    for (name, expected) in [
        ("width-ranges.pdf", "Rs 15,00,000"),
        ("footnote-mark.pdf", "Rs 25,000 [1]"),
        ("hindi.pdf", "ग्राहक शिकायत नीति"),
        ("no-edit.pdf", "Refund in 5 days"),
    ] {
        let document = ingest(&it, name).await;
        assert!(text(&document, "text").contains(expected), "{document}");
    }
    let marked = ingest(&it, "marked-in-page-header.docx").await;
    assert_eq!(marked["classification"], "restricted");

    for question in ["10000", "10,000", "Rs.10,000/-", "INR10000.00", "१०,०००"] {
        let found = ask(&it.desk.api, question).await;
        assert_eq!(found[0]["doc_code"], "amount.txt", "{question}");
    }
}

#[tokio::test]
async fn no_amount_of_a_word_file_is_joined_split_or_taken_for_markup() {
    let (it, _worker) = with_real_worker().await;
    let document = ingest(&it, "amounts.docx").await;
    let api = &it.desk.api;
    for (question, expected) in [
        (
            "goodwill",
            "up to ₹500 [1] for each complaint.\n\n[1] Inclusive of GST.",
        ),
        ("cheque", "Rs 100*2*days, and interest is 10000*6*30/36500."),
        (
            "locker",
            "Rs 1,500* in towns and Rs 3,000* in metros (*plus GST).",
        ),
        (
            "credited",
            "Dear <customer name>, we have credited <amount> to",
        ),
        (
            "zone",
            "Claims <Rs 5,000 go to the branch, and claims >Rs 5,000 go",
        ),
        ("stop", "charge is ₹75 for each"),
        ("platinum", "| Gold; Platinum | 50,000; 1,00,000 | 5; 10 |"),
        (
            "switch",
            "2. Check the switch log.\n\n5. Refund within the limit.\n\n7. Close",
        ),
    ] {
        let found = ask(api, question).await;
        assert!(text(&found[0], "text").contains(expected), "{}", found[0]);
        assert!(text(&document, "text").contains(expected), "{expected}");
    }
    let mut blocks = document["blocks"].as_array().unwrap().iter();
    let table = blocks.find(|block| block["type"] == "table").unwrap();
    assert_eq!(
        table["rows"][3],
        json!(["Student\nMinor", "500\n200", "3\n2"])
    );

    let long_table = ask(api, "ordinary").await;
    let first_lines = column(&long_table, "text");
    let first_lines = first_lines.iter().map(|text| text.lines().next().unwrap());
    assert_eq!(
        Vec::from_iter(first_lines),
        ["| Service | Rural (₹) | Urban (₹) | Metro (₹) |"; 2]
    );
}
