//! The benchmarks. `scripts/bench` builds them, starts PostgreSQL and rustack, and calls this.

mod desk;
mod memory;
mod pipeline;
mod rig;
mod table;
mod trouble;
mod upgrade;
mod webhooks;
mod workbook;

use clap::{Parser, ValueEnum};

use crate::pipeline::{Burden, Poll};
use crate::rig::Side::{Ours, Peer};
use crate::table::Table;
use crate::webhooks::Setup;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Work {
    Relay,
    Path,
    Latency,
    Post,
    Slow,
    Clutter,
    Webhook,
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
    /// The peer's concurrent jobs
    #[arg(long, default_value_t = 500)]
    peer_concurrency: u16,
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let args = Args::parse();
    let mut table = Table::default();
    let peer = Peer(args.peer_concurrency);
    for &work in Work::value_variants()
        .iter()
        .filter(|work| args.works.is_empty() || args.works.contains(work))
    {
        // These vary little or not at all, and take minutes.
        let once = [
            Work::Memory,
            Work::Idle,
            Work::Import,
            Work::Lists,
            Work::Search,
            Work::Limits,
            Work::Upgrade,
        ]
        .contains(&work);
        for _ in 0..if once { 1 } else { args.rounds } {
            match work {
                Work::Relay => {
                    let name = "Relay, events/s";
                    table.add(
                        name,
                        "graphile-worker",
                        pipeline::relay(peer, 100_000, Burden::None).await,
                    );
                    table.add(
                        name,
                        "Nivaran",
                        pipeline::relay(Ours, 100_000, Burden::None).await,
                    );
                    table.add(
                        name,
                        "The sends alone",
                        pipeline::sends_alone(100_000).await,
                    );
                }
                Work::Path => {
                    let name = "Whole path, events/s";
                    table.add(
                        name,
                        "graphile-worker",
                        pipeline::whole_path(peer, 50_000, 50_000).await,
                    );
                    table.add(
                        name,
                        "Nivaran",
                        pipeline::whole_path(Ours, 50_000, 50_000).await,
                    );
                }
                Work::Latency => {
                    let name = "Commit to effect, p99 in ms";
                    table.add(
                        name,
                        "graphile-worker",
                        pipeline::latency(peer, Poll::Woken).await,
                    );
                    table.add(name, "Nivaran", pipeline::latency(Ours, Poll::Woken).await);
                    table.add(
                        name,
                        "Polling every 10 s",
                        pipeline::latency(Ours, Poll::EveryTenSeconds).await,
                    );
                }
                Work::Post => {
                    table.add(
                        "Raising disputes, a second",
                        "pgbench",
                        desk::pgbench().await,
                    );
                    table.add("Raising disputes, a second", "Nivaran", desk::post().await);
                }
                Work::Slow => {
                    for (side, delay) in [("No delay", 0), ("20 ms a call", 20)] {
                        table.add(
                            "Relay through a proxy, events/s",
                            side,
                            pipeline::relay(Ours, 100_000, Burden::Delay(delay)).await,
                        );
                    }
                }
                Work::Clutter => {
                    let name = "Relay among old rows, events/s";
                    table.add(
                        name,
                        "Clean table",
                        pipeline::relay(Ours, 100_000, Burden::None).await,
                    );
                    table.add(
                        name,
                        "A million published rows",
                        pipeline::relay(Ours, 100_000, Burden::Kept(1_000_000)).await,
                    );
                    table.add(
                        name,
                        "500,000 under a snapshot",
                        pipeline::relay(Ours, 500_000, Burden::Snapshot).await,
                    );
                }
                Work::Webhook => {
                    for (side, setup) in [
                        ("Alone", Setup::Alone),
                        ("Ordered", Setup::Ordered),
                        ("Beside a hung one", Setup::BesideHung),
                    ] {
                        table.add("One webhook, events/s", side, webhooks::rate(setup).await);
                    }
                }
                Work::Hung => {
                    for (side, burden) in [
                        ("No subscriber", Burden::None),
                        ("A hung one", Burden::HungSubscriber),
                    ] {
                        table.add(
                            "Relay beside a subscriber, events/s",
                            side,
                            pipeline::relay(Ours, 100_000, burden).await,
                        );
                    }
                }
                Work::Memory => {
                    for (side, backlog) in [
                        ("Backlog of 100,000", 100_000),
                        ("Backlog of a million", 1_000_000),
                    ] {
                        let sample = pipeline::whole_path(Ours, backlog, 30_000).await;
                        table.add(
                            "Relay and worker, peak MB",
                            side,
                            sample.megabytes_as_value(),
                        );
                    }
                }
                Work::Idle => desk::idle(&mut table).await,
                Work::Import => {
                    for (side, rows) in [("100,000 rows", 100_000), ("A million rows", 1_000_000)] {
                        table.add("Import, seconds", side, desk::import(rows).await);
                    }
                }
                Work::Lists => desk::lists(&mut table).await,
                Work::Search => desk::search(&mut table).await,
                Work::Limits => memory::at_the_limits(&mut table).await,
                Work::Trouble => trouble::all(&mut table).await,
                Work::Upgrade => upgrade::a_million(&mut table).await,
            }
        }
    }
    println!("{table}");
}
