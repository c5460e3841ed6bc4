//! The block between two lines of `---` that starts a document.

use chrono::NaiveDate;
use nivaran_api::DocumentHeader;
use nivaran_domain::Classification;
use nivaran_text::IdGrammar;
use serde_json::{Map, Value};

use super::yaml;

const DOC_CODE_GRAMMAR: IdGrammar = IdGrammar {
    punctuation: "_.:/-",
};
const KNOWN_KEYS: [&str; 6] = [
    "doc_code",
    "title",
    "version",
    "effective_date",
    "owner",
    "classification",
];
const MAX_BYTES: usize = 64 * 1024;
const MAX_VALUE_CHARS: usize = 300;

/// The header, and the text after it.
pub fn split(text: &str) -> Result<(DocumentHeader, &str), String> {
    let block = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    let Some((_, rest)) = block
        .split_once('\n')
        .filter(|(first, _)| first.trim_end() == "---")
    else {
        return Err(
            "the file has no header block; start it with a line of ---, then doc_code, \
            title and version, then ---"
                .into(),
        );
    };
    let lines_before = text[..text.len() - rest.len()].matches('\n').count();
    let mut length = 0;
    for line in rest.split_inclusive('\n') {
        if length > MAX_BYTES {
            break;
        }
        if matches!(line.trim_end(), "---" | "...") {
            let members = yaml::read_mapping(&rest[..length], lines_before)?;
            return Ok((
                Keys::sort(members)?.into_header()?,
                &rest[length + line.len()..],
            ));
        }
        length += line.len();
    }
    Err("the header block is not closed by a line of --- within 64 KiB".into())
}

/// A header's keys: those that mean something here, under their usual spelling, and the others.
#[derive(Default)]
struct Keys {
    known: Map<String, Value>,
    others: Map<String, Value>,
}

impl Keys {
    fn sort(members: Map<String, Value>) -> Result<Self, String> {
        let normalise = |key: &str| key.to_lowercase().replace(['-', ' '], "_");
        let has_doc_code = members.keys().any(|key| normalise(key) == "doc_code");
        let mut keys = Self::default();
        for (key, value) in members {
            let mut name = normalise(&key);
            if name == "id" && !has_doc_code {
                name = "doc_code".into();
            }
            if !KNOWN_KEYS.contains(&name.as_str()) {
                keys.others.insert(key, value);
            } else if keys.known.insert(name.clone(), value).is_some() {
                return Err(format!("the header has {name} twice"));
            }
        }
        Ok(keys)
    }

    fn into_header(self) -> Result<DocumentHeader, String> {
        let doc_code = self.required("doc_code")?;
        if !DOC_CODE_GRAMMAR.allows(&doc_code) {
            return Err(format!("the header's doc_code must be {DOC_CODE_GRAMMAR}"));
        }
        Ok(DocumentHeader {
            doc_code,
            classification: self.classification()?.into(),
            effective_date: self.effective_date()?,
            title: self.required("title")?,
            version: self.required("version")?,
            owner: self.optional("owner")?,
            metadata: self.others,
        })
    }

    fn optional(&self, name: &str) -> Result<Option<String>, String> {
        match self.known.get(name) {
            None | Some(Value::Null) => Ok(None),
            Some(Value::String(text)) if text.chars().count() <= MAX_VALUE_CHARS => {
                Ok(Some(text.trim().to_owned()).filter(|text| !text.is_empty()))
            }
            Some(_) => Err(format!(
                "the header's {name} must be a text of at most {MAX_VALUE_CHARS} characters"
            )),
        }
    }

    fn required(&self, name: &str) -> Result<String, String> {
        self.optional(name)?
            .ok_or_else(|| format!("the header lacks {name}"))
    }

    /// Only a header without the key gets the default. To take a blank or misspelt `restricted` for
    /// `internal` would expose the document.
    fn classification(&self) -> Result<Classification, String> {
        if !self.known.contains_key("classification") {
            return Ok(Classification::Internal);
        }
        let stated = self.optional("classification")?.unwrap_or_default();
        let level = Classification::ALL
            .iter()
            .find(|level| level.as_str().eq_ignore_ascii_case(&stated));
        level.copied().ok_or_else(|| {
            "the header's classification must be public, internal, confidential or restricted"
                .into()
        })
    }

    fn effective_date(&self) -> Result<Option<NaiveDate>, String> {
        let Some(text) = self.optional("effective_date")? else {
            return Ok(None);
        };
        // chrono would also take 26-4-1, as a day in the year 26.
        let has_full_year = text.len() == 10 && text.as_bytes()[4] == b'-';
        match text.parse() {
            Ok(date) if has_full_year => Ok(Some(date)),
            _ => Err("the header's effective_date must be YYYY-MM-DD".into()),
        }
    }
}
