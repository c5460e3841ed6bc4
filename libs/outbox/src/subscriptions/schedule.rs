use std::str::FromStr;
use std::time::Duration;

use nivaran_wire::settings::duration;

const MAX_PAUSES: usize = 100;

/// The pauses between a delivery's tries. With none, it is tried once.
#[derive(Debug, Clone)]
pub struct Schedule(pub(crate) Vec<Duration>);

impl Schedule {
    pub(crate) fn parse(pauses: &[impl AsRef<str>]) -> Result<Self, String> {
        if pauses.len() > MAX_PAUSES {
            return Err(format!("there may be at most {MAX_PAUSES} pauses"));
        }
        let pauses = pauses.iter().map(|pause| duration(pause.as_ref().trim()));
        pauses.collect::<Result<_, _>>().map(Self)
    }
}

impl FromStr for Schedule {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::parse(&text.split_terminator(',').collect::<Vec<_>>())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pause_needs_its_unit() {
        assert!(
            "5s,7"
                .parse::<Schedule>()
                .unwrap_err()
                .contains("such as 500ms")
        );
    }
}
