use std::time::Duration;

use chrono::Utc;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use nivaran_auth::keys;
use nivaran_domain::Role;
use nivaran_http::settings::positive_duration;
use serde_json::json;

use crate::data_dir::DataDir;
use crate::locate::Database;
use crate::output::Output;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    database: Database,
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Make a key and print it, this once. A name may hold two while one is rotated
    Create {
        /// The caller, as timelines and the audit log name it
        name: String,
        #[arg(
            long = "role",
            value_parser = role_parser(),
            required = true,
            num_args = 1..,
            value_delimiter = ',',
        )]
        roles: Vec<Role>,
        /// How long it works, such as 90d [default: for ever]
        #[arg(long, value_name = "DURATION", value_parser = positive_duration)]
        expires_in: Option<Duration>,
        /// Give it to someone who has had a key or a sign-in, by the person_id in `--json list`
        #[arg(long, value_name = "ID")]
        person: Option<String>,
    },
    /// List the keys' names, prefixes and roles
    List,
    /// Revoke a name's keys; they stop working within 5 s
    Revoke {
        name: String,
        /// Only the key with this prefix, as `list` shows it
        #[arg(long)]
        prefix: Option<String>,
    },
}

fn role_parser() -> impl TypedValueParser<Value = Role> {
    PossibleValuesParser::new(Role::ALL.iter().map(|role| role.as_str()))
        .try_map(|name| name.parse::<Role>())
}

/// Keys are made with the database's password, not with a key, so the actor is the machine's user.
pub fn local_actor() -> String {
    let uid = nix::unistd::getuid();
    match nix::unistd::User::from_uid(uid) {
        Ok(Some(user)) => format!("local:{}", user.name),
        _ => format!("local:{uid}"),
    }
}

pub async fn run(args: Args, dir: &DataDir, out: Output) -> anyhow::Result<()> {
    let pool = args.database.connect(dir).await?;
    nivaran_auth::SCHEMA.require(&pool).await?;
    match args.action {
        Action::Create {
            name,
            roles,
            expires_in,
            person,
        } => {
            let new = keys::NewKey {
                name: name.clone(),
                roles: roles.iter().map(Role::to_string).collect(),
                expires_at: expires_in.map(|duration| Utc::now() + duration),
                person_id: person,
            };
            let (key, _) = keys::issue(&pool, &local_actor(), new).await?;
            out.show(&json!({ "name": name, "key": key }), [key])
        }
        Action::List => {
            let all = keys::list(&pool, None, i64::MAX).await?;
            let line = |key: &keys::KeyRecord| {
                let state = match (key.revoked_at, key.expires_at) {
                    (Some(at), _) => format!("revoked {}", at.date_naive()),
                    (None, Some(at)) if at <= Utc::now() => format!("expired {}", at.date_naive()),
                    (None, Some(at)) => format!("live until {}", at.date_naive()),
                    (None, None) => "live".into(),
                };
                format!(
                    "{:<24} {:<13} {:<24} {:<11} {state}",
                    key.name,
                    key.prefix,
                    key.roles.join(","),
                    key.created_at.date_naive().to_string()
                )
            };
            let header = format!(
                "{:<24} {:<13} {:<24} {:<11} STATE",
                "NAME", "PREFIX", "ROLES", "MADE"
            );
            out.show(&all, std::iter::once(header).chain(all.iter().map(line)))
        }
        Action::Revoke { name, prefix } => {
            let revoked = keys::revoke(&pool, &local_actor(), &name, prefix.as_deref()).await?;
            let line = |prefix| format!("Revoked {prefix} of {name}.");
            out.show(&json!({ "revoked": revoked }), revoked.iter().map(line))
        }
    }
}
