//! A form with a file. The console has no storage, so it streams the file to the API as it arrives.

use std::io;
use std::sync::{Arc, OnceLock};

use axum::body::Bytes;
use axum::extract::Request;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use futures_util::stream;
use multer::{Constraints, Multipart, SizeLimit};
use nivaran_api::IdempotencyKey;
use nivaran_http::extract::{LimitedBody, MAX_JSON_BYTES};
use sha2::{Digest, Sha256};

use super::error::{PageError, PageResult};
use super::fields::Fields;
use super::visit::Visit;

/// The file's field, which must be the form's last.
const FILE_FIELD: &str = "file";
const MAX_OTHER_FIELDS: usize = 20;

pub struct Upload {
    /// The fields before the file.
    pub typed: Fields,
    pub key: IdempotencyKey,
    pub file_name: String,
    file: multer::Field<'static>,
    max_bytes: usize,
}

/// A digest of a file and the form's other fields. It is set once the whole file has been streamed.
pub type Fingerprint = Arc<OnceLock<String>>;

impl Upload {
    /// Reads the form up to its file.
    pub async fn receive(visit: &Visit, request: Request, max_bytes: usize) -> PageResult<Self> {
        let fault = |error| fault(error, max_bytes);
        let (parts, body) = request.into_parts();
        let kind = parts
            .headers
            .get(CONTENT_TYPE)
            .and_then(|kind| kind.to_str().ok());
        let boundary = multer::parse_boundary(kind.unwrap_or_default()).map_err(fault)?;
        let body = LimitedBody::new(&parts.headers, body, max_bytes + MAX_JSON_BYTES)
            .map_err(|_| too_large(max_bytes))?;
        let pieces = stream::try_unfold(body, |mut body| async {
            let piece = body
                .next()
                .await
                .map_err(|problem| io::Error::other(problem.detail()))?;
            io::Result::Ok(piece.map(|piece| (piece, body)))
        });
        let limits = SizeLimit::new()
            .per_field(MAX_JSON_BYTES as u64)
            .for_field(FILE_FIELD, max_bytes as u64);
        let mut form =
            Multipart::with_constraints(pieces, boundary, Constraints::new().size_limit(limits));

        let mut typed = Fields::default();
        for _ in 0..MAX_OTHER_FIELDS {
            let Some(field) = form.next_field().await.map_err(fault)? else {
                break;
            };
            let name = field.name().unwrap_or_default().to_owned();
            if name != FILE_FIELD {
                typed.push(&name, &field.text().await.map_err(fault)?);
                continue;
            }
            let key = visit.key_if_own_form(&typed).ok_or_else(|| {
                PageError::forbidden(
                    "That form is from another session, so nothing was done. Open the page again.",
                )
            })?;
            let Some(file_name) = field.file_name().filter(|name| !name.is_empty()) else {
                break;
            };
            return Ok(Self {
                typed,
                key,
                file_name: file_name.to_owned(),
                file: field,
                max_bytes,
            });
        }
        Err(PageError::about(FILE_FIELD, "Choose a file."))
    }

    pub async fn into_bytes(self) -> PageResult<Bytes> {
        self.file
            .bytes()
            .await
            .map_err(|error| fault(error, self.max_bytes))
    }

    /// The file as a stream. If its fingerprint turns out not to be `expected`, the stream breaks
    /// off at its end, so that whoever receives it keeps nothing.
    pub fn into_stream(self, expected: Option<String>) -> (reqwest::Body, Fingerprint) {
        let options = self.typed.without(&["csrf", "once"]).added_to("");
        let digest = Sha256::new().chain_update(Sha256::digest(options));
        let fingerprint = Fingerprint::default();
        let state = (self.file, digest, expected, fingerprint.clone());
        let pieces = stream::try_unfold(
            state,
            |(mut file, mut digest, expected, fingerprint)| async {
                if let Some(piece) = file.chunk().await.map_err(io::Error::other)? {
                    digest.update(&piece);
                    return Ok(Some((piece, (file, digest, expected, fingerprint))));
                }
                let found = fingerprint.get_or_init(|| hex::encode(digest.finalize()));
                match expected {
                    Some(expected) if expected != *found => {
                        Err(io::Error::other("it is not the file that was checked"))
                    }
                    _ => Ok(None),
                }
            },
        );
        (reqwest::Body::wrap_stream(pieces), fingerprint)
    }
}

fn too_large(max_bytes: usize) -> PageError {
    let message = format!("A file may have at most {} MiB.", max_bytes >> 20);
    PageError {
        status: StatusCode::PAYLOAD_TOO_LARGE,
        ..PageError::about(FILE_FIELD, message)
    }
}

fn fault(error: multer::Error, max_bytes: usize) -> PageError {
    match error {
        multer::Error::FieldSizeExceeded { .. } => too_large(max_bytes),
        _ => PageError::about(FILE_FIELD, "The file did not arrive whole. Send it again."),
    }
}
