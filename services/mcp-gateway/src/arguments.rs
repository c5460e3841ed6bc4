//! Reads a tool's arguments as a model means them. A model often fills an option that it does not
//! need with a blank, puts a number in quotes, or leaves the quotes off a reference of digits.

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::advice::Advice;

pub fn read<Input: DeserializeOwned>(
    mut arguments: Value,
    schema: &Value,
) -> Result<Input, Advice> {
    fit(&mut arguments, schema);
    serde_path_to_error::deserialize(arguments).map_err(|error| {
        Advice(format!(
            "The arguments are wrong: {error}. Correct them, and call again."
        ))
    })
}

/// Makes only the changes that cannot alter the meaning. All else is left to be refused.
fn fit(value: &mut Value, schema: &Value) {
    match value {
        Value::Object(members) => {
            members.retain(|name, member| {
                let is_blank = member.as_str().is_some_and(|text| text.trim().is_empty());
                !is_blank || lists(&schema["required"], name)
            });
            for (name, member) in members {
                fit(member, &schema["properties"][name]);
            }
        }
        Value::Array(items) => items
            .iter_mut()
            .for_each(|item| fit(item, &schema["items"])),
        Value::String(text) => match serde_json::from_str::<Value>(text) {
            Ok(number) if number.is_i64() && lists(&schema["type"], "integer") => *value = number,
            Ok(flag) if flag.is_boolean() && lists(&schema["type"], "boolean") => *value = flag,
            _ => {}
        },
        Value::Number(number) if number.is_u64() && lists(&schema["type"], "string") => {
            *value = number.to_string().into();
        }
        _ => {}
    }
}

/// A schema's keyword is one word, or an array of them.
fn lists(keyword: &Value, word: &str) -> bool {
    keyword == word
        || keyword
            .as_array()
            .is_some_and(|words| words.iter().any(|each| each == word))
}
