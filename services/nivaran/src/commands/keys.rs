use clap::builder::{PossibleValuesParser, TypedValueParser};
use nivaran_auth::keys;
use nivaran_domain::Role;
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
    format!(
        "local:{}",
        nix::unistd::User::from_uid(uid)
            .ok()
            .flatten()
            .map_or_else(|| uid.to_string(), |user| user.name)
    )
}

pub async fn run(args: Args, dir: &DataDir, out: Output) -> anyhow::Result<()> {
    let pool = args.database.connect(dir).await?;
    nivaran_auth::SCHEMA.require(&pool).await?;
    match args.action {
        Action::Create { name, roles } => {
            let key = keys::create(&pool, &local_actor(), &name, &roles).await?;
            out.show(&json!({ "name": name, "key": key }), [key])
        }
        Action::List => {
            let all = keys::list(&pool).await?;
            let line = |key: &keys::KeyRecord| {
                let state = key
                    .revoked_at
                    .map_or("live".into(), |at| format!("revoked {}", at.date_naive()));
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
            out.show(
                &json!({ "revoked": revoked }),
                revoked
                    .iter()
                    .map(|prefix| format!("Revoked {prefix} of {name}.")),
            )
        }
    }
}
