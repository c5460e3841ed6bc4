//! A service's OpenAPI spec, from the declarations of its routes.

use std::collections::{BTreeMap, BTreeSet};

use nivaran_auth::list_with_admin;
use nivaran_wire::endpoint::{Answer, Content, Declaration, File, KeyPolicy, Schemas};
use serde_json::{Value, json};
use utoipa::{PartialSchema, ToSchema};

use super::route::Route;
use crate::problem::*;

const SCHEMAS: &str = "#/components/schemas/";
const CONVENTIONS: &str = "Fields, enum values, problem codes and event types will grow, so ignore \
    what you do not know. Money is whole paise. Times are RFC 3339, and are returned in UTC. A \
    `traceparent` header is honoured.\n\nErrors are `application/problem+json`, with one of these \
    codes:";

pub fn spec(title: &str, summary: &str, routes: &[Route]) -> Value {
    let mut schemas = vec![("Problem".into(), ProblemBody::schema())];
    ProblemBody::schemas(&mut schemas);
    let mut paths = json!({});
    let mut kinds = vec![NOT_FOUND, METHOD_NOT_ALLOWED];
    for Route { declaration, .. } in routes {
        let (operation, problems) = operation(declaration, &mut schemas);
        paths[declaration.path][declaration.method.to_lowercase()] = operation;
        kinds.extend(problems);
    }
    let mut schemas = json!(BTreeMap::from_iter(schemas));
    let closed = schemas.clone();
    let mut in_answers = BTreeSet::new();
    for operation in members(&paths).flat_map(members) {
        collect_references(&operation["responses"], &closed, &mut in_answers);
    }
    for name in in_answers {
        open_enums(&mut schemas[name], &closed);
    }
    let row =
        |kind: ProblemKind| format!("| {} | `{}` | {} |\n", kind.status, kind.code, kind.title);
    let rows = String::from_iter(BTreeSet::from_iter(kinds.into_iter().map(row)));
    json!({
        "openapi": "3.1.0",
        "info": {
            "title": title,
            "version": env!("CARGO_PKG_VERSION"),
            "license": { "name": "Apache-2.0" },
            "description": format!("{summary}\n\n{CONVENTIONS}\n\n| Status | Code | Meaning |\n|---|---|---|\n{rows}"),
        },
        "paths": paths,
        "components": {
            "schemas": schemas,
            "securitySchemes": { "api_key": { "type": "http", "scheme": "bearer" } },
        },
    })
}

/// The endpoint's OpenAPI operation, and every problem that it can answer with.
fn operation(declared: &Declaration, schemas: &mut Schemas) -> (Value, Vec<ProblemKind>) {
    let mut operation = (declared.input)(schemas);
    let lines = Vec::from_iter(declared.doc.iter().map(|line| line.trim())).join("\n");
    let (summary, description) = lines.split_once("\n\n").unwrap_or((&lines, ""));
    operation["operationId"] = declared.name.to_lowercase().into();
    operation["tags"] = json!([declared.tag]);
    operation["summary"] = summary.into();
    let mut description = description.to_owned();
    let mut problems = vec![INTERNAL, UNAVAILABLE];
    if let Some(roles) = declared.roles {
        description += &format!("\n\nRoles: {}.", list_with_admin(&roles.names()));
        if declared.admits_customers() {
            description += " A customer's token may call it too.";
        }
        operation["security"] = json!([{ "api_key": [] }]);
        problems.extend([UNAUTHENTICATED, FORBIDDEN]);
    }
    if !description.is_empty() {
        operation["description"] = description.trim_start().into();
    }
    if let Some(example) = declared.csv_example {
        let csv = json!({ "schema": { "type": "string" }, "example": example });
        operation["requestBody"]["content"]["text/csv"] = csv;
    }
    if declared.requires_body {
        operation["requestBody"]["required"] = true.into();
    }
    if operation.get("requestBody").is_some() {
        problems.extend([MALFORMED, TIMEOUT, TOO_LARGE, INVALID]);
    }
    let parameters = parameters(declared, &operation["parameters"]);
    if !parameters.is_empty() {
        operation["parameters"] = parameters.into();
        problems.push(INVALID);
    }
    if declared.path.contains('{') {
        problems.push(NOT_FOUND);
    }
    if declared.takes_a_key() {
        problems.extend([KEY_INVALID, KEY_IN_USE, KEY_REUSED]);
    }
    problems.extend(declared.refusals.iter().chain(&declared.if_stale));

    for answer in declared.answers.iter().flatten() {
        operation["responses"][answer.status.to_string()] = success(declared, answer, schemas);
    }
    for status in BTreeSet::from_iter(problems.iter().map(|kind| kind.status)) {
        let kinds = problems.iter().filter(|kind| kind.status == status);
        let lines = kinds.map(|kind| format!("- `{}`: {}\n", kind.code, kind.title));
        operation["responses"][status.to_string()] = json!({
            "description": String::from_iter(BTreeSet::from_iter(lines)),
            "content": {
                "application/problem+json": { "schema": { "$ref": format!("{SCHEMAS}Problem") } },
            },
        });
    }
    (operation, problems)
}

fn parameters(declared: &Declaration, of_query: &Value) -> Vec<Value> {
    let mut all = Vec::new();
    let places = declared.path.split('/');
    for name in places.filter_map(|part| part.strip_prefix('{')?.strip_suffix('}')) {
        let mut id =
            json!({ "name": name, "in": "path", "required": true, "schema": String::schema() });
        if let Some(example) = declared.id_example {
            id["example"] = example.into();
        }
        if let Some(pattern) = declared.id_pattern {
            id["schema"]["pattern"] = pattern.into();
        }
        all.push(id);
    }
    all.extend(of_query.as_array().into_iter().flatten().cloned());
    if declared.takes_a_key() {
        all.push(json!({
            "name": "Idempotency-Key",
            "in": "header",
            "required": declared.key_policy == Some(KeyPolicy::Required),
            "description": "Send the same key to retry safely. It is scoped to the caller and the \
                            path, and a success is kept for 48 hours.",
            "schema": { "type": "string", "pattern": "^[!-~]{1,255}$" },
            "example": "0b6f6c0e-6d1c-4d55-9c53-0f4f2b1f7a11",
        }));
    }
    if declared.if_stale.is_some() {
        all.push(json!({
            "name": "If-Match",
            "in": "header",
            "required": false,
            "description": "Refuse unless the `version` that you read still holds.",
            "schema": String::schema(),
        }));
    }
    all
}

fn success(declared: &Declaration, answer: &Answer, schemas: &mut Schemas) -> Value {
    let mut response = json!({ "description": answer.description });
    match answer.content {
        Content::Nothing => {}
        Content::Json(schema) => {
            response["content"]["application/json"]["schema"] = schema(schemas)
        }
        Content::File(&["text/csv"]) => {
            response["content"]["text/csv"]["schema"] = json!(String::schema())
        }
        Content::File(media_types) => {
            for media_type in media_types {
                response["content"][media_type] = File::content();
            }
        }
    }
    let header = |description| json!({ "description": description, "schema": String::schema() });
    if declared.gives_location {
        response["headers"]["Location"] = header("Its path");
    }
    if declared.takes_a_key() {
        response["headers"]["Idempotent-Replayed"] = header("`true` on a saved response");
    }
    response
}

fn members(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_object().into_iter().flat_map(|it| it.values())
}

fn referenced_name(schema: &Value) -> Option<&str> {
    schema.get("$ref")?.as_str()?.strip_prefix(SCHEMAS)
}

/// Adds the name of each schema that `value` refers to, directly or not.
fn collect_references(value: &Value, schemas: &Value, found: &mut BTreeSet<String>) {
    if let Some(name) = referenced_name(value)
        && found.insert(name.to_owned())
    {
        collect_references(&schemas[name], schemas, found);
    }
    let items = value.as_array().into_iter().flatten();
    for part in items.chain(members(value)) {
        collect_references(part, schemas, found);
    }
}

/// Makes each reference to an enum "that enum, or any other string". A generated client keeps its
/// type for the values that it knows, and survives one from a later release.
fn open_enums(schema: &mut Value, schemas: &Value) {
    let is_enum = referenced_name(schema).is_some_and(|name| schemas[name].get("enum").is_some());
    match schema {
        Value::Object(object) if is_enum => {
            let known = json!({ "$ref": object.remove("$ref") });
            object.insert("anyOf".into(), json!([known, { "type": "string" }]));
        }
        Value::Object(object) => object
            .values_mut()
            .for_each(|part| open_enums(part, schemas)),
        Value::Array(items) => items.iter_mut().for_each(|item| open_enums(item, schemas)),
        _ => {}
    }
}
