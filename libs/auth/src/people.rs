//! Everyone who can call: the holders of keys, and those who have come by single sign-on.

use chrono::{DateTime, Utc};
use sqlx::{PgConnection, PgExecutor};

use crate::keys::{NAME_GRAMMAR, RESERVED, lock_names, new_person_id};

/// Leaves room within a name's 64 characters for a suffix such as `-2`.
const MAX_NAME_CHARS: usize = 56;

pub struct Person {
    pub person_id: String,
    pub name: String,
    /// The roles of their usable keys, and of their last single sign-on.
    pub roles: Vec<String>,
    /// The time of their last single sign-on.
    pub signed_in_at: Option<DateTime<Utc>>,
}

/// Someone whom an identity provider has vouched for.
pub struct Vouched {
    pub issuer: String,
    pub subject: String,
    /// Entra ID's tenant and object id. Unlike the subject, it outlasts the client's registration.
    pub directory_id: Option<String>,
    /// What the provider calls them. It may change, and need not be unique.
    pub preferred_name: String,
    /// Empty if none of their groups is mapped.
    pub roles: Vec<String>,
    /// `None` if the provider said nothing of groups.
    pub groups: Option<Vec<String>>,
}

/// In the order of their names.
pub async fn list(
    executor: impl PgExecutor<'_>,
    after: Option<&str>,
    limit: i64,
) -> sqlx::Result<Vec<Person>> {
    select(executor, None, after.unwrap_or_default(), limit).await
}

/// The name may be in any case.
pub async fn find(executor: impl PgExecutor<'_>, name: &str) -> sqlx::Result<Option<Person>> {
    Ok(select(executor, Some(name), "", 1).await?.pop())
}

async fn select(
    executor: impl PgExecutor<'_>,
    name: Option<&str>,
    after: &str,
    limit: i64,
) -> sqlx::Result<Vec<Person>> {
    sqlx::query_as!(
        Person,
        r#"SELECT name AS "name!", min(person_id) AS "person_id!",
                  array_remove(array_agg(DISTINCT role), NULL) AS "roles!",
                  max(signed_in_at) AS signed_in_at
           FROM (SELECT name, person_id, roles, NULL AS signed_in_at FROM ops.usable_keys
                 UNION ALL
                 SELECT name, person_id, roles, signed_in_at FROM ops.people) everyone
           LEFT JOIN unnest(roles) role ON true
           WHERE coalesce(lower(name) = lower($1), true) AND name > $2
           GROUP BY name ORDER BY name = $1 DESC, name LIMIT $3"#,
        name,
        after,
        limit,
    )
    .fetch_all(executor)
    .await
}

/// Records a sign-in, and returns the person's id and name. A person is identified by directory id,
/// or else by issuer and subject, and never by name. So a new person whose name has ever been used
/// gets a suffix, as in `asha-2`.
pub(crate) async fn record_sign_in(
    connection: &mut PgConnection,
    vouched: &Vouched,
) -> sqlx::Result<(String, String)> {
    lock_names(connection).await?;
    let known = sqlx::query!(
        "UPDATE ops.people
         SET roles = $4, signed_in_at = now(), directory_id = coalesce(directory_id, $3)
         WHERE person_id = coalesce(
             (SELECT person_id FROM ops.people WHERE directory_id = $3),
             (SELECT person_id FROM ops.people WHERE issuer = $1 AND subject = $2))
         RETURNING person_id, name",
        vouched.issuer,
        vouched.subject,
        vouched.directory_id,
        &vouched.roles,
    );
    if let Some(person) = known.fetch_optional(&mut *connection).await? {
        return Ok((person.person_id, person.name));
    }
    let person = sqlx::query!(
        "INSERT INTO ops.people (person_id, name, issuer, subject, roles, directory_id, numbered_from)
         SELECT $1, free.name, $3, $4, $5, $7,
                (SELECT min(name) FROM ops.api_keys WHERE lower(name) = lower($2))
         FROM (SELECT $2::text || CASE number WHEN 1 THEN '' ELSE '-' || number END AS name, number
               FROM generate_series(1, 1000) number) free
         WHERE lower(free.name) <> ALL($6)
           AND lower(free.name) NOT IN (
               SELECT lower(name) FROM ops.api_keys UNION SELECT lower(name) FROM ops.people)
         ORDER BY number LIMIT 1
         RETURNING person_id, name",
        new_person_id(),
        as_name(&vouched.preferred_name),
        vouched.issuer,
        vouched.subject,
        &vouched.roles,
        &RESERVED[..] as _,
        vouched.directory_id,
    )
    .fetch_one(connection)
    .await?;
    Ok((person.person_id, person.name))
}

/// Clears the roles of someone whom the provider no longer gives any, so that no case can be
/// assigned to them.
pub async fn forget_roles(executor: impl PgExecutor<'_>, vouched: &Vouched) -> sqlx::Result<()> {
    let update = sqlx::query!(
        "UPDATE ops.people SET roles = '{}'
         WHERE (issuer = $1 AND subject = $2) OR directory_id = $3",
        vouched.issuer,
        vouched.subject,
        vouched.directory_id,
    );
    update.execute(executor).await.map(drop)
}

/// Turns `text` into a name that follows the grammar of keys' names.
fn as_name(text: &str) -> String {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || NAME_GRAMMAR.punctuation.contains(c);
    let name: String = text
        .trim_start_matches(|c: char| !c.is_ascii_alphanumeric())
        .chars()
        .map(|c| if is_allowed(c) { c } else { '_' })
        .take(MAX_NAME_CHARS)
        .collect();
    if name.is_empty() { "user".into() } else { name }
}
