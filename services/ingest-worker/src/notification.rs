//! S3's event notifications. The watched folder announces its files in the same shape.

use nivaran_queue::Failure;
use percent_encoding::percent_decode_str;
use serde_json::{Value, json};

const FOLDER: &str = "nivaran:folder";

/// A file that has been created or overwritten.
#[derive(Debug, PartialEq, Eq)]
pub struct Notice {
    /// `None` for the watched folder.
    pub bucket: Option<String>,
    pub key: String,
    pub sequencer: String,
}

impl Notice {
    pub fn source(&self) -> String {
        self.bucket
            .as_ref()
            .map_or_else(|| format!("inbox/{}", self.key), |bucket| format!("s3://{bucket}/{}", self.key))
    }
}

pub fn about_file(name: &str, sequencer: &str) -> String {
    let key: String = url::form_urlencoded::byte_serialize(name.as_bytes()).collect();
    let object = json!({ "object": { "key": key, "sequencer": sequencer } });
    json!({ "Records": [{ "eventVersion": "2.1", "eventSource": FOLDER, "eventName": "ObjectCreated:Put", "s3": object }] }).to_string()
}

/// The files in a message. S3's test event, a deletion and a folder marker name none.
pub fn parse(body: &str) -> Result<Vec<Notice>, Failure> {
    let foreign = || Failure::permanent("the message is not an S3 notification");
    let message: Value = serde_json::from_str(body).map_err(|_| foreign())?;
    if message["Event"] == "s3:TestEvent" {
        return Ok(Vec::new());
    }
    let mut notices = Vec::new();
    for record in message["Records"].as_array().ok_or_else(foreign)? {
        let text = |pointer| record.pointer(pointer).and_then(Value::as_str).ok_or_else(foreign);
        // A minor version only adds fields.
        if text("/eventVersion")?.split('.').next() != Some("2") {
            return Err(Failure::permanent("the notification's eventVersion is not 2"));
        }
        if !text("/eventName")?.trim_start_matches("s3:").starts_with("ObjectCreated:") {
            continue;
        }
        // Form encoding: a plus is a space, and only then is the rest decoded, once.
        let encoded = text("/s3/object/key")?.replace('+', " ");
        let key = percent_decode_str(&encoded).decode_utf8().ok().filter(|key| !key.contains('\0'));
        let key = key.ok_or_else(|| {
            Failure::permanent("the file's name holds NUL or is not UTF-8; rename it").about(&encoded)
        })?;
        let sequencer =
            text("/s3/object/sequencer").ok().filter(|hex| hex.bytes().all(|byte| byte.is_ascii_hexdigit()));
        let bucket =
            if record["eventSource"] == FOLDER { None } else { Some(text("/s3/bucket/name")?.to_owned()) };
        if !key.ends_with('/') {
            notices.push(Notice {
                bucket,
                key: key.into_owned(),
                sequencer: sequencer.unwrap_or_default().to_owned(),
            });
        }
    }
    Ok(notices)
}
