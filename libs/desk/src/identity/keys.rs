//! The routes for keys and people.

use nivaran_api::endpoints::*;
use nivaran_api::{IssuedKey, Key, NewKey, Open, Page, PageQuery, Person, RevocationQuery};
use nivaran_auth::keys::{self, KeyError, KeyRecord};
use nivaran_auth::{people, sessions};
use nivaran_domain::Role;
use nivaran_domain::refusal::TWO_KEYS_ALREADY;
use nivaran_http::Problem;
use nivaran_http::page::Paging;
use nivaran_http::service::Route;

use crate::app::Call;

pub fn routes() -> Vec<Route> {
    vec![
        Route::new(LIST_KEYS, list_keys),
        Route::new(CREATE_KEY, create_key),
        Route::new(REVOKE_KEYS, revoke_keys),
        Route::new(LIST_PEOPLE, list_people),
        Route::new(END_SESSIONS_OF, end_sessions_of),
    ]
}

async fn list_keys(call: Call, _: (), query: PageQuery) -> Result<Page<Key>, Problem> {
    let paging = Paging::new(query.limit, query.cursor.as_deref())?;
    let rows = keys::list(&call.app.pool, paging.after.clone(), paging.rows_to_fetch()).await?;
    let page = paging.page(rows, |last| (last.created_at, last.name.clone()));
    Ok(page.map(key_body))
}

async fn create_key(call: Call, _: (), new: NewKey) -> Result<IssuedKey, Problem> {
    let new = keys::NewKey {
        name: new.name,
        roles: new.roles.iter().map(Role::to_string).collect(),
        expires_at: new.expires_at,
        person_id: new.person_id,
    };
    let (key, record) = keys::issue(&call.app.pool, &call.caller.name, new)
        .await
        .map_err(key_problem)?;
    let record = key_body(record);
    Ok(IssuedKey { key, record })
}

async fn revoke_keys(call: Call, name: String, query: RevocationQuery) -> Result<(), Problem> {
    let prefix = query.prefix.as_deref();
    let revoked = keys::revoke(&call.app.pool, &call.caller.name, &name, prefix).await;
    revoked.map(drop).map_err(key_problem)
}

async fn list_people(call: Call, _: (), query: PageQuery) -> Result<Page<Person>, Problem> {
    let paging = Paging::<String>::new(query.limit, query.cursor.as_deref())?;
    let after = paging.after.as_deref();
    let rows = people::list(&call.app.pool, after, paging.rows_to_fetch()).await?;
    let page = paging.page(rows, |last| last.name.clone());
    Ok(page.map(person_body))
}

async fn end_sessions_of(call: Call, name: String, _: ()) -> Result<(), Problem> {
    let is_known = sessions::end_all_of(&call.app.pool, &call.caller.name, &name).await?;
    is_known
        .then_some(())
        .ok_or_else(|| Problem::no_such("person"))
}

pub fn roles_named(names: &[String]) -> Vec<Open<Role>> {
    names.iter().map(|name| Open::named(name)).collect()
}

fn key_body(record: KeyRecord) -> Key {
    Key {
        name: record.name,
        prefix: record.prefix,
        person_id: record.person_id,
        roles: roles_named(&record.roles),
        created_at: record.created_at,
        expires_at: record.expires_at,
        revoked_at: record.revoked_at,
    }
}

pub fn person_body(person: people::Person) -> Person {
    Person {
        person_id: person.person_id,
        name: person.name,
        roles: roles_named(&person.roles),
        signed_in_at: person.signed_in_at,
    }
}

fn key_problem(error: KeyError) -> Problem {
    match error {
        KeyError::Invalid { field, message } => Problem::invalid(field, message),
        KeyError::TwoAlready(_) => TWO_KEYS_ALREADY.because(format!("{error}.")),
        KeyError::NotFound(_) => Problem::no_such("key"),
        KeyError::Database(error) => error.into(),
    }
}
