use std::time::Duration;

use nivaran_tests::casework::uphold;
use nivaran_tests::desk::Desk;
use nivaran_tests::http::{Reply, send, text};
use nivaran_tests::postgres_proxy::PostgresProxy;
use reqwest::Method;
use serde_json::{Value, json};

use super::fixtures::{fields, status_of};
use super::worked_cases::{disputed, later};

const HEADER: &str = "txn_id,customer_id,channel,amount,initiated_at,status,rrn\n";
const ROWS: &str = "T1,José,upi_p2p,147418.35,2026-01-15T14:30:00+05:30,failed_debited,001234\n\
    T2,c2,atm,450,2026-01-15,succeeded,\n";

pub async fn import(desk: &Desk, query: &str, file: impl Into<Vec<u8>>) -> Reply {
    send(
        desk.api
            .request(Method::POST, &format!("/v1/transaction-imports?{query}"))
            .header("content-type", "text/csv")
            .body(file.into()),
    )
    .await
}

pub fn counts(reply: Reply) -> [i64; 4] {
    let done = reply.expect(200);
    ["created", "updated", "unchanged", "skipped"].map(|name| done[name].as_i64().unwrap())
}

pub fn faults(answer: &Value) -> Vec<String> {
    by_line(&answer["errors"])
}

pub fn by_line(messages: &Value) -> Vec<String> {
    let describe = |it: &Value| {
        let (field, message) = (text(it, "field"), text(it, "message"));
        format!("{} {field}: {message}", it["line"])
    };
    messages.as_array().unwrap().iter().map(describe).collect()
}

/// The faults for which the file is refused.
pub async fn refusal(desk: &Desk, query: &str, file: String) -> Vec<String> {
    let reply = import(desk, query, file).await;
    faults(&reply.refused(422, "import_invalid"))
}

#[tokio::test]
async fn every_form_of_a_file_reads_as_the_clean_one() {
    let desk = Desk::api_only().await;
    let clean = format!("{HEADER}{ROWS}");
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    let marked = format!("\u{feff}{clean}");
    let forms: Vec<Vec<u8>> = vec![
        clean.clone().into(),
        marked.clone().into(),
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        clean.trim_end().into(),
        utf16(&marked.replace(',', "\t"), u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        clean.chars().map(|c| c as u8).collect(),
        format!("BM Road branch\n{clean}").into(),
        format!("MZ,Mizoram\n{clean}").into(),
        format!("sep=;\n{}", clean.replace(',', ";")).into(),
        format!("Daily \"recon, 15 Jan\n\n{HEADER}-----\n,,,,,,\n\n{ROWS}{HEADER}======\n\n").into(),
        "| Status | RRN | Remarks | Txn ID | Amount (Rs.) | CUSTOMER-ID | Initiated At | Channel |
         |--------|-----|---------|--------|--------------|-------------|--------------|---------|
         | Failed Debited | '001234 | a, b; c | T1 | 1,47,418.35 | José | 15 Jan 2026 2:30 PM | UPI P2P |
         | SUCCEEDED | | | T2 | Rs. 450 | c2 | 15-Jan-26 | Atm |"
            .into(),
        "txn_id,customer_id,channel,amount,amount_paise,initiated_at,status,rrn,remarks
         T1,José,upi_p2p,\"₹1,47,418.35\",14741835,15/01/2026 14:30,failed_debited,=\"001234\",\"two\nlines\"
         T2,c2,atm,₹450/-,,15-01-26,succeeded,"
            .into(),
    ];
    let mut stored = None;
    for form in forms {
        let shown = String::from_utf8_lossy(&form).into_owned();
        desk.db
            .run("DELETE FROM ops.unattended; DELETE FROM ops.transactions")
            .await;
        let reply = import(&desk, "", form.clone()).await;
        assert_eq!(reply.status, 200, "{shown}: {}", reply.text);
        assert_eq!(
            [counts(reply), counts(import(&desk, "", form).await)],
            [[2, 0, 0, 0], [0, 0, 2, 0]],
            "{shown}"
        );
        let now = desk.api.items("/v1/transactions").await;
        assert_eq!(&now, stored.get_or_insert(now.clone()), "{shown}");
    }
    let first = &stored.unwrap()[0];
    assert_eq!(
        fields(
            first,
            ["customer_id", "amount_paise", "initiated_at", "rrn"]
        ),
        json!(["José", 14_741_835, "2026-01-15T09:00:00Z", "001234"])
    );
}

#[tokio::test]
async fn bad_lines_are_named_and_nothing_is_written_unless_they_may_be_skipped() {
    let desk = Desk::api_only().await;
    desk.feed("T9", json!({})).await;
    let bad = [
        "6.15412E+11,c,atm,1,15/01/2026,succeeded,",
        "T4,c,atm,1,450,15/01/2026,succeeded,",
        "T5,c,atm,10.005,15/01/2026,succeeded,",
        "",
        "T6,c,atm,1,15/01/2026,failed,",
        "T7,c,atm,1,15/01/2026,reversed,",
        "T8,c\0,atm,1,15/01/2026,succeeded,",
        "T9,c,atm,1,15/01/2026,succeeded,",
        "T1,José,upi_p2p,147418.35,15/01/2026 14:30,succeeded,",
        "T10,c,atm,1,15/01/2026,succeeded",
    ];
    let file = format!("Title\n{HEADER}{ROWS}{}\n", bad.join("\n")).replace('\n', "\r\n");
    let expected = [
        r#"5 txn_id: "6.15412E+11": a spreadsheet has rounded this id; export the column as text"#,
        "6 row: it has 8 cells and the header 7; an amount with commas needs quotation marks",
        r#"7 amount: "10.005": it has a fraction of a paisa"#,
        r#"9 status: "failed": it may be failed_debited or failed_not_debited; say which with map"#,
        "10 status_at: a reversed transaction needs the time of its reversal",
        r#"11 customer_id: "c\0": it holds bytes that are not text"#,
        "12 customer_id: The payment is already stored with another customer_id.",
        "13 status: The payment is failed_debited at that very time; succeeded needs a later \
         status_at. See line 3.",
        "14 row: it has 6 cells and the header 7; the file may have been cut off",
    ];
    assert_eq!(refusal(&desk, "", file.clone()).await, expected);
    assert_eq!(
        counts(import(&desk, "skip_invalid=true&dry_run=true", file.clone()).await),
        [2, 0, 0, 9]
    );
    assert_eq!(desk.db.count("ops.transactions").await, 1);
    assert_eq!(
        faults(&import(&desk, "skip_invalid=true", file).await.expect(200)),
        expected
    );
    assert_eq!(desk.db.count("ops.transactions").await, 3);
}

#[tokio::test]
async fn a_fault_that_casts_doubt_on_the_whole_file_cannot_be_skipped() {
    let desk = Desk::api_only().await;
    let files = [
        (
            format!("{HEADER}T1,c,atm,1,01/02/2026,succeeded,\nT2,c,atm,1,01/15/2026,succeeded,\n"),
            "Line 3: \"01/15/2026\": the file seems to put the month first",
        ),
        (
            format!("{HEADER}T0,c,atm,1,01/02/2026,succeeded,\"12\n{ROWS}"),
            "Line 2: a quotation mark is left open",
        ),
        (
            format!(
                "{HEADER}T0,c,atm,1,01/02/2026,succeeded,\"12\n\
                 {ROWS}T3,c,atm,1,01/02/2026,succeeded,34\"\n"
            ),
            "Line 2: a quotation mark is left open",
        ),
        (
            format!("{HEADER}{ROWS}{}", "x".repeat(3 << 20)),
            "Line 4: a row is longer than 1 MiB",
        ),
        (
            format!("Title\n{}{ROWS}", HEADER.replace("txn_id", "UTR")),
            "Line 2: the header lacks txn_id",
        ),
        ("%PDF-1.7".into(), "the file is a PDF"),
        ("<html><table>".into(), "the file is HTML"),
        (
            HEADER.chars().flat_map(|c| [c, '\0']).collect(),
            "UTF-16 without a byte-order mark",
        ),
        (String::new(), "there is no header"),
    ];
    for (file, cause) in files {
        let problem = import(&desk, "skip_invalid=true", file)
            .await
            .refused(422, "import_invalid");
        assert!(text(&problem, "detail").contains(cause), "{problem}");
    }
    import(&desk, "map=UTR=nothing", HEADER)
        .await
        .invalid("map");
    import(&desk, "dryrun=true", HEADER).await.invalid("dryrun");
    assert_eq!(desk.db.count("ops.transactions").await, 0);
}

#[tokio::test]
async fn a_changed_status_counts_as_a_put_and_only_changing_rows_are_locked() {
    let (desk, dispute_id) = disputed(json!({})).await;
    desk.feed("T2", json!({})).await;
    desk.dispute_payment("T3", json!({ "status": "pending" }))
        .await;
    let _unchanged = desk
        .db
        .holding("SELECT FROM ops.transactions WHERE txn_id = 'T2' FOR UPDATE")
        .await;
    let file = "UTR,customer_id,Mode,amount,initiated_at,State,status_at,status
                T1,cust_1,UPI,2500,12/11/2026 14:44:03,R,15/11/2026,ignored
                T2,cust_1,UPI,2500,12/11/2026 14:44:03,F,,ignored
                T3,cust_1,UPI,2500,12/11/2026 14:44:03,F,12/11/2026,ignored";
    let map = "map=UTR=txn_id&map=Mode=channel&map=State=status&map=UPI=upi_p2p&map=R=reversed&map=F=failed_debited";
    assert_eq!(counts(import(&desk, map, file).await), [0, 2, 1, 0]);
    assert_eq!(
        desk.credits("T1").await,
        [
            "principal 250000 cancelled",
            "compensation 20000 instructed"
        ]
    );
    assert_eq!(status_of(&desk, &dispute_id).await, "reversed_elsewhere");
    desk.wait_until_idle().await;
    assert_eq!(desk.credits("T3").await, ["principal 250000 instructed"]);
}

#[tokio::test]
async fn a_new_payment_is_stored_just_as_a_put_stores_it() {
    let by_file = Desk::api_only().await;
    let file = "txn_id,customer_id,channel,amount,initiated_at,status,status_at,rrn,account_ref,\
                risk_score,refunded_paise
                T1,cust_1,upi_p2p,2500,12/11/2026 14:44:03,failed_debited,13/11/2026 10:00,77,acct_1,40,100
                T2,cust_1,upi_p2p,2500,12/11/2026 14:44:03,succeeded,,,,,
                T3,cust_1,upi_p2p,2500,12/11/2026 14:44:03,reversed,20/11/2026 10:00,,,,";
    assert_eq!(counts(import(&by_file, "", file).await), [3, 0, 0, 0]);

    let by_put = Desk::api_only().await;
    let in_full = json!({
        "status_at": "2026-11-13T04:30:00Z", "rrn": "77", "account_ref": "acct_1",
        "risk_score": 40, "refunded_paise": 100,
    });
    by_put.feed("T1", in_full).await;
    by_put.feed("T2", json!({ "status": "succeeded" })).await;
    let reversed = json!({ "status": "reversed", "status_at": "2026-11-20T04:30:00Z" });
    by_put.feed("T3", reversed).await;

    let rows = "SELECT t::text FROM ops.transactions t
                UNION ALL SELECT u::text FROM ops.unattended u ORDER BY 1";
    assert_eq!(by_file.db.texts(rows).await, by_put.db.texts(rows).await);
    assert!(by_file.db.count("ops.unattended").await > 0);
}

#[tokio::test]
async fn a_payment_that_the_feed_stores_during_an_import_is_decided_against_what_the_feed_said() {
    let desk = Desk::api_only().await;
    let feed = desk
        .db
        .holding(
            "INSERT INTO ops.transactions (txn_id, customer_id, channel, amount_paise, initiated_at,
                                           status, status_at)
             VALUES ('T2', 'cust_1', 'upi_p2p', 250000, '2026-11-12T09:14:03Z',
                     'succeeded', '2026-11-14T00:00:00Z'),
                    ('T3', 'cust_1', 'upi_p2p', 250000, '2026-11-12T09:14:03Z',
                     'pending', '2026-11-12T09:14:03Z')",
        )
        .await;
    let line = |id| {
        format!("{id},cust_1,upi_p2p,2500,12/11/2026 14:44:03,failed_debited,13/11/2026 09:00\n")
    };
    let header = HEADER.replace("rrn", "status_at");
    let file = [header, line("T1"), line("T2"), line("T3")].concat();
    let commit_the_feed = desk.db.release_to(1, feed);
    let (imported, ()) = tokio::join!(import(&desk, "", file), commit_the_feed);
    assert_eq!(counts(imported), [1, 1, 1, 0]);
    let statuses = "SELECT status FROM ops.transactions ORDER BY txn_id";
    assert_eq!(
        desk.db.texts(statuses).await,
        ["failed_debited", "succeeded", "failed_debited"]
    );
    let unattended = "SELECT txn_id FROM ops.unattended ORDER BY txn_id";
    assert_eq!(desk.db.texts(unattended).await, ["T1", "T3"]);
}

#[tokio::test]
async fn the_lines_of_one_transaction_apply_in_order_across_pages() {
    let desk = Desk::api_only().await;
    // Three lines each, so that a page of 2,000 ends inside a transaction.
    let lines =
        |status| (0..900).map(move |number| format!("T{number},c,atm,1,15/01/2026,{status},\n"));
    let file: String = [HEADER.to_owned()]
        .into_iter()
        .chain(lines("pending"))
        .chain(lines("succeeded"))
        .chain(lines("pending"))
        .collect();
    for query in ["dry_run=true", ""] {
        assert_eq!(
            counts(import(&desk, query, file.clone()).await),
            [900, 900, 900, 0]
        );
    }
    assert_eq!(
        desk.db
            .count("ops.transactions WHERE status = 'succeeded'")
            .await,
        900
    );

    let _other_import = desk
        .db
        .holding("SELECT pg_advisory_xact_lock(hashtext('nivaran import'))")
        .await;
    import(&desk, "", file).await.refused(409, "import_running");
}

#[tokio::test]
async fn an_import_that_wrote_nothing_has_ended_by_the_time_that_it_is_answered() {
    let mut desk = Desk::api_only().await;
    let proxy = PostgresProxy::start(&desk.db.url).await;
    proxy.delay_rollbacks(Duration::from_millis(300));
    desk.api = desk.start_api(&["--database-url", &proxy.url]).await;
    let file = format!("{HEADER}{ROWS}");

    import(&desk, "", "no header")
        .await
        .refused(422, "import_invalid");
    assert_eq!(counts(import(&desk, "", file.clone()).await), [2, 0, 0, 0]);
    for _ in 0..2 {
        assert_eq!(counts(import(&desk, "", file.clone()).await), [0, 0, 2, 0]);
    }
}

#[tokio::test]
async fn a_status_with_only_its_day_does_not_lose_unseen_to_another_of_that_day() {
    let (desk, _) = disputed(json!({ "status_at": "2026-11-13T09:00:00+05:30" })).await;
    let file = |status| {
        format!(
            "txn_id,customer_id,channel,amount,initiated_at,status,status_at\n\
             T1,cust_1,upi_p2p,2500,12/11/2026 14:44:03,{status},13/11/2026"
        )
    };
    let faults = refusal(&desk, "", file("succeeded")).await;
    assert!(faults[0].contains("needs a later status_at"));
    for (status, expected) in [
        ("failed_debited", [0, 0, 1, 0]),
        ("reversed", [0, 1, 0, 0]),
        ("reversed", [0, 0, 1, 0]),
        ("failed_debited", [0, 0, 1, 0]),
    ] {
        assert_eq!(
            counts(import(&desk, "", file(status)).await),
            expected,
            "{status}"
        );
    }
    assert_eq!(desk.credits("T1").await, ["principal 250000 cancelled"]);
}

#[tokio::test]
async fn a_file_gives_refunds_in_rupees_or_paise() {
    let desk = Desk::api_only().await;
    let file =
        "txn_id,customer_id,channel,amount,initiated_at,status,status_at,Refund Amt,refunded_paise,Refunded
                T1,c,pos,5000,15/01/2026,succeeded,,\"2,000.50\",,Y
                T2,c,pos,5000,15/01/2026,failed_debited,17/01/2026,,70000,Y
                T3,c,pos,5000,15/01/2026,succeeded,,,,N
                T4,c,pos,5000,15/01/2026,failed_debited,,700,,Y
                T5,c,pos,5000,15/01/2026,succeeded,,5000.01,,Y
                T6,c,pos,5000,15/01/2026,succeeded,,7,70000,Y";
    let query = "skip_invalid=true&map=Refund Amt=refunded_rupees";
    let answer = import(&desk, query, file).await.expect(200);
    assert_eq!(
        faults(&answer),
        [
            "5 status_at: a refund needs its own time, since compensation may run to that day",
            "6 refunded_paise: it must be from 0 to the transaction's amount",
            "7 refunded_rupees: it does not agree with refunded_paise",
        ]
    );
    let refunded = desk
        .db
        .texts("SELECT refunded_paise::text FROM ops.transactions ORDER BY txn_id")
        .await;
    assert_eq!(refunded, ["200050", "70000", "0"]);
}

#[tokio::test]
async fn an_older_line_counts_as_unchanged_and_is_kept_for_when_it_matters() {
    let desk = Desk::api_only().await;
    desk.feed("T1", later("reversed")).await;
    let file = "txn_id,customer_id,channel,amount,initiated_at,status\n\
        T1,cust_1,upi_p2p,2500,12-Nov-2026 14:44:03,succeeded";
    assert_eq!(counts(import(&desk, "", file).await), [0, 0, 1, 0]);
    desk.raise("T1", json!({})).await;
    assert_eq!(
        desk.credits("T1").await,
        [""; 0],
        "the payment had not failed"
    );
}

#[tokio::test]
async fn a_reversal_with_only_its_day_repeats_another_only_if_both_name_the_same_credit() {
    let desk = Desk::api_only().await;
    for (txn_id, is_named_first) in [("T1", false), ("T2", true)] {
        let mut credit_ids = Vec::new();
        desk.feed(txn_id, json!({})).await;
        for paise in [100_000, 150_000] {
            let dispute_id = desk.raise(txn_id, json!({})).await;
            let granted = uphold(&desk.api, &dispute_id, Some(paise)).await;
            granted.expect(200);
            credit_ids.push(desk.credit_id(txn_id).await);
        }
        desk.claim_credit(&credit_ids[0]).await;

        let ours = Some(credit_ids[0].as_str());
        let (by_put, by_file) = if is_named_first {
            (ours, None)
        } else {
            (None, ours)
        };
        let at_noon = json!({
            "status": "reversed",
            "status_at": "2026-11-13T06:30:00Z",
            "credit_id": by_put,
        });
        desk.feed(txn_id, at_noon).await;
        let file = format!(
            "txn_id,customer_id,channel,amount,initiated_at,status,status_at,credit_id
             {txn_id},cust_1,upi_p2p,2500,12/11/2026 14:44:03,reversed,13/11/2026,{}",
            by_file.unwrap_or_default()
        );
        for expected in [[0, 1, 0, 0], [0, 0, 1, 0]] {
            assert_eq!(counts(import(&desk, "", file.clone()).await), expected);
        }
        assert_eq!(
            desk.credits(txn_id).await,
            ["principal 100000 confirmed", "principal 150000 cancelled"]
        );
        let payment = desk.api.get(&format!("/v1/transactions/{txn_id}")).await;
        assert_eq!(payment.json["overpaid_paise"], 100_000);
    }
}
