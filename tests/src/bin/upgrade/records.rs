//! Everything that a desk's API shows, to be compared across an upgrade.

use std::collections::BTreeMap;

use nivaran_tests::http::text;
use serde_json::{Value, json};

use crate::installation::Running;

/// Each list, and the field that names the path of one of its items.
const LISTS: [(&str, Option<&str>); 7] = [
    ("transactions", Some("txn_id")),
    ("disputes", Some("dispute_id")),
    ("reviews", Some("review_id")),
    ("documents", Some("doc_code")),
    ("events", Some("event_id")),
    ("credits", None),
    ("audit-log", None),
];

/// Answers, by path.
pub struct Records(BTreeMap<String, Value>);

impl Records {
    pub async fn read(desk: &Running) -> Self {
        let mut paths = vec![
            "/v1/search?q=refunded".to_owned(),
            "/v1/disputes?overdue=true".to_owned(),
        ];
        for (list, id) in LISTS {
            let path = format!("/v1/{list}?limit=200");
            let page = desk.api.get(&path).await.expect(200);
            assert!(page["next_cursor"].is_null(), "{list} has more than a page");
            paths.push(path);
            for (item, id) in page["items"]
                .as_array()
                .unwrap()
                .iter()
                .filter_map(|item| Some((item, id?)))
            {
                paths.push(format!("/v1/{list}/{}", text(item, id)));
                paths.extend(
                    (list == "disputes")
                        .then(|| format!("/v1/disputes/{}/timeline", text(item, id))),
                );
            }
        }

        let mut records = BTreeMap::new();
        for path in paths {
            records.insert(path.clone(), desk.api.get(&path).await.expect(200));
        }
        // Reading the report below is audited, which release 1 did not do.
        let log = records.get_mut("/v1/audit-log?limit=200").unwrap();
        let entries = log["items"].as_array_mut().unwrap();
        entries.retain(|entry| entry["action"] != "report.export");
        // A score compares only within one answer.
        let found = records.get_mut("/v1/search?q=refunded").unwrap();
        for passage in found["items"].as_array_mut().unwrap() {
            passage["score"].take();
        }
        let mut stats = desk.api.get("/v1/stats").await.expect(200);
        // Its window moves with the clock.
        stats["events_per_minute"].take();
        // Its ages do too.
        stats.as_object_mut().unwrap().remove("waiting");
        records.insert("/v1/stats".into(), stats);
        records.insert(
            "/v1/dlq".into(),
            desk.worker.get("/v1/dlq").await.expect(200),
        );
        let report = desk.api.get("/v1/reports/disputes.csv").await.text;
        let rows: Result<Vec<BTreeMap<String, String>>, _> =
            csv::Reader::from_reader(report.as_bytes())
                .deserialize()
                .collect();
        records.insert("/v1/reports/disputes.csv".into(), json!(rows.unwrap()));
        Self(records)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Where `later` does not read as these did. It may have gained fields.
    pub fn differences(&self, later: &Self) -> Vec<String> {
        let mut found = Vec::new();
        for (path, before) in &self.0 {
            compare(
                path,
                before,
                later.0.get(path).unwrap_or(&Value::Null),
                &mut found,
            );
        }
        found
    }
}

fn compare(place: &str, before: &Value, after: &Value, found: &mut Vec<String>) {
    match (before, after) {
        (Value::Object(before), Value::Object(after)) => {
            let place = match before.get("txn_id").and_then(Value::as_str) {
                Some(txn_id) => format!("{place} ({txn_id})"),
                None => place.to_owned(),
            };
            for (name, value) in before {
                match after.get(name) {
                    Some(later) => compare(&format!("{place} {name}"), value, later, found),
                    None => found.push(format!("{place} has lost {name}")),
                }
            }
        }
        (Value::Array(before), Value::Array(after)) if before.len() == after.len() => {
            for (position, (value, later)) in before.iter().zip(after).enumerate() {
                compare(&format!("{place} {position}"), value, later, found);
            }
        }
        _ if before == after => {}
        _ => found.push(format!("{place} was {before}, and is {after}")),
    }
}
