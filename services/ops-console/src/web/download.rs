use axum::body::Body;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_LENGTH, CONTENT_TYPE};
use axum::response::Response;
use nivaran_api::{Download, Endpoint};

use super::error::PageResult;
use super::visit::Visit;

impl Visit {
    /// Streams a file of core-api's to the browser, with the headers that make the browser save it
    /// rather than show it.
    pub async fn download(&self, file: Endpoint<(), (), Download>) -> PageResult {
        let file = self.api.download(file).await?;
        let mut response = Response::default();
        for name in [CONTENT_TYPE, CONTENT_DISPOSITION, CONTENT_LENGTH] {
            if let Some(value) = file.headers().get(&name) {
                response.headers_mut().insert(name, value.clone());
            }
        }
        *response.body_mut() = Body::from_stream(file.bytes_stream());
        Ok(response)
    }
}
