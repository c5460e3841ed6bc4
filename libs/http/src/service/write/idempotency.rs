use crate::Problem;
use crate::extract::parse_object;
use crate::masking::mask_json;
use crate::problem::{KEY_IN_USE, KEY_INVALID, KEY_REUSED, NOT_FOUND};
use axum::body::{Body, Bytes};
use axum::http::header::{CONTENT_TYPE, LOCATION};
use axum::http::{HeaderMap, StatusCode, request};
use axum::response::Response;
use nivaran_auth::Caller;
use nivaran_postgres::ErrorClass;
use nivaran_wire::IdempotencyKey;
use nivaran_wire::endpoint::KeyPolicy;
use sha2::{Digest, Sha256};
use sqlx::{PgConnection, PgPool};

/// A response extension for a body that holds something which must not be stored. These bytes are
/// saved under the idempotency key instead, and are what a replay returns.
#[derive(Clone)]
pub struct BodyToSave(pub Bytes);

/// The header that marks a saved response.
pub const REPLAYED: &str = "idempotent-replayed";

/// What is kept of a response, in order to give it again.
pub(super) struct Answer {
    status: i16,
    location: Option<String>,
    body: Bytes,
}

impl Answer {
    pub fn new(status: StatusCode, headers: &HeaderMap, body: Bytes) -> Self {
        let location = headers.get(LOCATION).and_then(|value| value.to_str().ok());
        Self {
            status: status.as_u16().cast_signed(),
            location: location.map(str::to_owned),
            body,
        }
    }
}

/// A request that came with an `Idempotency-Key`.
pub(super) struct IdempotentRequest {
    caller: String,
    path: String,
    key: IdempotencyKey,
    fingerprint: [u8; 32],
}

impl IdempotentRequest {
    /// `None` if the request has no key, and the route needs none.
    pub fn read(
        policy: KeyPolicy,
        caller: &Caller,
        request: &request::Parts,
        body: &[u8],
    ) -> Result<Option<Self>, Problem> {
        let mut headers = request.headers.get_all("idempotency-key").iter();
        let header = match (policy, headers.next(), headers.next()) {
            (KeyPolicy::Ignored, ..) | (KeyPolicy::Honoured, None, _) => return Ok(None),
            (KeyPolicy::Required, None, _) => {
                return Err(KEY_INVALID.because("This route needs an Idempotency-Key header."));
            }
            (_, Some(_), Some(_)) => {
                return Err(KEY_INVALID.because("Send only one Idempotency-Key header."));
            }
            (_, Some(header), None) => header.to_str().unwrap_or_default(),
        };
        let key = header
            .strip_prefix('"')
            .and_then(|key| key.strip_suffix('"'))
            .unwrap_or(header);
        let key = key
            .parse::<IdempotencyKey>()
            .map_err(|error| KEY_INVALID.because(error.to_string()))?;
        // No id of ours is this long, and an index entry has a limit.
        if request.uri.path().len() > 1024 {
            return Err(NOT_FOUND.because("There is no such id."));
        }
        let mut json = parse_object(body)?;
        // Mask before hashing: a card number has few enough hidden digits to guess from a digest.
        mask_json(&mut json);
        json.sort_all_objects();
        let fingerprint = Sha256::digest(json.to_string()).into();
        Ok(Some(Self {
            caller: caller.name.to_string(),
            path: request.uri.path().to_owned(),
            key,
            fingerprint,
        }))
    }

    /// Stores the key, or, if it is stored already, returns the response that was saved under it.
    ///
    /// The insert waits for a concurrent duplicate that is still running, to learn whether it
    /// commits.
    pub async fn begin(&self, connection: &mut PgConnection) -> Result<Option<Response>, Problem> {
        let in_use = || {
            KEY_IN_USE.because(
                "A request with this key is still running. Send this one again in a moment.",
            )
        };
        let insert = sqlx::query!(
            "INSERT INTO ops.idempotency_keys (caller, path, idempotency_key, fingerprint)
             VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
            self.caller,
            self.path,
            self.key.as_str(),
            &self.fingerprint,
        );
        match insert.execute(&mut *connection).await {
            Ok(inserted) if inserted.rows_affected() == 1 => return Ok(None),
            Ok(_) => {}
            Err(error) if ErrorClass::of(&error) == ErrorClass::LockTimeout => {
                return Err(in_use().after_lock_timeout());
            }
            Err(error) => return Err(error.into()),
        }

        let saved = sqlx::query!(
            "SELECT fingerprint, status, location, body FROM ops.idempotency_keys
             WHERE caller = $1 AND path = $2 AND idempotency_key = $3",
            self.caller,
            self.path,
            self.key.as_str(),
        );
        // It is missing only if it expired between the two statements.
        let saved = saved.fetch_optional(connection).await?.ok_or_else(in_use)?;
        if saved.fingerprint != self.fingerprint {
            return Err(KEY_REUSED
                .because("This key was used with another body. Use a new key for a new request."));
        }
        let mut response = Response::builder()
            .status(saved.status.unsigned_abs())
            .header(CONTENT_TYPE, "application/json")
            .header(REPLAYED, "true");
        if let Some(location) = saved.location {
            response = response.header(LOCATION, location);
        }
        let response = response.body(Body::from(saved.body));
        response.map(Some).map_err(Problem::internal)
    }

    /// Completes the row that [`Self::begin`] has stored.
    pub async fn save_answer(
        &self,
        connection: &mut PgConnection,
        answer: &Answer,
    ) -> sqlx::Result<()> {
        sqlx::query!(
            "UPDATE ops.idempotency_keys SET status = $4, location = $5, body = $6
             WHERE caller = $1 AND path = $2 AND idempotency_key = $3",
            self.caller,
            self.path,
            self.key.as_str(),
            answer.status,
            answer.location,
            &*answer.body,
        )
        .execute(connection)
        .await
        .map(drop)
    }
}

/// For each request, whether its key is stored already.
pub(super) async fn are_stored(
    connection: &mut PgConnection,
    requests: &[&IdempotentRequest],
) -> sqlx::Result<Vec<bool>> {
    // OFFSET 0 keeps each test a lookup of one key, whatever the table's size was at planning.
    sqlx::query_scalar!(
        r#"SELECT EXISTS (SELECT FROM ops.idempotency_keys k
                          WHERE (k.caller, k.path, k.idempotency_key) = (r.caller, r.path, r.key)
                          OFFSET 0) AS "is_stored!"
           FROM unnest($1::text[], $2::text[], $3::text[])
               WITH ORDINALITY r (caller, path, key, position)
           ORDER BY position"#,
        Vec::from_iter(requests.iter().map(|request| request.caller.as_str())) as _,
        Vec::from_iter(requests.iter().map(|request| request.path.as_str())) as _,
        Vec::from_iter(requests.iter().map(|request| request.key.as_str())) as _,
    )
    .fetch_all(connection)
    .await
}

/// Stores new keys, each with its answer. It fails if one of them is stored already.
pub(super) async fn insert_answers(
    connection: &mut PgConnection,
    answers: &[(&IdempotentRequest, Answer)],
) -> sqlx::Result<()> {
    let requests = || answers.iter().map(|(request, _)| request);
    let answers = || answers.iter().map(|(_, answer)| answer);
    sqlx::query!(
        "INSERT INTO ops.idempotency_keys (caller, path, idempotency_key, fingerprint,
                                           status, location, body)
         SELECT * FROM unnest($1::text[], $2::text[], $3::text[], $4::bytea[],
                              $5::smallint[], $6::text[], $7::bytea[])",
        Vec::from_iter(requests().map(|request| request.caller.as_str())) as _,
        Vec::from_iter(requests().map(|request| request.path.as_str())) as _,
        Vec::from_iter(requests().map(|request| request.key.as_str())) as _,
        Vec::from_iter(requests().map(|request| &request.fingerprint[..])) as _,
        Vec::from_iter(answers().map(|answer| answer.status)) as _,
        Vec::from_iter(answers().map(|answer| answer.location.as_deref())) as _,
        Vec::from_iter(answers().map(|answer| &*answer.body)) as _,
    )
    .execute(connection)
    .await
    .map(drop)
}

/// Lets `change` edit each saved answer that has one of `ids` as a JSON string. `change` returns
/// whether it made an edit. No index helps, so this reads every saved answer.
pub async fn change_saved_answers(
    connection: &mut PgConnection,
    ids: &[&str],
    change: impl Fn(&mut serde_json::Value) -> bool,
) -> sqlx::Result<()> {
    let saved = sqlx::query!(
        r#"SELECT caller, path, idempotency_key, body FROM ops.idempotency_keys
           WHERE EXISTS (SELECT FROM unnest($1::text[]) id
                         WHERE position(convert_to('"' || id || '"', 'UTF8') IN body) > 0)"#,
        ids as _,
    );
    for answer in saved.fetch_all(&mut *connection).await? {
        let mut body = serde_json::from_slice(&answer.body).unwrap_or_default();
        if change(&mut body) {
            let update = sqlx::query!(
                "UPDATE ops.idempotency_keys SET body = $4
                 WHERE caller = $1 AND path = $2 AND idempotency_key = $3",
                answer.caller,
                answer.path,
                answer.idempotency_key,
                body.to_string().into_bytes(),
            );
            update.execute(&mut *connection).await?;
        }
    }
    Ok(())
}

/// Deletes up to 1,000 keys that are over 48 hours old, and returns how many.
pub async fn prune_idempotency_keys(pool: &PgPool) -> sqlx::Result<u64> {
    let deleted = sqlx::query!(
        "DELETE FROM ops.idempotency_keys WHERE ctid = ANY(array(
             SELECT ctid FROM ops.idempotency_keys WHERE created_at < now() - interval '48 hours'
             LIMIT 1000 FOR UPDATE SKIP LOCKED))"
    );
    Ok(deleted.execute(pool).await?.rows_affected())
}

/// Deletes every key that is over 48 hours old, a batch at a time.
pub async fn prune_all_idempotency_keys(pool: &PgPool) -> sqlx::Result<()> {
    while prune_idempotency_keys(pool).await? > 0 {}
    Ok(())
}
