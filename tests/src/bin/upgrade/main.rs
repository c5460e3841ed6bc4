//! Upgrades desks that release 1 has filled, and checks that nothing is lost, repeated or newly
//! paid. `scripts/check-upgrade` builds release 1, starts PostgreSQL and LocalStack, and calls
//! this.

mod fill;
mod installation;
mod records;
mod rolling;
mod stopped;

use std::path::PathBuf;

use chrono::{TimeDelta, Utc};
use clap::Parser;
use nivaran_domain::time::ist_date;

use crate::installation::{Installation, Release};

#[derive(Parser)]
struct Args {
    /// The folder of release 1's programs
    release_1: PathBuf,
}

#[tokio::main]
async fn main() {
    let old = Release::in_folder(Args::parse().release_1);
    let new = Release::of_this_build();

    for (name, installation) in [
        ("Separate services on SQS", Installation::services().await),
        ("A data folder", Installation::data_folder()),
    ] {
        println!("{name}, stopped for the upgrade:");
        stay_clear_of_midnight().await;
        stopped::check(&installation, &old, &new).await;
    }
    println!("Release 1's services, left running under load:");
    rolling::check(&old, &new).await;
    println!("The upgrade lost, repeated and mispaid nothing.");
}

/// A running dispute's compensation and age grow at midnight in India, and then it would not read
/// as it did.
async fn stay_clear_of_midnight() {
    while ist_date(Utc::now()) != ist_date(Utc::now() + TimeDelta::minutes(3)) {
        tokio::time::sleep(std::time::Duration::from_secs(5)).await;
    }
}
