//! A document's header: the block between two lines of `---` that starts it, keys that come with
//! it, or both.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use nivaran_api::DocumentHeader;
use nivaran_domain::Classification;
use nivaran_wire::IdGrammar;
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::class::ClassClaims;
use super::markings::{class_in_line, class_named, class_under_key};
use super::yaml;

const DOC_CODE_GRAMMAR: IdGrammar = IdGrammar {
    punctuation: "_.:/-",
};
const KNOWN_KEYS: [&str; 7] = [
    "doc_code",
    "title",
    "version",
    "effective_date",
    "owner",
    "classification",
    "ignore_markings",
];
const MAX_BYTES: usize = 64 * 1024;
const MAX_VALUE_CHARS: usize = 300;

/// The keys that came with a file.
pub enum GivenHeader {
    /// An S3 object's metadata. It fills in what the file's own block leaves out.
    Metadata(BTreeMap<String, String>),
    /// What a user has typed. It wins over the file's own block.
    Flags(BTreeMap<String, String>),
}

impl Default for GivenHeader {
    fn default() -> Self {
        Self::Metadata(BTreeMap::new())
    }
}

/// The header keys that a struct of flags or of query parameters gives: each field that is set,
/// under its own name.
pub fn header_keys(flags: &impl Serialize) -> BTreeMap<String, String> {
    let fields = json!(flags).as_object().cloned().unwrap_or_default();
    let keys = fields.into_iter().filter_map(|(key, value)| match value {
        Value::Null => None,
        Value::String(text) => Some((key, text)),
        other => Some((key, other.to_string())),
    });
    keys.collect()
}

pub type Members = Map<String, Value>;

/// A header's values, and what it says of the class. `values` ignores earlier versions' classes.
pub struct Header {
    pub values: DocumentHeader,
    pub claims: ClassClaims,
}

/// Merges the file's header block with the `given` keys. Of two classes, the stricter applies.
pub fn read(block: Option<Members>, given: &GivenHeader) -> Result<Header, String> {
    let (GivenHeader::Metadata(keys) | GivenHeader::Flags(keys)) = given;
    let members = keys
        .iter()
        .map(|(key, value)| (key.clone(), value.as_str().into()));
    let outside = Keys::sort(members.collect())?;
    let Some(block) = block else {
        if outside.known.is_empty() {
            return Err(
                "the file has no header block; give doc_code and title as flags of `nivaran ingest` \
                 or as the object's metadata, or start Markdown with them between two lines of ---"
                    .into(),
            );
        }
        return outside.into_header();
    };
    let inside = Keys::sort(block)?;
    match given {
        GivenHeader::Metadata(_) => inside.over(outside)?.into_header(),
        GivenHeader::Flags(_) => outside.over(inside)?.into_header(),
    }
}

/// Writes a header block, with values as JSON, which is valid YAML. A class that was not stated is
/// left out, so that it is inherited.
pub fn write_block(header: &DocumentHeader, claims: ClassClaims) -> String {
    let mut known = json!(header);
    known["classification"] = json!(claims.stated);
    known["ignore_markings"] = json!(claims.ignores_markings.then_some("true"));
    let known = KNOWN_KEYS
        .iter()
        .filter(|&&key| !known[key].is_null())
        .map(|&key| format!("{key}: {}\n", known[key]));
    let others = (header.metadata.iter()).map(|(key, value)| format!("{}: {value}\n", json!(key)));
    format!("---\n{}---\n", known.chain(others).collect::<String>())
}

/// The block that [`write_block`] wrote, if `bytes` begin with one, and the bytes after it.
pub fn split_bytes(bytes: &[u8]) -> Option<(&str, &[u8])> {
    const END: &[u8] = b"\n---\n";
    let mut places = bytes
        .strip_prefix(b"---")?
        .windows(END.len())
        .take(MAX_BYTES);
    let (block, rest) = bytes.split_at("---".len() + places.position(|it| it == END)? + END.len());
    Some((str::from_utf8(block).ok()?, rest))
}

/// The header block, if there is one, and the text after it.
pub fn split(text: &str) -> Result<(Option<Members>, &str), String> {
    let block = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    let Some((_, rest)) = block
        .split_once('\n')
        .filter(|(first, _)| first.trim_end() == "---")
    else {
        return Ok((None, text));
    };
    let lines_before = text[..text.len() - rest.len()].matches('\n').count();
    let mut length = 0;
    for line in rest.split_inclusive('\n') {
        if length > MAX_BYTES {
            break;
        }
        if matches!(line.trim_end(), "---" | "...") {
            let members = yaml::read_mapping(&rest[..length], lines_before)?;
            return Ok((Some(members), &rest[length + line.len()..]));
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
        // These stay among the others too, since programs read them from `metadata`.
        for (key, value) in &keys.others {
            let name = match normalise(key).as_str() {
                "sensitivity" => "classification",
                "effective_from" => "effective_date",
                _ => continue,
            };
            keys.known.entry(name).or_insert(value.clone());
        }
        Ok(keys)
    }

    fn over(self, mut weaker: Self) -> Result<Self, String> {
        let strictest = self.stated_class()?.max(weaker.stated_class()?);
        weaker.known.extend(self.known);
        weaker.others.retain(|key, _| {
            let is_overridden = |stronger: &String| normalise(stronger) == normalise(key);
            !self.others.keys().any(is_overridden)
        });
        weaker.others.extend(self.others);
        if let Some(class) = strictest {
            weaker.known.insert("classification".into(), json!(class));
        }
        Ok(weaker)
    }

    fn into_header(self) -> Result<Header, String> {
        let doc_code = self.required("doc_code")?;
        if !DOC_CODE_GRAMMAR.allows(&doc_code) {
            return Err(format!("the header's doc_code must be {DOC_CODE_GRAMMAR}"));
        }
        let title = self.required("title")?;
        let claims = self.class_claims(&title)?;
        let values = DocumentHeader {
            doc_code,
            classification: claims.class_after(None).into(),
            effective_date: self.effective_date()?,
            title,
            version: self.optional("version")?.unwrap_or_default(),
            owner: self.optional("owner")?,
            metadata: self.others,
        };
        Ok(Header { values, claims })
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

    /// Every unknown key is searched for a marking, since it may be `classification` misspelt.
    fn class_claims(&self, title: &str) -> Result<ClassClaims, String> {
        let of_keys = (self.others.iter()).map(|(key, value)| class_under_key(key, value));
        let ignores_markings = self.optional("ignore_markings")?;
        Ok(ClassClaims {
            stated: self.stated_class()?,
            marked: of_keys.max().flatten().max(class_in_line(title)),
            ignores_markings: (ignores_markings.map_or(Ok(false), |it| it.to_lowercase().parse()))
                .map_err(|_| "the header's ignore_markings must be true or false")?,
        })
    }

    /// `None` only if the key is absent. A blank or misspelt class is an error, since treating it
    /// as `internal` could expose a restricted document.
    fn stated_class(&self) -> Result<Option<Classification>, String> {
        if !self.known.contains_key("classification") {
            return Ok(None);
        }
        let stated = self.optional("classification")?.unwrap_or_default();
        let class = class_named(&stated).or_else(|| class_in_line(&stated));
        class.map(Some).ok_or_else(|| {
            "the header's classification must be public, internal, confidential or restricted; \
             `sensitivity` is another name for it"
                .into()
        })
    }

    fn effective_date(&self) -> Result<Option<NaiveDate>, String> {
        let Some(text) = self.optional("effective_date")? else {
            return Ok(None);
        };
        let date = parse_date(&text)
            .ok_or("the header's effective_date, or effective_from, must be YYYY-MM-DD")?;
        Ok(Some(date))
    }
}

fn normalise(key: &str) -> String {
    key.to_lowercase().replace(['-', ' '], "_")
}

fn parse_date(text: &str) -> Option<NaiveDate> {
    let text = text.split(['T', ' ']).next()?;
    // chrono would also take 26-4-1, as a day in the year 26.
    let has_full_year = text.len() == 10 && text.as_bytes()[4] == b'-';
    text.parse().ok().filter(|_| has_full_year)
}
