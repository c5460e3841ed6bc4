//! The types of event that can be subscribed to.

use nivaran_wire::EventType;
use sqlx::{PgConnection, PgExecutor};

use super::SubscriptionError;
use super::definition::check_type;

/// Lists up to `limit` types by name, starting after the name `after`.
pub async fn list(
    executor: impl PgExecutor<'_>,
    after: Option<&str>,
    limit: i64,
) -> sqlx::Result<Vec<EventType>> {
    let query = sqlx::query_as!(
        EventType,
        "SELECT event_type AS name, is_custom AS custom FROM ops.event_types
         WHERE subscribable AND event_type > $1 ORDER BY event_type LIMIT $2",
        after.unwrap_or_default(),
        limit,
    );
    query.fetch_all(executor).await
}

/// Returns the type, and whether it is new.
pub async fn register(
    connection: &mut PgConnection,
    name: &str,
) -> Result<(EventType, bool), SubscriptionError> {
    check_type(name).map_err(|message| SubscriptionError::invalid("name", message))?;
    let row = sqlx::query!(
        r#"INSERT INTO ops.event_types AS t (event_type, subscribable, is_custom)
           VALUES ($1, true, true)
           ON CONFLICT (event_type) DO UPDATE SET subscribable = t.subscribable
           RETURNING subscribable, is_custom, xmax = 0 AS "is_new!""#,
        name,
    );
    let row = row.fetch_one(connection).await?;
    if !row.subscribable {
        return Err(closed("name", name));
    }
    let event_type = EventType {
        name: name.to_owned(),
        custom: row.is_custom,
    };
    Ok((event_type, row.is_new))
}

/// Refuses a type that no subscription may get, or that an installation which lists its types does
/// not know. An unknown type that the subscription has already gets a warning instead.
pub(super) async fn check(
    connection: &mut PgConnection,
    subscription: &str,
    types: &[String],
) -> Result<Vec<String>, SubscriptionError> {
    let doubtful = sqlx::query!(
        r#"SELECT event_type AS "name!", subscribable IS NOT NULL AS "is_closed!",
                  EXISTS (SELECT FROM ops.subscriptions WHERE name = $2 AND event_type = ANY(types))
                      AS "is_saved!"
           FROM unnest($1::text[]) event_type LEFT JOIN ops.event_types USING (event_type)
           WHERE NOT coalesce(subscribable, NOT EXISTS (
               SELECT FROM ops.event_types WHERE subscribable AND NOT is_custom))"#,
        types,
        subscription,
    );
    let mut warnings = Vec::new();
    for row in doubtful.fetch_all(connection).await? {
        let unknown = format!("{} is not a type that this installation knows", row.name);
        if row.is_closed {
            return Err(closed("types", &row.name));
        }
        if !row.is_saved {
            let advice = "correct it, or register it with PUT /v1/event-types/{name}";
            let message = format!("{unknown}; {advice}");
            return Err(SubscriptionError::invalid("types", message));
        }
        warnings.push(unknown);
    }
    Ok(warnings)
}

fn closed(field: &'static str, name: &str) -> SubscriptionError {
    SubscriptionError::invalid(field, format!("{name} cannot be subscribed to"))
}
