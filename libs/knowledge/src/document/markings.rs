//! Signs that a document is meant to be above `internal`. They never set its classification. They
//! stop it from getting the default unnoticed.

use nivaran_domain::Classification::{self, Confidential, Restricted};
use serde_json::Value;

/// Parts of the keys, misspelt or not, under which a classification is written.
const KEY_PARTS: [&str; 5] = ["clas", "sensitiv", "secur", "confiden", "restrict"];
const OPENING_LINES: usize = 40;

pub fn class_named(name: &str) -> Option<Classification> {
    let mut classes = Classification::ALL.iter().copied();
    classes.find(|class| class.as_str().eq_ignore_ascii_case(name.trim()))
}

/// What a header's unknown key says. Under any key a value that is just a class counts. Under a key
/// that is about secrecy, so do `Strictly Confidential` and `confidential: true`.
pub fn class_hinted_by(key: &str, value: &Value) -> Option<Classification> {
    let text = match value {
        Value::String(text) => text.trim().to_lowercase(),
        Value::Array(items) => return items.iter().filter_map(|it| class_hinted_by(key, it)).max(),
        Value::Object(members) => {
            let hints = members
                .iter()
                .filter_map(|(key, it)| class_hinted_by(key, it));
            return hints.max();
        }
        _ => return None,
    };
    let key = key.to_lowercase();
    if !KEY_PARTS.iter().any(|part| key.contains(part)) {
        class_named(&text).or((text == "secret").then_some(Restricted))
    } else if ["true", "yes"].contains(&text.as_str()) {
        strictest_word(&key)
    } else {
        strictest_word(&text)
    }
}

/// A line near the top such as `Classification: Restricted`, or a table's row with those cells.
pub fn class_marked_in(text: &str) -> Option<Classification> {
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    let marked = lines.take(OPENING_LINES).filter_map(|line| {
        let line = line.to_lowercase();
        let (_, rest) = (line.split_once("classification")).or(line.split_once("sensitivity"))?;
        words(rest).take(2).filter_map(strictest_word).max()
    });
    marked.max()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    (text.split(|c: char| !c.is_alphabetic())).filter(|word| !word.is_empty())
}

fn strictest_word(lower_case: &str) -> Option<Classification> {
    let classes = words(lower_case).filter_map(|word| match word {
        "confidential" => Some(Confidential),
        "restricted" | "secret" => Some(Restricted),
        _ => None,
    });
    classes.max()
}
