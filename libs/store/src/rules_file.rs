//! The bank's rules file, which every process that opens a case must read alike.

use std::fs::File;
use std::io::read_to_string;
use std::path::Path;

use anyhow::Context;
use nivaran_domain::Rules;
use nivaran_text::decode_file;
use sha2::{Digest, Sha256};

/// Without a path, the built-in rules.
pub fn read(path: Option<&Path>) -> anyhow::Result<Rules> {
    let Some(path) = path else {
        return Ok(Rules::default());
    };
    let parse = || {
        anyhow::Ok(Rules::parse(&read_to_string(decode_file(
            File::open(path)?,
            "TOML",
        )?)?)?)
    };
    parse().with_context(|| format!("the rules file {}", path.display()))
}

/// Two files that differ only in their comments or their layout have the same.
pub fn fingerprint(rules: &Rules) -> String {
    hex::encode(Sha256::digest(serde_json::json!(rules).to_string()))
}
