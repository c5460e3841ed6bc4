//! Files as switches write them. Workbooks are in `tests/python`, where there are libraries that
//! write them.

use nivaran_tests::desk::Desk;
use nivaran_tests::http::{column, text};
use nivaran_tests::process::{binary, command, finish};
use serde_json::{Value, json};

use super::imports::{by_line, counts, import, refusal};

const HEADER: &str = "txn_id,customer_id,channel,amount,initiated_at,status";
const ROW: &str = "A1,C77,upi_p2p,450,15/01/2026 23:10:05,failed_debited";

/// The clean file, with one text of its row replaced.
fn file_with(from: &str, to: &str) -> String {
    format!("{HEADER}\n{}", ROW.replace(from, to))
}

async fn dry_run(desk: &Desk, query: &str, file: String) -> Value {
    let query = format!("dry_run=true&{}", query.replace('%', "%25"));
    import(desk, &query, file).await.expect(200)
}

#[tokio::test]
async fn every_export_reads_as_the_clean_file() {
    let desk = Desk::api_only().await;
    let clean = dry_run(&desk, "", format!("{HEADER}\n{ROW}")).await;
    let report = &clean["first_lines"][0]["report"];
    assert_eq!(
        [&report["customer_id"], &report["initiated_at"]],
        ["C77", "2026-01-15T17:40:05Z"]
    );
    let split = |cells: &str| {
        format!(
            "txn_id,customer_id,channel,amount,Date,Time,status\nA1,C77,upi_p2p,450,{cells},failed_debited"
        )
    };
    let dated = |cell: &str| file_with("15/01/2026 23:10:05", cell);
    let joined = "map=Date=initiated_at&map=Time=initiated_time";
    let forms = [
        (
            "set=channel=upi_p2p&set=status=failed_debited",
            "txn_id,customer_id,amount,initiated_at\nA1,C77,450,15/01/2026 23:10:05".into(),
        ),
        (joined, split("15/01/2026,23:10:05")),
        (
            &format!("{joined}&date_format=%y%m%d"),
            split("260115,231005"),
        ),
        ("date_format=%y%m%d_%H%M%S", dated("260115_231005")),
        ("date_format=%m/%d/%Y", dated("01/15/2026 11:10:05 PM")),
        ("", dated("15Jan2026 23:10:05")),
        ("", dated("15-JAN-26 11.10.05.000000 PM")),
        ("", format!("{HEADER}\n{ROW},\n")),
        ("", format!("{HEADER},\n{ROW}\n")),
        ("", format!("{HEADER},Status\n{ROW},failed_debited")),
        ("", file_with("C77", "'C77")),
        ("sheet=Any", format!("{HEADER}\n{ROW}")),
    ];
    for (query, file) in forms {
        assert_eq!(dry_run(&desk, query, file.clone()).await, clean, "{file}");
    }
    assert_eq!(desk.db.count("ops.transactions").await, 0);
}

#[tokio::test]
async fn what_was_passed_over_or_assumed_is_told() {
    let desk = Desk::api_only().await;
    for footer in [
        "Total,,,450.00,,",
        ",,Grand Total:,450.00",
        ",,,450.00,,",
        "***END OF REPORT***",
        "(1 row affected)",
        "Generated on,,,,15/01/2026",
        "Grand Total,,upi_p2p,450",
    ] {
        let answer = dry_run(
            &desk,
            "map=*=pending",
            format!("{HEADER}\n{ROW}\n{footer}\n"),
        )
        .await;
        let [warning] = &by_line(&answer["warnings"])[..] else {
            panic!("{answer}");
        };
        assert!(warning.starts_with("3 row: ") && warning.ends_with("passed over as a footer"));
        assert_eq!(answer["created"], 1);
    }
    let named_like_a_footer = file_with("A1", "END");
    assert_eq!(dry_run(&desk, "", named_like_a_footer).await["created"], 1);

    let file = format!("{HEADER},Txn Time\nA1,c,atm,450,15/01/2026,succeeded,23:10:05");
    let warnings = by_line(&dry_run(&desk, "", file).await["warnings"]);
    assert!(warnings[0].ends_with("To join them: --map 'Txn Time=initiated_time'"));
}

#[tokio::test]
async fn a_file_that_is_cut_anywhere_in_its_last_line_is_refused() {
    let desk = Desk::api_only().await;
    let last = ROW.replace("A1", "A2");
    for length in 1..last.len() {
        let file = format!("{HEADER}\n{ROW}\n{}", &last[..length]);
        assert!(
            refusal(&desk, "", file).await[0].starts_with("3 "),
            "{length}"
        );
    }
}

#[tokio::test]
async fn a_guess_is_refused_by_line_and_cause() {
    let desk = Desk::api_only().await;
    let amount_last = "txn_id,customer_id,channel,initiated_at,status,amount,rrn";
    let start = "c,atm,15/01/2026,succeeded";
    for (query, file, expected) in [
        (
            "",
            file_with("A1", "601500000001.0"),
            "2 txn_id: \"601500000001.0\": this id was saved as a number",
        ),
        (
            "",
            file_with("C77", "#N/A"),
            "2 customer_id: \"#N/A\": it is a spreadsheet's error",
        ),
        (
            "",
            format!("{HEADER}\n{ROW}\n\n{}", ROW.replace("450", "5.90")),
            "4 amount_paise: Lines 2 and 4 have the same txn_id, and differ in amount_paise.",
        ),
        (
            "",
            format!("{HEADER},RRN,RRN\n{ROW},1,2"),
            "2 rrn: \"1\": a second column for it has \"2\"",
        ),
        (
            "",
            format!("{amount_last}\nA1,{start},1,450,\n"),
            "2 row: it has 8 cells",
        ),
        (
            "",
            format!("{amount_last}\nA1,{start},5,\nA2,{start},4,50,\n"),
            "3 row: it has 8 cells",
        ),
        (
            "",
            format!("Merchant,{HEADER}\nTotal,{ROW}\nWest End Stores,A2"),
            "3 row: it has 2 cells",
        ),
        (
            "",
            format!("{}\nA1,{start},1,450", amount_last.replace("rrn", "")),
            "2 row: its amount may run on",
        ),
        (
            "",
            format!("{HEADER}\n{}\n{ROW}", ROW.replace(" 23:10:05", "")),
            "3 initiated_at: Lines 2 and 3",
        ),
        (
            "map=S%2B=succeeded",
            file_with("failed_debited", "S-"),
            "2 status",
        ),
        (
            "set=channel=atm",
            format!("{HEADER}\n{ROW}"),
            "1 file: the file has a column for channel",
        ),
    ] {
        let faults = refusal(&desk, query, file).await;
        assert!(faults[0].starts_with(expected), "{faults:?}");
    }
    for (query, field) in [
        ("set=channel=upi", "set"),
        ("set=status_at=soon", "set"),
        ("set=txn_id=1", "set"),
        ("date_format=DD/MM/YYYY", "date_format"),
        ("map=*=rrn", "map"),
        ("map=S*=succeeded&map=S!=failed_debited", "map"),
    ] {
        import(&desk, query, HEADER).await.invalid(field);
    }
    assert_eq!(desk.db.count("ops.transactions").await, 0);
}

#[tokio::test]
async fn a_line_that_matches_what_release_1_stored_from_it_is_still_accepted() {
    let desk = Desk::api_only().await;
    let as_release_1_read_it = json!({
        "customer_id": "'C77",
        "amount_paise": 45_000,
        "initiated_at": "2026-01-14T18:30:00Z",
        "rrn": "7.0",
    });
    desk.feed("601500000001.0", as_release_1_read_it).await;
    let file = |status: &str| {
        format!(
            "{HEADER},initiated_time,rrn\n601500000001.0,'C77,upi_p2p,450,15/01/2026,{status},23:10:05,7.0"
        )
    };
    assert_eq!(
        counts(import(&desk, "", file("failed_debited")).await),
        [0, 0, 1, 0]
    );
    let reversed = import(&desk, "set=status_at=17/01/2026", file("reversed")).await;
    assert_eq!(counts(reversed), [0, 1, 0, 0]);

    let corrected = file_with("A1", "601500000001");
    assert_eq!(
        refusal(&desk, "", corrected).await,
        ["2 txn_id: it is stored as 601500000001.0, and would be a second payment"]
    );
}

#[tokio::test]
async fn one_column_may_be_both_the_id_and_the_rrn() {
    let desk = Desk::api_only().await;
    let file = format!("{}\n{ROW}", HEADER.replace("txn_id", "RRN"));
    let answer = dry_run(&desk, "map=RRN=txn_id&map=RRN=rrn", file).await;
    let line = &answer["first_lines"][0];
    assert_eq!([&line["txn_id"], &line["report"]["rrn"]], ["A1", "A1"]);
}

#[tokio::test]
async fn a_switch_export_goes_from_its_first_error_to_a_saved_profile() {
    let desk = Desk::api_only().await;
    let folder = tempfile::tempdir().unwrap();
    let nivaran = async |flags: &str| {
        let mut nivaran = command(binary("nivaran"));
        nivaran
            .current_dir(folder.path())
            .env("NIVARAN_URL", &desk.api.url)
            .env("NIVARAN_API_KEY", &desk.api.key);
        finish(
            nivaran
                .args(["import", "switch.csv"])
                .args(flags.split_whitespace()),
        )
        .await
    };
    let file = "UTR,CIF No,Txn Amt,Tran Date,Tran Time,Resp Code\n\
        A1,c1,450,260115,231005,00\nA2,c1,450,260115,231005,0\n\
        A3,c1,450,260115,231005,U30\nA4,c1,450,260115,231005,ZM\nA5,c1,450,260115,231005,zm\n";
    std::fs::write(folder.path().join("switch.csv"), file).unwrap();

    nivaran("").await.fails_with(
        "Its columns are \"UTR\", \"CIF No\", \"Txn Amt\", \"Tran Date\", \"Tran Time\", \"Resp Code\". \
         Check these flags, and try: --map 'UTR=txn_id' --map 'CIF No=customer_id' \
         --set channel=VALUE --map 'Txn Amt=amount' --map 'Tran Date=initiated_at' \
         --map 'Tran Time=initiated_time' --map 'Resp Code=status'\n",
    );
    let shown = nivaran(
        "--map UTR=txn_id --map CIFNo=customer_id --set channel=upi_p2p --map TxnAmt=amount \
         --map TranDate=initiated_at --map TranTime=initiated_time --map RespCode=status \
         --date-format %y%m%d --map 00=succeeded --map U30=failed_debited --map *=pending \
         --dry-run --save-profile saved.toml",
    )
    .await
    .ok();
    for line in [
        "Line 2: A1 of c1, ₹450.00 by upi_p2p on 15 Jan 2026 23:10:05 IST, succeeded\n",
        "warning: switch.csv:5: status: \"ZM\" took the default, pending",
    ] {
        assert!(shown.contains(line), "{shown}");
    }
    nivaran("--profile saved.toml --map ZM=failed_not_debited")
        .await
        .ok();
    let mut stored = desk.api.items("/v1/transactions").await;
    stored.sort_by_key(|payment| text(payment, "txn_id").to_owned());
    assert_eq!(
        column(&stored, "status").join(" "),
        "succeeded succeeded failed_debited failed_not_debited failed_not_debited"
    );
    nivaran("--profile saved.toml --save-profile saved.toml")
        .await
        .fails_with("exists already");

    let by_hand = "\u{feff}date_format = \"%y%m%d\"\r\n[set]\r\nchannel = \"upi_p2p\"\r\n[map]\r\n\
        UTR = \"txn_id\"\n\"CIF No\" = \"customer_id\"\n\"Txn Amt\" = \"amount\"\n\
        \"Tran Date\" = \"initiated_at\"\n\"Tran Time\" = \"initiated_time\"\n\
        \"Resp Code\" = \"status\"\n00 = \"succeeded\"\nU30 = \"failed_debited\"\n\
        \"*\" = \"failed_not_debited\"\n";
    std::fs::write(folder.path().join("a.toml"), by_hand).unwrap();
    assert!(
        nivaran("--profile a.toml")
            .await
            .ok()
            .contains("5 unchanged")
    );
    std::fs::write(folder.path().join("b.toml"), "\ndateformat = \"%y\"").unwrap();
    nivaran("--profile b.toml")
        .await
        .fails_with("b.toml:2: unknown field `dateformat`");
}
