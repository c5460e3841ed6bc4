//! Answers that are files.

use std::sync::Arc;

use crate::evidence::{PIECE_BYTES, read_piece};
use axum::http::HeaderName;
use axum::http::header::{
    CACHE_CONTROL, CONTENT_DISPOSITION, CONTENT_SECURITY_POLICY, CONTENT_TYPE,
    X_CONTENT_TYPE_OPTIONS,
};
use futures_util::{Stream, StreamExt, stream};
use nivaran_api::Evidence;
use nivaran_postgres::with_timeout;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::app::App;

/// The headers that make a browser save a file under `name`, and never show or run it.
pub fn attachment(name: &str, content_type: &str) -> [(HeaderName, String); 5] {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');
    let plain = name.replace(
        |c: char| !c.is_ascii_alphanumeric() && !".-_".contains(c),
        "_",
    );
    let mut disposition = format!("attachment; filename=\"{plain}\"");
    if plain != name {
        disposition += &format!("; filename*=UTF-8''{}", utf8_percent_encode(name, RESERVED));
    }
    [
        (CONTENT_TYPE, content_type.to_owned()),
        (CONTENT_DISPOSITION, disposition),
        (X_CONTENT_TYPE_OPTIONS, "nosniff".into()),
        (CONTENT_SECURITY_POLICY, "sandbox".into()),
        (CACHE_CONTROL, "no-store".into()),
    ]
}

/// Streams a file of evidence as the client reads it. Each piece takes a `reports` permit.
pub fn pieces_of(
    app: Arc<App>,
    evidence: &Evidence,
) -> impl Stream<Item = sqlx::Result<Vec<u8>>> + use<> {
    let evidence_id = evidence.evidence_id.clone();
    stream::iter((0..evidence.size_bytes).step_by(PIECE_BYTES)).then(move |offset| {
        let app = app.clone();
        let evidence_id = evidence_id.clone();
        async move {
            let _turn = app.reports.acquire().await;
            let piece = read_piece(&app.pool, &evidence_id, offset);
            with_timeout(app.database_timeout, piece).await
        }
    })
}
