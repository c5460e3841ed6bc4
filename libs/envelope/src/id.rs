use std::sync::{Mutex, PoisonError};

use ulid::{Generator, Ulid};

static GENERATOR: Mutex<Generator> = Mutex::new(Generator::new());

/// A new id such as `evt_01JD3K5Z8Q3W6X2N4P7R9T1V0B`: the prefix, an underscore and a ULID.
///
/// Ids with one prefix sort by the millisecond of their making, and within one process by their
/// order.
pub fn new_id(prefix: &str) -> String {
    let mut generator = GENERATOR.lock().unwrap_or_else(PoisonError::into_inner);
    let ulid = generator.generate().unwrap_or_else(|_| Ulid::generate());
    format!("{prefix}_{ulid}")
}

#[cfg(test)]
mod tests {
    #[test]
    fn ids_made_in_one_millisecond_keep_their_order() {
        let ids: Vec<_> = (0..1000).map(|_| super::new_id("evt")).collect();
        assert!(ids.is_sorted_by(|a, b| a < b));
        assert!(
            ids.iter()
                .all(|id| id.len() == 30 && id.starts_with("evt_"))
        );
    }
}
