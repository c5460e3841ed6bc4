use std::error::Error;
use std::time::Duration;

use aws_sdk_sqs::error::{ProvideErrorMetadata, SdkError};

use crate::QueueError;

/// A failed call: SQS's error code, if it answered, and a line for people.
pub(super) struct CallError {
    pub code: String,
    pub text: String,
}

impl From<CallError> for QueueError {
    fn from(error: CallError) -> Self {
        Self::new(error.text)
    }
}

/// Runs one SDK call within `limit`. Left alone, the SDK waits minutes or for ever on a silent
/// server.
pub(super) async fn call<T, E>(
    operation: &str,
    limit: Duration,
    request: impl Future<Output = Result<T, SdkError<E>>>,
) -> Result<T, CallError>
where
    E: Error + ProvideErrorMetadata + 'static,
{
    let error = match tokio::time::timeout(limit, request).await {
        Ok(Ok(answer)) => return Ok(answer),
        Ok(Err(error)) => error,
        Err(_) => {
            return Err(CallError {
                code: String::new(),
                text: format!("SQS did not answer {operation} within {limit:?}"),
            });
        }
    };
    let cause = match (error.code(), error.raw_response()) {
        (Some(code), _) => format!("{code}: {}", error.message().unwrap_or("no message")),
        (None, Some(response)) => format!(
            "an answer with status {} that cannot be read",
            response.status()
        ),
        (None, None) => {
            let causes = std::iter::successors(Some(&error as &dyn Error), |&error| error.source());
            causes.last().map(ToString::to_string).unwrap_or_default()
        }
    };
    Err(CallError {
        code: error.code().unwrap_or_default().to_owned(),
        text: format!("SQS {operation} failed: {cause}"),
    })
}
