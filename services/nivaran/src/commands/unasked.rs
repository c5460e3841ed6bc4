use std::path::PathBuf;

use chrono::NaiveDate;
use events_worker::{ReversalSettings, forecast};
use nivaran_domain::Policy;
use nivaran_domain::time::parse_date;
use nivaran_service::heartbeat::fingerprints;
use nivaran_store::rules_file;

use crate::data_dir::DataDir;
use crate::locate::Database;
use crate::output::Output;

#[derive(clap::Args)]
pub struct Args {
    /// The first IST date of the payments
    #[arg(long, value_name = "DATE", value_parser = parse_date)]
    from: NaiveDate,
    /// core-api's rules file, if it has one
    #[arg(long, env = "NIVARAN_RULES_FILE")]
    rules_file: Option<PathBuf>,
    #[command(flatten)]
    reversal: ReversalSettings,
    #[command(flatten)]
    database: Database,
}

pub async fn run(args: Args, dir: &DataDir, out: Output) -> anyhow::Result<()> {
    let policy = Policy {
        rules: rules_file::read(args.rules_file.as_deref())?,
        ..args.reversal.policy()
    };
    let pool = args.database.connect(dir).await?;
    nivaran_store::SCHEMA.require(&pool).await?;
    let in_use = fingerprints(&pool, "core-api").await?;
    anyhow::ensure!(
        in_use.is_empty() || in_use.contains(&rules_file::fingerprint(&policy.rules)),
        "core-api has other rules than this command; give it the same --rules-file"
    );

    let forecast = forecast(&pool, &policy, args.from).await?;
    let mut lines = vec![
        format!(
            "Unattended payments begun from {}: {}. Paid today, they would cost {}.",
            args.from, forecast.count, forecast.paise
        ),
        String::new(),
        format!(
            "{:<24}{:>9}{:>20}{:>20}",
            "", "Payments", "Principal", "Compensation"
        ),
    ];
    for (name, share) in [
        ("Reversed automatically", &forecast.reversed_automatically),
        ("For a supervisor", &forecast.for_a_supervisor),
        ("Came back late", &forecast.returned_late),
    ] {
        lines.push(format!(
            "{name:<24}{:>9}{:>20}{:>20}",
            share.count,
            share.principal_paise.to_string(),
            share.compensation_paise.to_string()
        ));
    }
    let channels = policy.auto_reverse_channels.iter();
    lines.push(String::new());
    lines.push(format!(
        "That is with automatic reversal of up to {} on {}. Nothing was changed.",
        policy.auto_reverse_limit,
        Vec::from_iter(channels.map(|channel| channel.as_str())).join(", ")
    ));
    out.show(&forecast, lines)
}
