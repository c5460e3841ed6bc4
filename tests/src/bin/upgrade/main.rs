//! Upgrades desks that release 1 has filled, and checks that nothing is lost, repeated or newly
//! paid. `scripts/check-upgrade` builds release 1, starts PostgreSQL and LocalStack, and calls
//! this.

mod fill;
mod installation;
mod records;
mod rolling;
mod stopped;

use std::path::PathBuf;

use clap::Parser;
use nivaran_tests::stay_clear_of_midnight;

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
