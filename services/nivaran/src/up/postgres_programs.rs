use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Context;

const OLDEST: u32 = 15;

/// The folder of PostgreSQL's programs: those of the major version `wanted`, or else the newest.
pub fn find(wanted: Option<u32>) -> anyhow::Result<PathBuf> {
    let chosen = std::env::var_os("NIVARAN_POSTGRES_BIN").filter(|folder| !folder.is_empty());
    let folders = chosen.map_or_else(usual_folders, |folder| vec![folder.into()]);
    let usable = folders
        .into_iter()
        .filter_map(|folder| Some((major_version(&folder)?, folder)));
    let newest = usable
        .filter(|(major, _)| *major >= OLDEST && wanted.is_none_or(|wanted| wanted == *major))
        .min_by_key(|(major, _)| std::cmp::Reverse(*major));
    let needed = wanted.map_or(format!("{OLDEST} or later"), |major| {
        format!("{major}, which wrote this data folder,")
    });
    let advice =
        "install it, set NIVARAN_POSTGRES_BIN to the folder of its programs, or set DATABASE_URL";
    newest
        .map(|(_, folder)| folder)
        .with_context(|| format!("PostgreSQL {needed} was not found; {advice}"))
}

fn usual_folders() -> Vec<PathBuf> {
    let versioned = [
        ("/usr/lib/postgresql", ""),
        ("/usr", "pgsql-"),
        ("/usr/local", "pgsql"),
        ("/opt/homebrew/opt", "postgresql"),
        ("/usr/local/opt", "postgresql"),
        ("/Applications/Postgres.app/Contents/Versions", ""),
        // Where scripts/up installs it from conda-forge.
        ("/var/cache/nivaran", "postgresql"),
    ];
    let children = |(parent, prefix): (&str, &'static str)| {
        let entries = std::fs::read_dir(parent).into_iter().flatten().flatten();
        entries
            .filter(move |entry| entry.file_name().to_string_lossy().starts_with(prefix))
            .map(|entry| entry.path().join("bin"))
    };
    let path = std::env::var_os("PATH").unwrap_or_default();
    versioned
        .into_iter()
        .flat_map(children)
        .chain(std::env::split_paths(&path))
        .collect()
}

fn major_version(folder: &Path) -> Option<u32> {
    folder.join("initdb").is_file().then_some(())?;
    let mut postgres = Command::new(folder.join("postgres"));
    let banner = String::from_utf8(postgres.arg("--version").output().ok()?.stdout).ok()?;
    banner
        .split(|c: char| !c.is_ascii_digit())
        .find(|digits| !digits.is_empty())?
        .parse()
        .ok()
}
