use std::collections::BTreeMap;

use anyhow::Context;
use aws_sdk_s3::types::{
    CreateBucketConfiguration, Event, NotificationConfiguration, QueueConfiguration,
};
use aws_sdk_sqs::types::QueueAttributeName::{Policy, QueueArn};
use nivaran_queue::SqsQueue;
use nivaran_service::queues::AwsSettings;
use serde_json::json;

use crate::output::Output;

#[derive(clap::Args)]
pub struct Args {
    /// Goes before each name, so that installations can share an account
    #[arg(long, env = "NIVARAN_RESOURCE_PREFIX", default_value = "")]
    prefix: String,
    /// The documents bucket [default: PREFIXnivaran-documents-ACCOUNT]
    #[arg(long, env = "NIVARAN_BUCKET")]
    bucket: Option<String>,
    #[command(flatten)]
    aws: AwsSettings,
}

pub async fn run(args: Args, out: Output) -> anyhow::Result<()> {
    let config = args.aws.load().await?;
    let sqs = aws_sdk_sqs::Client::new(&config);
    let s3 = ingest_worker::s3_client(&config);
    let mut settings = BTreeMap::new();
    for (variable, mut spec) in [
        ("NIVARAN_EVENTS_QUEUE", outbox_relay::events_queue()),
        ("NIVARAN_INGEST_QUEUE", ingest_worker::ingest_queue()),
    ] {
        spec.name.insert_str(0, &args.prefix);
        spec.dead_letter_name.insert_str(0, &args.prefix);
        settings.insert(
            variable,
            SqsQueue::provision(sqs.clone(), &spec)
                .await?
                .url()
                .to_owned(),
        );
    }
    let bucket = provision_bucket(&args, &sqs, &s3, &settings["NIVARAN_INGEST_QUEUE"]);
    let bucket = tokio::time::timeout(args.aws.queue_timeout * 6, bucket)
        .await
        .context("AWS did not answer in time")??;
    settings.insert("NIVARAN_BUCKET", bucket);
    out.show(
        &settings,
        settings
            .iter()
            .map(|(name, value)| format!("{name}={value}")),
    )
}

async fn provision_bucket(
    args: &Args,
    sqs: &aws_sdk_sqs::Client,
    s3: &aws_sdk_s3::Client,
    queue_url: &str,
) -> anyhow::Result<String> {
    let attributes = sqs
        .get_queue_attributes()
        .queue_url(queue_url)
        .attribute_names(QueueArn)
        .send()
        .await?
        .attributes;
    let queue_arn = attributes
        .and_then(|mut all| all.remove(&QueueArn))
        .unwrap_or_default();
    let [_, partition, _, region, account, _] = queue_arn.split(':').collect::<Vec<_>>()[..] else {
        anyhow::bail!("SQS did not report the ingest queue's ARN");
    };
    let bucket = args
        .bucket
        .clone()
        .unwrap_or_else(|| format!("{}nivaran-documents-{account}", args.prefix));

    // S3 refuses to be told its own default region.
    let location = (region != "us-east-1").then(|| {
        CreateBucketConfiguration::builder()
            .location_constraint(region.into())
            .build()
    });
    match s3
        .create_bucket()
        .bucket(&bucket)
        .set_create_bucket_configuration(location)
        .send()
        .await
    {
        Err(error)
            if !error
                .as_service_error()
                .is_some_and(|error| error.is_bucket_already_owned_by_you()) =>
        {
            return Err(error).with_context(|| format!("cannot create the bucket {bucket}"));
        }
        _ => {}
    }

    // A bucket's ARN names no account, so without the second condition whoever came to own the name
    // could send.
    let policy = json!({
        "Version": "2012-10-17",
        "Statement": [{
            "Effect": "Allow",
            "Principal": { "Service": "s3.amazonaws.com" },
            "Action": "sqs:SendMessage",
            "Resource": queue_arn,
            "Condition": {
                "ArnEquals": { "aws:SourceArn": format!("arn:{partition}:s3:::{bucket}") },
                "StringEquals": { "aws:SourceAccount": account },
            },
        }],
    });
    sqs.set_queue_attributes()
        .queue_url(queue_url)
        .attributes(Policy, policy.to_string())
        .send()
        .await
        .context("cannot set the ingest queue's policy")?;

    // A bucket has one configuration, so whatever else it notifies must be written back.
    let present = s3
        .get_bucket_notification_configuration()
        .bucket(&bucket)
        .send()
        .await
        .context("cannot read the bucket's notifications")?;
    let mut queues = present.queue_configurations.unwrap_or_default();
    queues.retain(|target| target.queue_arn != queue_arn);
    queues.push(
        QueueConfiguration::builder()
            .id("nivaran-ingest")
            .queue_arn(queue_arn.as_str())
            .events(Event::S3ObjectCreated)
            .build()?,
    );
    let notifications = NotificationConfiguration::builder()
        .set_queue_configurations(Some(queues))
        .set_topic_configurations(present.topic_configurations)
        .set_lambda_function_configurations(present.lambda_function_configurations)
        .set_event_bridge_configuration(present.event_bridge_configuration);
    let request = s3
        .put_bucket_notification_configuration()
        .bucket(&bucket)
        .notification_configuration(notifications.build());
    request
        .send()
        .await
        .context("cannot set the bucket's notification")?;
    Ok(bucket)
}
