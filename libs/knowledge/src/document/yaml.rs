//! Reads YAML with every scalar as text. A loader would turn the version 1.10 into the number 1.1.

use serde_json::{Map, Value};
use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::scanner::TScalarStyle;

const MAX_DEPTH: usize = 16;

/// The keys and values of `block`, which has `lines_before` lines of its file before it.
pub fn read_mapping(block: &str, lines_before: usize) -> Result<Map<String, Value>, String> {
    let mut yaml = Yaml {
        parser: Parser::new_from_str(block),
        lines_before,
    };
    loop {
        match yaml.next_event()? {
            Event::StreamStart | Event::DocumentStart => {}
            Event::MappingStart(..) => return yaml.mapping(0),
            _ => return Err("the header must be lines of `key: value`".into()),
        }
    }
}

struct Yaml<'a> {
    parser: Parser<std::str::Chars<'a>>,
    lines_before: usize,
}

impl Yaml<'_> {
    fn next_event(&mut self) -> Result<Event, String> {
        self.parser
            .next_token()
            .map(|(event, _)| event)
            .map_err(|error| {
                let line = self.lines_before + error.marker().line();
                format!(
                    "the header is not valid YAML at line {line}; a value with a colon in it \
                needs quotation marks"
                )
            })
    }

    fn mapping(&mut self, depth: usize) -> Result<Map<String, Value>, String> {
        let mut members = Map::new();
        while let Some(key) = self.value(depth)? {
            let Value::String(key) = key else {
                return Err("a key of the header is not text".into());
            };
            if members
                .insert(key, self.value(depth)?.unwrap_or_default())
                .is_some()
            {
                return Err("the header has a key twice".into());
            }
        }
        Ok(members)
    }

    /// `None` at the end of a mapping or a sequence.
    fn value(&mut self, depth: usize) -> Result<Option<Value>, String> {
        Ok(Some(match self.next_event()? {
            _ if depth > MAX_DEPTH => return Err("the header is nested too deeply".into()),
            Event::Scalar(text, TScalarStyle::Plain, ..)
                if matches!(text.as_str(), "" | "~" | "null") =>
            {
                Value::Null
            }
            Event::Scalar(text, ..) if text.contains('\0') => {
                return Err("the header holds NUL".into());
            }
            Event::Scalar(text, ..) => text.into(),
            Event::MappingStart(..) => self.mapping(depth + 1)?.into(),
            Event::SequenceStart(..) => std::iter::from_fn(|| self.value(depth + 1).transpose())
                .collect::<Result<_, _>>()?,
            // A few aliases can stand for gigabytes.
            Event::Alias(_) => {
                return Err("the header uses a YAML alias; write the value out".into());
            }
            _ => return Ok(None),
        }))
    }
}
