use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use indicatif::ProgressBar;
use nivaran_api::DocumentHeader;
use nivaran_knowledge::{GivenHeader, MAX_DOCUMENT_BYTES, read_document};
use nivaran_service::queues::AwsSettings;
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

/// They win over a file's own header block, except that they cannot lower its classification.
#[derive(clap::Args)]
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
    /// public, internal, confidential or restricted [default: internal]
    #[arg(long, value_name = "CLASS")]
    classification: Option<String>,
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

impl HeaderFlags {
    fn into_keys(self) -> BTreeMap<String, String> {
        let flags = [
            ("doc_code", self.doc_code),
            ("title", self.title),
            ("version", self.version),
            ("classification", self.classification),
            ("effective_date", self.effective_date),
            ("owner", self.owner),
            ("status", self.status),
        ];
        (flags.into_iter())
            .filter_map(|(key, value)| Some((key.to_owned(), value?)))
            .collect()
    }
}

/// A file that has been read, and what to upload for it.
struct Checked<'a> {
    file: &'a Path,
    header: DocumentHeader,
    markdown: Vec<u8>,
}

enum Target {
    Bucket(aws_sdk_s3::Client, String),
    Folder(PathBuf),
}

pub async fn run(args: Args, dir: &DataDir, out: Output) -> anyhow::Result<()> {
    // The worker would find a fault too, but only after minutes of retries.
    let documents = check_all(&args.files, &args.header.into_keys())?;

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
    let mut sent = Vec::new();
    for Checked {
        file,
        header,
        markdown,
    } in documents
    {
        let name = format!("{}.md", header.doc_code.replace('/', "%2F"));
        let place = (target.put(&name, markdown).await)
            .with_context(|| format!("cannot send {}", file.display()))?;
        sent.push((header, place));
        progress.inc(1);
    }
    progress.finish_and_clear();
    let listed: Vec<_> = sent
        .iter()
        .map(|(header, place)| {
            json!({
                "doc_code": header.doc_code,
                "classification": header.classification,
                "source": place,
            })
        })
        .collect();
    let lines = sent.iter().map(|(header, place)| {
        format!(
            "Sent {} to {place}. It is {}.",
            header.doc_code, header.classification
        )
    });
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

/// With flags, the file goes as Markdown under a header block, since a folder has no metadata.
fn check<'a>(file: &'a Path, flags: &BTreeMap<String, String>) -> anyhow::Result<Checked<'a>> {
    let mut bytes = Vec::new();
    std::fs::File::open(file)?
        .take(MAX_DOCUMENT_BYTES + 1)
        .read_to_end(&mut bytes)?;
    let mut content = read_document(&bytes, &GivenHeader::Flags(flags.clone()))?;
    if !flags.is_empty() {
        bytes = content.to_markdown().into();
        content = read_document(&bytes, &GivenHeader::default())?;
    }
    Ok(Checked {
        file,
        header: content.header,
        markdown: bytes,
    })
}

impl Target {
    async fn put(&self, name: &str, bytes: Vec<u8>) -> anyhow::Result<String> {
        match self {
            Self::Bucket(s3, bucket) => {
                s3.put_object()
                    .bucket(bucket)
                    .key(name)
                    .content_type("text/markdown")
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
