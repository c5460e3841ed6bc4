//! Takes a text that should never have been stored out of every copy of it.

use std::ops::Range;

use serde_json::{Value, json};

use crate::refusal::require_not_blank;
use crate::{ComplaintId, EvidenceId, Refusal};

const MARK: &str = "[redacted]";
/// The members that people write freely, in a timeline entry or in an answer of the API.
const FREE_TEXT: [&str; 6] = [
    "description",
    "failure_reason",
    "name",
    "note",
    "reason",
    "why",
];
const CARD_DIGITS: std::ops::RangeInclusive<usize> = 13..=19;

/// What an admin asked to have removed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum RedactionTarget {
    Description,
    Entry(i64),
    Evidence(EvidenceId),
    Complaint(ComplaintId),
}

impl RedactionTarget {
    /// As a JSON object, for the timeline and the audit log.
    pub fn describe(&self) -> Value {
        match self {
            Self::Description => json!({ "description": true }),
            Self::Entry(entry_id) => json!({ "entry_id": entry_id }),
            Self::Evidence(evidence_id) => json!({ "evidence_id": evidence_id }),
            Self::Complaint(complaint_id) => json!({ "complaint_id": complaint_id }),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Redaction {
    pub target: RedactionTarget,
    pub reason: String,
    pub redactor: Redactor,
}

impl Redaction {
    /// The reason is kept for good, in the audit log too.
    pub fn check_reason(reason: &str) -> Result<(), Refusal> {
        require_not_blank("reason", reason)?;
        if card_numbers(reason).is_empty() {
            Ok(())
        } else {
            Err(Refusal::invalid("reason", "it must not hold a card number"))
        }
    }
}

/// Replaces each copy of some texts whole. A card number that is in one of them is also replaced
/// within any other text, however it is spaced there.
#[derive(Debug, Clone, Default)]
pub struct Redactor {
    texts: Vec<String>,
    card_numbers: Vec<String>,
}

impl Redactor {
    pub fn of<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let texts: Vec<String> = texts.into_iter().map(str::to_owned).collect();
        let found = texts.iter().flat_map(|text| card_numbers(text));
        Self {
            card_numbers: found.map(|card| card.digits).collect(),
            texts,
        }
    }

    /// For the free text of a timeline entry's `detail`.
    pub fn of_detail(detail: &Value) -> Self {
        Self::of(FREE_TEXT.iter().filter_map(|name| detail[name].as_str()))
    }

    pub fn is_empty(&self) -> bool {
        self.texts.is_empty()
    }

    /// Returns whether it changed the text.
    pub fn clean(&self, text: &mut String) -> bool {
        if self.texts.contains(text) {
            return std::mem::replace(text, MARK.into()) != MARK;
        }
        let mut has_changed = false;
        while let Some(card) = card_numbers(text)
            .into_iter()
            .find(|card| self.card_numbers.contains(&card.digits))
        {
            text.replace_range(card.place, MARK);
            has_changed = true;
        }
        has_changed
    }

    pub fn clean_optional(&self, text: &mut Option<String>) -> bool {
        text.as_mut().is_some_and(|text| self.clean(text))
    }

    /// Cleans the free text at any depth, and returns whether it changed any.
    pub fn clean_json(&self, value: &mut Value) -> bool {
        let mut has_changed = false;
        match value {
            Value::Array(items) => {
                for item in items {
                    has_changed |= self.clean_json(item);
                }
            }
            Value::Object(members) => {
                for (name, member) in members {
                    has_changed |= match member {
                        Value::String(text) if FREE_TEXT.contains(&name.as_str()) => {
                            self.clean(text)
                        }
                        other => self.clean_json(other),
                    };
                }
            }
            _ => {}
        }
        has_changed
    }
}

struct CardNumber {
    digits: String,
    place: Range<usize>,
}

/// Each run of 13 to 19 digits that has a card's check digit. It may be written in groups, and may
/// stand beside other numbers, such as an expiry date.
fn card_numbers(text: &str) -> Vec<CardNumber> {
    let groups = digit_groups(text);
    let is_separator = |c: char| c.is_whitespace() || matches!(c, '-' | '.' | '_');
    let mut found = Vec::new();
    for (position, first) in groups.iter().enumerate() {
        let mut digits = String::new();
        let mut end = first.start;
        for group in &groups[position..] {
            digits.push_str(&text[group.clone()]);
            let is_joined = text[end..group.start].chars().all(is_separator);
            if !is_joined || digits.len() > *CARD_DIGITS.end() {
                break;
            }
            end = group.end;
            if CARD_DIGITS.contains(&digits.len()) && has_check_digit(&digits) {
                found.push(CardNumber {
                    digits: digits.clone(),
                    place: first.start..end,
                });
            }
        }
    }
    found
}

fn digit_groups(text: &str) -> Vec<Range<usize>> {
    let mut groups: Vec<Range<usize>> = Vec::new();
    for (at, _) in text.match_indices(|c: char| c.is_ascii_digit()) {
        match groups.last_mut() {
            Some(group) if group.end == at => group.end += 1,
            _ => groups.push(at..at + 1),
        }
    }
    groups
}

/// Luhn's formula.
fn has_check_digit(digits: &str) -> bool {
    let values = digits.bytes().rev().map(|byte| u32::from(byte - b'0'));
    let weighted = values
        .zip([1, 2].into_iter().cycle())
        .map(|(value, weight)| value * weight);
    weighted
        .map(|product| product / 10 + product % 10)
        .sum::<u32>()
        % 10
        == 0
}

#[cfg(test)]
mod tests {
    use super::*;

    const PASTED: &str = "Her card is 4111 1111 1111 1111 12/29.";

    fn cleaned(text: &str) -> String {
        let mut text = text.to_owned();
        Redactor::of([PASTED]).clean(&mut text);
        text
    }

    #[test]
    fn a_copy_goes_whole_and_its_card_number_goes_from_any_other_text() {
        assert_eq!(cleaned(PASTED), "[redacted]");
        assert_eq!(
            cleaned("कार्ड 4111111111111111, or 7 4111-1111-1111-1111."),
            "कार्ड [redacted], or 7 [redacted]."
        );
    }

    #[test]
    fn other_numbers_stay() {
        let text = "RRN 631609140322, card 5555 5555 5555 4444, ending 1111.";
        assert_eq!(cleaned(text), text);
    }

    #[test]
    fn a_reason_must_not_repeat_a_card_number() {
        assert!(Redaction::check_reason(PASTED).is_err());
        assert!(Redaction::check_reason("Card ending 1111, ticket 631609140322").is_ok());
    }
}
