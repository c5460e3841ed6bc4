//! The memory that the import of a workbook takes.

use std::fmt::Write as _;
use std::io::{Cursor, Write};
use std::time::Duration;

use nivaran_tests::http::send;
use nivaran_tests::process::Process;
use reqwest::Method;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::rig::Rig;
use crate::side::Side;
use crate::table::Sample;
use crate::usage::usage;

/// The peaks of core-api and of its parser, added up, in MB.
pub async fn import(rows: usize) -> Sample {
    let file = xlsx(rows);
    let rig = Rig::new(Side::Ours).await;
    let api = rig.start("core-api", &[]).await;
    let request = api.http.request(Method::POST, "/v1/transaction-imports");
    let mut answer = std::pin::pin!(send(request.body(file)));
    let mut parser_kb = 0;
    let answer = loop {
        parser_kb = parser_kb.max(child_peak_kb(&api).unwrap_or(0));
        if let Ok(answer) = tokio::time::timeout(Duration::from_millis(5), &mut answer).await {
            break answer;
        }
    };
    assert_eq!(answer.expect(200)["created"], rows);
    assert!(parser_kb > 0, "the parser was never seen");
    let own = usage(0.0, &[&api]).megabytes_as_value();
    drop(api);
    rig.close().await;
    Sample::of(own.value + parser_kb as f64 * 1024.0 / 1e6)
}

fn child_peak_kb(parent: &Process) -> Option<u64> {
    let threads = std::fs::read_dir(format!("/proc/{}/task", parent.pid()?)).ok()?;
    let children: String = (threads.flatten())
        .filter_map(|thread| std::fs::read_to_string(thread.path().join("children")).ok())
        .collect();
    let child = children.split_whitespace().next()?;
    let status = std::fs::read_to_string(format!("/proc/{child}/status")).ok()?;
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?;
    peak.split_whitespace().next()?.parse().ok()
}

/// Every cell is a shared string of its own, which is what takes the most memory.
fn xlsx(rows: usize) -> Vec<u8> {
    let header = "txn_id customer_id channel amount initiated_at status rrn account_ref".to_owned();
    let line = |row| {
        format!(
            "UPI-{row:012} cust_{row} upi_p2p 1,47,418.35 2026-01-15T14:30 succeeded {row:012} a{row}"
        )
    };
    let (mut cells, mut strings, mut count) = (String::new(), String::new(), 0);
    for line in std::iter::once(header).chain((0..rows).map(line)) {
        cells += "<row>";
        for text in line.split(' ') {
            let _ = write!(cells, r#"<c t="s"><v>{count}</v></c>"#);
            let _ = write!(strings, "<si><t>{text}</t></si>");
            count += 1;
        }
        cells += "</row>";
    }
    let relation = |kind, target| {
        let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
        format!(
            r#"<Relationships><Relationship Id="r1" Type="{kinds}/{kind}" Target="{target}"/></Relationships>"#
        )
    };
    let parts = [
        ("_rels/.rels", relation("officeDocument", "xl/workbook.xml")),
        (
            "xl/workbook.xml",
            r#"<workbook><sheets><sheet name="A" r:id="r1"/></sheets></workbook>"#.to_owned(),
        ),
        (
            "xl/_rels/workbook.xml.rels",
            relation("worksheet", "worksheets/a.xml"),
        ),
        (
            "xl/worksheets/a.xml",
            format!("<worksheet><sheetData>{cells}</sheetData></worksheet>"),
        ),
        ("xl/sharedStrings.xml", format!("<sst>{strings}</sst>")),
    ];
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in parts {
        (archive.start_file(name, SimpleFileOptions::default())).expect("it is in memory");
        archive.write_all(xml.as_bytes()).expect("it is in memory");
    }
    archive.finish().expect("it is in memory").into_inner()
}
