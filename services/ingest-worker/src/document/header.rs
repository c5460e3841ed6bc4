use nivaran_domain::document::{Classification, Header};
use nivaran_text::IdGrammar;
use serde_json::{Map, Value};
use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::scanner::TScalarStyle;

const DOC_CODE_GRAMMAR: IdGrammar = IdGrammar { punctuation: "_.:/-" };
const MAX_BYTES: usize = 64 * 1024;
const MAX_DEPTH: usize = 16;

/// The header, and the text after it.
pub fn split(text: &str) -> Result<(Header, &str), String> {
    let block = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    let Some((_, rest)) = block.split_once('\n').filter(|(first, _)| first.trim_end() == "---") else {
        return Err("the file has no header block; start it with a line of ---, then doc_code, title and version, then ---".into());
    };
    let lines_before = text[..text.len() - rest.len()].matches('\n').count();
    let mut length = 0;
    for line in rest.split_inclusive('\n') {
        if length > MAX_BYTES {
            break;
        }
        if matches!(line.trim_end(), "---" | "...") {
            let members = Yaml { parser: Parser::new_from_str(&rest[..length]), lines_before }.document()?;
            return Ok((interpret(members)?, &rest[length + line.len()..]));
        }
        length += line.len();
    }
    Err("the header block is not closed by a line of --- within 64 KiB".into())
}

fn interpret(members: Map<String, Value>) -> Result<Header, String> {
    let (mut known, mut metadata) = (Map::new(), Map::new());
    let fold = |key: &str| key.to_lowercase().replace(['-', ' '], "_");
    let has_code = members.keys().any(|key| fold(key) == "doc_code");
    for (key, value) in members {
        let name = if fold(&key) == "id" && !has_code { "doc_code".into() } else { fold(&key) };
        if !["doc_code", "title", "version", "effective_date", "owner", "classification"]
            .contains(&name.as_str())
        {
            metadata.insert(key, value);
        } else if known.insert(name.clone(), value).is_some() {
            return Err(format!("the header has {name} twice"));
        }
    }
    let optional = |name: &str| match known.get(name) {
        None | Some(Value::Null) => Ok(None),
        Some(Value::String(text)) if text.chars().count() <= 300 => {
            Ok(Some(text.trim().to_owned()).filter(|text| !text.is_empty()))
        }
        Some(_) => Err(format!("the header's {name} must be a text of at most 300 characters")),
    };
    let required = |name| optional(name)?.ok_or_else(|| format!("the header lacks {name}"));

    let doc_code = required("doc_code")?;
    if !DOC_CODE_GRAMMAR.allows(&doc_code) {
        return Err(format!("the header's doc_code must be {DOC_CODE_GRAMMAR}"));
    }
    // A classification that cannot be read is never taken for the default, which could expose the document.
    let stated = optional("classification")?.unwrap_or_default();
    let classification =
        match Classification::ALL.iter().find(|level| level.as_str().eq_ignore_ascii_case(&stated)) {
            Some(&level) => level,
            None if !known.contains_key("classification") => Classification::Internal,
            None => {
                return Err(
                    "the header's classification must be public, internal, confidential or restricted".into(),
                );
            }
        };
    let date = |text: String| {
        text.parse()
            .ok()
            .filter(|_| text.len() == 10 && text.as_bytes()[4] == b'-')
            .ok_or("the header's effective_date must be YYYY-MM-DD")
    };
    let effective_date = optional("effective_date")?.map(date).transpose()?;
    Ok(Header {
        doc_code,
        title: required("title")?,
        version: required("version")?,
        effective_date,
        owner: optional("owner")?,
        classification,
        metadata,
    })
}

/// Reads YAML from the parser's events, because a loader would turn the version 1.10 into the number 1.1.
struct Yaml<'a> {
    parser: Parser<std::str::Chars<'a>>,
    lines_before: usize,
}

impl Yaml<'_> {
    fn next(&mut self) -> Result<Event, String> {
        self.parser.next_token().map(|(event, _)| event).map_err(|error| {
            let line = self.lines_before + error.marker().line();
            format!("the header is not valid YAML at line {line}; a value with a colon in it needs quotation marks")
        })
    }

    fn document(mut self) -> Result<Map<String, Value>, String> {
        loop {
            match self.next()? {
                Event::StreamStart | Event::DocumentStart => {}
                Event::MappingStart(..) => return self.mapping(0),
                _ => return Err("the header must be lines of `key: value`".into()),
            }
        }
    }

    fn mapping(&mut self, depth: usize) -> Result<Map<String, Value>, String> {
        let mut members = Map::new();
        while let Some(key) = self.value(depth)? {
            let Value::String(key) = key else { return Err("a key of the header is not text".into()) };
            if members.insert(key, self.value(depth)?.unwrap_or_default()).is_some() {
                return Err("the header has a key twice".into());
            }
        }
        Ok(members)
    }

    /// `None` at the end of a mapping or a sequence.
    fn value(&mut self, depth: usize) -> Result<Option<Value>, String> {
        Ok(Some(match self.next()? {
            _ if depth > MAX_DEPTH => return Err("the header is nested too deeply".into()),
            Event::Scalar(text, TScalarStyle::Plain, ..) if matches!(text.as_str(), "" | "~" | "null") => {
                Value::Null
            }
            Event::Scalar(text, ..) if text.contains('\0') => return Err("the header holds NUL".into()),
            Event::Scalar(text, ..) => text.into(),
            Event::MappingStart(..) => self.mapping(depth + 1)?.into(),
            Event::SequenceStart(..) => {
                std::iter::from_fn(|| self.value(depth + 1).transpose()).collect::<Result<_, _>>()?
            }
            // A few aliases can stand for gigabytes.
            Event::Alias(_) => return Err("the header uses a YAML alias; write the value out".into()),
            _ => return Ok(None),
        }))
    }
}
