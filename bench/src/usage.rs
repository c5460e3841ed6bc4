//! What processes have used so far, as Linux and PostgreSQL report it.

use nivaran_tests::database::Database;
use nivaran_tests::process::Process;

use crate::table::Sample;

/// A sample of `value`, with the CPU time and the peak memory of the processes.
pub fn usage(value: f64, processes: &[&Process]) -> Sample {
    let mut sample = Sample::of(value);
    for process in processes {
        let pid = process.pid().expect("a process has died").as_raw();
        sample.cpu_seconds += Stat::of(pid).expect("a process has died").own_seconds;
        sample.megabytes += peak_megabytes(pid).expect("a process has died");
    }
    sample
}

/// What the whole PostgreSQL server has used.
#[derive(Clone, Copy)]
pub struct ServerUsage {
    pub cpu_seconds: f64,
    pub wal_bytes: i64,
}

impl ServerUsage {
    pub async fn so_far(db: &Database) -> Self {
        let sql = "SELECT pg_backend_pid(), (pg_current_wal_insert_lsn() - '0/0')::bigint";
        let (backend, wal_bytes) = sqlx::query_as(sql)
            .fetch_one(&db.pool)
            .await
            .expect("PostgreSQL answers");
        let stat = |pid| Stat::of(pid).expect("PostgreSQL runs on this machine");
        let postmaster = stat(backend).parent;
        let children = std::fs::read_dir("/proc")
            .expect("the benchmarks need Linux")
            .filter_map(|entry| Stat::of(entry.ok()?.file_name().to_str()?.parse().ok()?))
            .filter(|process| process.parent == postmaster);
        let cpu_seconds = children
            .chain([stat(postmaster)])
            .map(|process| process.own_seconds + process.ended_children_seconds)
            .sum();
        Self {
            cpu_seconds,
            wal_bytes,
        }
    }
}

/// Some fields of `/proc/PID/stat`.
struct Stat {
    parent: i32,
    own_seconds: f64,
    ended_children_seconds: f64,
}

impl Stat {
    fn of(pid: i32) -> Option<Self> {
        let text = std::fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
        let after_name: Vec<_> = text.rsplit(')').next()?.split_whitespace().collect();
        // Fields are numbered as in proc(5), and times are in hundredths of a second.
        let field = |number: usize| after_name.get(number - 3)?.parse::<i32>().ok();
        Some(Self {
            parent: field(4)?,
            own_seconds: f64::from(field(14)? + field(15)?) / 100.0,
            ended_children_seconds: f64::from(field(16)? + field(17)?) / 100.0,
        })
    }
}

fn peak_megabytes(pid: i32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kibibytes: f64 = peak.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes * 1024.0 / 1e6)
}
