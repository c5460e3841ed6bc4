use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use indicatif::ProgressBar;
use nivaran_knowledge::MAX_DOCUMENT_BYTES;
use nivaran_service::queues::AwsSettings;
use serde_json::json;

use crate::data_dir::{DataDir, write_private};
use crate::locate::running;
use crate::output::Output;

#[derive(clap::Args)]
pub struct Args {
    /// Markdown or plain text with a header block. Each is stored under its doc_code
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The documents bucket [default: the bucket or the watched folder of a running `up`]
    #[arg(long, env = "NIVARAN_BUCKET")]
    bucket: Option<String>,
    #[command(flatten)]
    aws: AwsSettings,
}

enum Target {
    Bucket(aws_sdk_s3::Client, String),
    Folder(PathBuf),
}

pub async fn run(args: Args, dir: &DataDir, out: Output) -> anyhow::Result<()> {
    // The worker would find a fault too, but only after minutes of retries.
    let mut documents: BTreeMap<String, (&Path, Vec<u8>)> = BTreeMap::new();
    for file in &args.files {
        let (doc_code, bytes) =
            check(file).with_context(|| format!("nothing was sent: {}", file.display()))?;
        if let Some((other, _)) = documents.insert(doc_code.clone(), (file, bytes)) {
            bail!(
                "nothing was sent: {} and {} are both {doc_code}",
                other.display(),
                file.display()
            );
        }
    }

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
    for (doc_code, (file, bytes)) in documents {
        let place = target
            .put(&format!("{}.md", doc_code.replace('/', "%2F")), bytes)
            .await
            .with_context(|| format!("cannot send {}", file.display()))?;
        sent.push((doc_code, place));
        progress.inc(1);
    }
    progress.finish_and_clear();
    let listed: Vec<_> = sent
        .iter()
        .map(|(doc_code, place)| json!({ "doc_code": doc_code, "source": place }))
        .collect();
    out.show(
        &listed,
        sent.iter()
            .map(|(doc_code, place)| format!("Sent {doc_code} to {place}.")),
    )
}

fn check(file: &Path) -> anyhow::Result<(String, Vec<u8>)> {
    let mut bytes = Vec::new();
    std::fs::File::open(file)?
        .take(MAX_DOCUMENT_BYTES + 1)
        .read_to_end(&mut bytes)?;
    Ok((
        nivaran_knowledge::read_document(&bytes)
            .map_err(anyhow::Error::msg)?
            .header
            .doc_code,
        bytes,
    ))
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
