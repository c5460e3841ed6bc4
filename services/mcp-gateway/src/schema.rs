//! A tool's schemas come from the types that the OpenAPI spec comes from, so the two cannot
//! disagree.

use std::collections::HashMap;

use serde_json::{Map, Value, json};
use utoipa::ToSchema;

/// `T`'s JSON Schema with every reference written out, since many MCP clients follow none.
pub fn of<T: ToSchema>() -> Map<String, Value> {
    let mut definitions = Vec::new();
    T::schemas(&mut definitions);
    let definitions = definitions
        .into_iter()
        .map(|(name, schema)| (format!("#/components/schemas/{name}"), json!(schema)))
        .collect();
    let mut schema = json!(T::schema());
    inline(&mut schema, &definitions);
    let mut schema = schema.as_object().cloned().unwrap_or_default();
    schema.insert("type".into(), "object".into());
    schema.entry("properties").or_insert(json!({}));
    schema
}

fn inline(schema: &mut Value, definitions: &HashMap<String, Value>) {
    match schema {
        Value::Array(items) => items.iter_mut().for_each(|item| inline(item, definitions)),
        Value::Object(members) => {
            let definition = members
                .remove("$ref")
                .and_then(|name| definitions.get(name.as_str()?)?.as_object());
            for (keyword, value) in definition.into_iter().flatten() {
                members.entry(keyword).or_insert_with(|| value.clone());
            }
            members
                .values_mut()
                .for_each(|member| inline(member, definitions));
        }
        _ => {}
    }
}
