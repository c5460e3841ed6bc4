use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use indicatif::ProgressBar;
use nivaran_api::DocumentHeader;
use nivaran_api::domain::Classification;
use nivaran_knowledge::{
    GivenHeader, MAX_DOCUMENT_BYTES, header_keys, read_document, with_header_block,
};
use nivaran_queue::address::AwsSettings;
use serde_json::json;

use crate::data_dir::{DataDir, write_private};
use crate::locate::running;
use crate::output::{Output, printable};

#[derive(clap::Args)]
pub struct Args {
    /// DOCX, PDF, HTML, Markdown or plain text. Each is stored under its doc_code
    #[arg(required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    header: HeaderFlags,
    /// The documents bucket [default: the bucket or the watched folder of a running `up`]
    #[arg(long, env = "NIVARAN_BUCKET")]
    bucket: Option<String>,
    #[command(flatten)]
    aws: AwsSettings,
}

// Each field's name is a key of a document's header.
/// They win over a file's own header block, except that they cannot lower its classification.
#[derive(clap::Args, serde::Serialize)]
struct HeaderFlags {
    /// The document's code. A file with no header block needs this and --title
    #[arg(long, value_name = "CODE")]
    doc_code: Option<String>,
    /// The document's title
    #[arg(long)]
    title: Option<String>,
    /// The document's version, as text
    #[arg(long)]
    version: Option<String>,
    /// public, internal, confidential or restricted [default: that of its earlier version, or internal]
    #[arg(long, value_name = "CLASS")]
    classification: Option<String>,
    /// Do not raise the class to that of a marking in the file, such as RESTRICTED
    #[arg(long)]
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    ignore_markings: bool,
    /// The day from which it is in force
    #[arg(long, value_name = "YYYY-MM-DD")]
    effective_date: Option<String>,
    /// Who keeps it up to date
    #[arg(long)]
    owner: Option<String>,
    /// `superseded` or `draft` ranks it below what is in force
    #[arg(long)]
    status: Option<String>,
}

/// A file that has been read, and what to upload for it.
struct Checked<'a> {
    file: &'a Path,
    header: DocumentHeader,
    /// No class is stated, so an earlier version's class may replace the default in `header`.
    inherits_class: bool,
    bytes: Vec<u8>,
}

enum Target {
    Bucket(aws_sdk_s3::Client, String),
    Folder(PathBuf),
}

pub async fn run(args: Args, dir: &DataDir, out: Output) -> anyhow::Result<()> {
    // Check here, since the worker would report a fault only after minutes of retries.
    let documents = check_all(&args.files, &header_keys(&args.header))?;

    let (bucket, inbox) = match args.bucket {
        Some(bucket) => (Some(bucket), PathBuf::new()),
        None => running(dir)
            .map(|(dir, up)| (up.bucket, dir.inbox()))
            .context("no `nivaran up` is running; start one, or set NIVARAN_BUCKET")?,
    };
    let target = match bucket {
        Some(bucket) => Target::Bucket(ingest_worker::s3_client(&args.aws.load().await?), bucket),
        None => Target::Folder(inbox),
    };
    let progress = ProgressBar::new(documents.len() as u64);
    let (mut listed, mut lines) = (Vec::new(), Vec::new());
    for document in documents {
        let (doc_code, class) = (document.header.doc_code, document.header.classification);
        let place = (target.put(&doc_code, document.bytes).await)
            .with_context(|| format!("cannot send {}", document.file.display()))?;
        let unless = if document.inherits_class {
            ", unless it inherits another class from an earlier version"
        } else {
            ""
        };
        lines.push(format!(
            "Sent {doc_code} to {place}. It is {class}{unless}."
        ));
        listed.push(json!({
            "doc_code": doc_code,
            "classification": class,
            "inherits_class": document.inherits_class,
            "source": place,
        }));
        progress.inc(1);
    }
    progress.finish_and_clear();
    out.show(&listed, lines)
}

/// Fails unless every file is good, and names each that is not.
fn check_all<'a>(
    files: &'a [PathBuf],
    flags: &BTreeMap<String, String>,
) -> anyhow::Result<Vec<Checked<'a>>> {
    let mut documents = BTreeMap::new();
    let mut faults = Vec::new();
    for file in files {
        match check(file, flags) {
            Err(error) => faults.push(format!("{}: {error}", file.display())),
            Ok(checked) => {
                if let Some(other) = documents.insert(checked.header.doc_code.clone(), checked) {
                    let (first, second) = (other.file.display(), file.display());
                    faults.push(format!(
                        "{first} and {second} are both {}",
                        other.header.doc_code
                    ));
                }
            }
        }
    }
    match faults.as_slice() {
        [] => Ok(documents.into_values().collect()),
        [fault] => bail!("nothing was sent: {fault}"),
        _ => {
            for fault in &faults {
                eprintln!("{}", printable(fault));
            }
            bail!("nothing was sent: {} files have faults", faults.len())
        }
    }
}

/// Parses the file. Any flags are prepended as a header block, since a folder has no metadata.
fn check<'a>(file: &'a Path, flags: &BTreeMap<String, String>) -> anyhow::Result<Checked<'a>> {
    let mut bytes = Vec::new();
    std::fs::File::open(file)?
        .take(MAX_DOCUMENT_BYTES + 1)
        .read_to_end(&mut bytes)?;
    if !flags.is_empty() {
        bytes = with_header_block(&bytes, &GivenHeader::Flags(flags.clone()))?;
    }
    let content = read_document(&bytes, &GivenHeader::default())?;
    Ok(Checked {
        file,
        inherits_class: content.claims.stated.is_none()
            && content.header.classification != Classification::Restricted,
        header: content.header,
        bytes,
    })
}

impl Target {
    async fn put(&self, doc_code: &str, bytes: Vec<u8>) -> anyhow::Result<String> {
        // A DOCX or PDF with a header block in front is no longer a valid DOCX or PDF.
        let (suffix, content_type) =
            match bytes.starts_with(b"---") && str::from_utf8(&bytes).is_err() {
                true => ("document", "application/octet-stream"),
                false => ("md", "text/markdown"),
            };
        let name = &format!("{}.{suffix}", doc_code.replace('/', "%2F"));
        match self {
            Self::Bucket(s3, bucket) => {
                s3.put_object()
                    .bucket(bucket)
                    .key(name)
                    .content_type(content_type)
                    .body(bytes.into())
                    .send()
                    .await?;
                Ok(format!("s3://{bucket}/{name}"))
            }
            Self::Folder(inbox) => {
                write_private(&inbox.join(name), &bytes)?;
                Ok(inbox.join(name).display().to_string())
            }
        }
    }
}
