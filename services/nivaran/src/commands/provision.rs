use std::collections::BTreeMap;

use nivaran_ops::queues::{AwsSettings, events_queue, ingest_queue};
use nivaran_queue::SqsQueue;

use crate::output::Output;

#[derive(clap::Args)]
pub struct Args {
    /// Goes before each name, so that installations can share an account
    #[arg(long, env = "NIVARAN_RESOURCE_PREFIX", default_value = "")]
    prefix: String,
    #[command(flatten)]
    aws: AwsSettings,
}

pub async fn run(args: Args, out: Output) -> anyhow::Result<()> {
    let sqs = aws_sdk_sqs::Client::new(&args.aws.load().await?);
    let mut settings = BTreeMap::new();
    for (variable, mut spec) in
        [("NIVARAN_EVENTS_QUEUE", events_queue()), ("NIVARAN_INGEST_QUEUE", ingest_queue())]
    {
        spec.name.insert_str(0, &args.prefix);
        spec.dead_letter_name.insert_str(0, &args.prefix);
        settings.insert(variable, SqsQueue::provision(sqs.clone(), &spec).await?.url().to_owned());
    }
    out.show(&settings, settings.iter().map(|(name, value)| format!("{name}={value}")))
}
