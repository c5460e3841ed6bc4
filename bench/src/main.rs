//! The benchmarks. `scripts/bench` builds them, starts PostgreSQL and rustack, and calls this.

mod cost;
mod desk;
mod memory;
mod path;
mod pipeline;
mod rig;
mod side;
mod table;
mod trouble;
mod upgrade;
mod usage;
mod webhooks;
mod workbook;

use clap::{Parser, ValueEnum};

use crate::pipeline::Burden;
use crate::side::Side::{self, Awa, Graphile, Ours, Pgq, PgqInRust};
use crate::table::Table;
use crate::webhooks::Setup;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Work {
    Cost,
    Trickle,
    Subscribed,
    Relay,
    RelayLarge,
    Wal,
    Path,
    PathLarge,
    Latency,
    Post,
    Slow,
    Clutter,
    Webhook,
    Snapshot,
    Hung,
    Memory,
    Idle,
    Import,
    Lists,
    Search,
    Limits,
    Trouble,
    Upgrade,
}

#[derive(Parser)]
struct Args {
    /// What to measure [default: everything]
    works: Vec<Work>,
    /// How often each side runs, in turn
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..))]
    rounds: u8,
    /// Leave out the peers
    #[arg(long)]
    alone: bool,
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let args = Args::parse();
    let mut table = Table::default();
    let sides = if args.alone {
        vec![Ours]
    } else {
        vec![Ours, Pgq, PgqInRust, Graphile, Awa]
    };
    for &work in Work::value_variants()
        .iter()
        .filter(|work| args.works.is_empty() || args.works.contains(work))
    {
        // These take minutes, and most count bytes or buffers, which vary little.
        let once = [
            Work::Wal,
            Work::Snapshot,
            Work::Memory,
            Work::Idle,
            Work::Import,
            Work::Lists,
            Work::Search,
            Work::Limits,
            Work::Trouble,
            Work::Upgrade,
        ]
        .contains(&work);
        for _ in 0..if once { 1 } else { args.rounds } {
            run_round(work, &sides, &mut table).await;
        }
    }
    println!("{table}");
}

async fn run_round(work: Work, sides: &[Side], table: &mut Table) {
    match work {
        Work::Cost => {
            let (side, cost) = (Ours.name(), cost::in_a_burst(0).await);
            table.add("A dispute in a burst: PostgreSQL's µs", side, cost.cpu);
            table.add("A dispute in a burst: WAL bytes", side, cost.wal_bytes);
        }
        Work::Trickle => {
            let (side, cost) = (Ours.name(), cost::at_200_a_second().await);
            table.add("A dispute alone: PostgreSQL's µs", side, cost.cpu);
            table.add("A dispute alone: WAL bytes", side, cost.wal_bytes);
        }
        Work::Subscribed => {
            for (webhooks, side) in ["None", "One", "Two", "Three"].into_iter().enumerate() {
                let cost = cost::in_a_burst(webhooks).await;
                table.add("With webhooks: PostgreSQL's µs", side, cost.cpu);
                table.add("With webhooks: WAL bytes", side, cost.wal_bytes);
            }
        }
        Work::Relay => {
            let name = "Relay, events/s";
            for &side in sides {
                let sample = pipeline::relay(side, 100_000, 0, Burden::None).await;
                table.add(name, side.name(), sample);
            }
            let ceiling = pipeline::sends_alone(100_000).await;
            table.add(name, "The sends alone", ceiling);
        }
        Work::RelayLarge => {
            for &side in sides {
                let sample = pipeline::relay(side, 20_000, 100, Burden::None).await;
                table.add("Relay of 10 kB, events/s", side.name(), sample);
            }
        }
        Work::Wal => {
            for (side, webhooks, ordered) in [
                ("No subscription", 0, false),
                ("Three", 3, false),
                ("One that is ordered", 1, true),
            ] {
                let sample = webhooks::wal(webhooks, ordered).await;
                table.add("WAL from insert to sent, bytes", side, sample);
            }
        }
        Work::Path | Work::PathLarge | Work::Latency => {
            for &side in sides.iter().filter(|&&side| side != PgqInRust) {
                let (name, sample) = match work {
                    Work::Path => (
                        "Enqueue to effect, events/s",
                        path::rate(side, 20_000, 0).await,
                    ),
                    Work::Latency => ("Commit to effect, p99 in ms", path::latency(side).await),
                    _ => (
                        "The same of 10 kB, events/s",
                        path::rate(side, 5000, 100).await,
                    ),
                };
                table.add(name, side.name(), sample);
            }
        }
        Work::Post => {
            let name = "Raising disputes, a second";
            table.add(name, Ours.name(), desk::post().await);
            table.add(name, "pgbench", desk::pgbench().await);
        }
        Work::Slow => {
            for (side, delay) in [("No delay", 0), ("20 ms a call", 20)] {
                let sample = pipeline::relay(Ours, 100_000, 0, Burden::Delay(delay)).await;
                table.add("Relay through a proxy, events/s", side, sample);
            }
        }
        Work::Clutter => {
            for (side, burden) in [
                ("Clean table", Burden::None),
                ("A million published rows", Burden::Kept(1_000_000)),
            ] {
                let sample = pipeline::relay(Ours, 100_000, 0, burden).await;
                table.add("Relay among old rows, events/s", side, sample);
            }
        }
        Work::Snapshot => {
            const EVENTS: i64 = 500_000;
            for (side, burden, setup) in [
                ("No snapshot", Burden::None, Setup::Alone),
                ("Under a snapshot", Burden::Snapshot, Setup::Snapshot),
            ] {
                let sample = pipeline::relay(Ours, EVENTS, 0, burden).await;
                table.add("500,000 to the relay's queue, a second", side, sample);
                for (name, kind) in [
                    ("500,000 to a webhook, a second", "webhook"),
                    ("500,000 to a subscriber's SQS, a second", "sqs"),
                    (
                        "500,000 to a subscriber in PostgreSQL, a second",
                        "postgres",
                    ),
                ] {
                    table.add(name, side, webhooks::rate(kind, EVENTS, setup).await);
                }
            }
        }
        Work::Webhook => {
            for (side, setup) in [
                ("Alone", Setup::Alone),
                ("Ordered", Setup::Ordered),
                ("Beside a hung one", Setup::BesideHung),
                ("Beside 200 hung ones", Setup::Beside200Hung),
            ] {
                table.add(
                    "One webhook, events/s",
                    side,
                    webhooks::rate("webhook", 100_000, setup).await,
                );
            }
        }
        Work::Hung => {
            for (side, burden) in [
                ("No subscriber", Burden::None),
                ("A hung one", Burden::HungSubscriber),
            ] {
                let sample = pipeline::relay(Ours, 100_000, 0, burden).await;
                table.add("Relay beside a subscriber, events/s", side, sample);
            }
        }
        Work::Memory => {
            for (side, backlog) in [
                ("Backlog of 100,000", 100_000),
                ("Backlog of a million", 1_000_000),
            ] {
                let sample = pipeline::whole_path(backlog, 30_000).await;
                table.add(
                    "Relay and worker, peak MB",
                    side,
                    sample.megabytes_as_value(),
                );
            }
        }
        Work::Idle => desk::idle(table).await,
        Work::Import => {
            let name = "Import of a million rows, seconds";
            let [first, again] = desk::import(1_000_000).await;
            table.add(name, Ours.name(), first);
            table.add("The same file again, seconds", Ours.name(), again);
            let [small, _] = desk::import(100_000).await;
            table.add(name, "100,000 rows", small);
        }
        Work::Lists => desk::lists(table).await,
        Work::Search => desk::search(table).await,
        Work::Limits => memory::at_the_limits(table).await,
        Work::Trouble => trouble::all(table).await,
        Work::Upgrade => upgrade::a_million(table).await,
    }
}
