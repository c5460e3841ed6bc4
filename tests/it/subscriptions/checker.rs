//! The chaos run's checker of deliveries must be able to fail.

use nivaran_tests::history::deliveries::{Expected, Heard, check};

/// An id's first letter is its key. `a1?` is an arrival, `a1!` an acceptance, and `a1` both.
fn violations(heard: &str, is_ordered: bool) -> Vec<String> {
    let expected = ["a1", "b1", "a2", "a3"].map(|id| Expected {
        event_id: id.into(),
        key: id[..1].into(),
    });
    let mut lines = Vec::new();
    for word in heard.split(' ') {
        let id = &word[..2];
        lines.extend((!word.ends_with('!')).then(|| Heard::Arrived(id.into())));
        lines.extend((!word.ends_with('?')).then(|| Heard::Accepted(id.into())));
    }
    check(&expected, &lines, is_ordered)
}

#[test]
fn retries_repeats_and_any_order_between_keys_are_no_violation() {
    assert_eq!(violations("a1? a1 a2 a1 a3 b1 b1", true), [""; 0]);
    assert_eq!(violations("a3 a2 b1 a1", false), [""; 0]);
}

#[test]
fn a_gap_is_caught() {
    assert_eq!(
        violations("a1 a3 b1", false),
        ["never accepted: 1, such as a2"]
    );
    assert_eq!(
        violations("a1 a2 a3 b1?", true),
        ["never accepted: 1, such as b1"]
    );
}

#[test]
fn a_swap_is_caught_and_so_is_an_event_sent_while_its_predecessor_is_unanswered() {
    let early = |id| {
        [format!(
            "sent before its predecessor was accepted: 1, such as {id}"
        )]
    };
    assert_eq!(violations("a1 a3 a2 b1", true), early("a3"));
    assert_eq!(violations("a1? a2? a1! a2! a3 b1", true), early("a2"));
}

#[test]
fn an_event_of_another_type_is_caught() {
    assert_eq!(
        violations("a1 a2 a3 b1 x1", true),
        ["not subscribed to: 1, such as x1"]
    );
}
