//! The layout that `docs/architecture.md` describes: what each crate must not know, and no cycles
//! or back doors.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use nivaran_domain::Role;
use nivaran_tests::modules::Modules;
use walkdir::WalkDir;

/// The crates that know no banking.
const BACKBONE: [&str; 7] = [
    "auth", "envelope", "http", "outbox", "postgres", "queue", "wire",
];

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The `src` folder of each library and service.
fn source_folders() -> Vec<PathBuf> {
    let crates = ["libs", "services"]
        .into_iter()
        .flat_map(|group| fs::read_dir(root().join(group)).unwrap());
    crates
        .map(|entry| entry.unwrap().path().join("src"))
        .collect()
}

/// Each line under `folder` that has one of `words`, after its file's name.
fn lines_with(folder: &Path, words: &[impl AsRef<str>]) -> Vec<String> {
    let mut found = Vec::new();
    for entry in WalkDir::new(folder) {
        let file = entry.unwrap().path().to_owned();
        if file.is_file() {
            let text = fs::read_to_string(&file).unwrap().to_lowercase();
            let lines = text
                .lines()
                .filter(|line| words.iter().any(|word| line.contains(word.as_ref())));
            found.extend(lines.map(|line| format!("{}: {line}", file.display())));
        }
    }
    found
}

/// Every crate that `package` depends on, directly or not.
fn reach(package: &str, flags: &[&str]) -> BTreeSet<String> {
    let tree = Command::new(env!("CARGO"))
        .args([
            "tree",
            "--locked",
            "--edges",
            "normal",
            "--prefix",
            "none",
            "--package",
            package,
        ])
        .args(flags)
        // In a member's folder, cargo would add the features that this member asks for.
        .current_dir(root())
        .output()
        .unwrap();
    assert!(
        tree.status.success(),
        "{}",
        String::from_utf8_lossy(&tree.stderr)
    );
    let tree = String::from_utf8(tree.stdout).unwrap();
    tree.lines()
        .skip(1)
        .filter_map(|line| line.split(' ').next())
        .map(str::to_owned)
        .collect()
}

#[test]
fn each_crate_reaches_only_the_crates_that_it_may() {
    let backbone = BACKBONE.join(" ");
    let client = "api domain envelope http wire";
    let rules = [
        ("nivaran-envelope", "", false),
        ("nivaran-wire", "", false),
        ("nivaran-files", "", false),
        ("nivaran-http", "wire", false),
        ("nivaran-postgres", "", true),
        ("nivaran-queue", "postgres wire", true),
        ("nivaran-auth", "postgres wire", true),
        ("nivaran-outbox", "envelope postgres queue wire", true),
        ("outbox-relay", &backbone, true),
        ("nivaran-domain", "envelope wire", false),
        ("nivaran-api", "domain envelope wire", false),
        ("ops-console", client, false),
        ("mcp-gateway", client, false),
        (
            "nivaran-desk",
            "domain envelope files outbox postgres queue wire",
            true,
        ),
        (
            "nivaran-knowledge",
            "api domain envelope files outbox postgres queue wire",
            true,
        ),
    ];
    for (package, ours, has_database) in rules {
        let reach = reach(package, &[]);
        let reached: Vec<_> = reach
            .iter()
            .filter_map(|name| name.strip_prefix("nivaran-"))
            .collect();
        assert_eq!(
            (reached.join(" "), reach.contains("sqlx")),
            (ours.to_owned(), has_database),
            "{package}"
        );
    }
    assert!(!reach("nivaran-domain", &[]).contains("tokio"));
}

#[test]
fn a_service_builds_no_other_service_and_only_the_parsers_that_it_runs() {
    let services = [
        "core-api",
        "events-worker",
        "ingest-worker",
        "mcp-gateway",
        "ops-console",
        "outbox-relay",
    ];
    let heavy = [
        "aws-sdk-s3",
        "calamine",
        "hayro-interpret",
        "openidconnect",
        "rmcp",
    ];
    let wanted = [
        "calamine openidconnect",
        "",
        "aws-sdk-s3 hayro-interpret",
        "rmcp",
        "",
        "",
    ];
    for (service, wanted) in services.into_iter().zip(wanted) {
        let reach = reach(service, &[]);
        let built = services.iter().chain(&heavy).copied();
        let built: Vec<_> = built.filter(|name| reach.contains(*name)).collect();
        assert_eq!(built.join(" "), wanted, "{service}");
    }
}

#[test]
fn the_queue_has_sqs_unless_it_is_left_out() {
    let has_aws = |package, flags| {
        reach(package, flags)
            .iter()
            .any(|name| name.starts_with("aws-sdk"))
    };
    assert!(has_aws("nivaran-queue", &[]));
    assert!(!has_aws("nivaran-queue", &["--no-default-features"]));
    assert!(!has_aws("nivaran-outbox", &[]));
}

#[test]
fn the_backbone_names_no_role_or_queue_of_the_bank() {
    let backbone_roles = [
        nivaran_auth::ADMIN,
        nivaran_auth::OPERATOR,
        nivaran_auth::AUDITOR,
    ];
    assert_eq!(
        [Role::Admin, Role::Operator, Role::Auditor].map(Role::as_str),
        backbone_roles
    );
    let roles = Role::ALL
        .iter()
        .map(|role| role.as_str())
        .filter(|role| !backbone_roles.contains(role));
    // `feed` is a common verb, so only its forms as a role count.
    let mut words: Vec<_> = roles
        .flat_map(|role| [format!("\"{role}\""), format!("::{role}")])
        .collect();
    let uploads = ingest_worker::ingest_queue();
    words.extend([uploads.name, uploads.dead_letter_name]);
    for name in BACKBONE {
        assert_eq!(
            lines_with(&root().join("libs").join(name).join("src"), &words),
            [""; 0]
        );
    }
}

#[test]
fn no_crate_has_a_back_door_and_no_library_sets_an_allocator() {
    for source in source_folders() {
        assert_eq!(
            lines_with(&source, &["doc(hidden)", "mod internal"]),
            [""; 0]
        );
    }
    assert_eq!(
        lines_with(&root().join("libs"), &["global_allocator"]),
        [""; 0]
    );
}

#[test]
fn no_modules_import_each_other() {
    let with_cycles: Vec<_> = source_folders()
        .into_iter()
        .map(|source| (Modules::read(&source).in_cycles(), source))
        .filter(|(cycles, _)| !cycles.is_empty())
        .collect();
    assert_eq!(with_cycles, []);
}

#[test]
fn a_cycle_is_found_through_a_re_export_and_a_child_module() {
    let source = tempfile::tempdir().unwrap();
    fs::create_dir(source.path().join("b")).unwrap();
    let files = [
        ("lib.rs", "mod a; mod b; mod c; pub use a::A;"),
        ("a.rs", "pub struct A(crate::b::B);"),
        ("b/mod.rs", "mod inner; pub struct B;"),
        ("b/inner.rs", "use super::B; use crate::A;"),
        ("c.rs", "use crate::A;"),
    ];
    for (name, code) in files {
        fs::write(source.path().join(name), code).unwrap();
    }
    assert_eq!(
        Modules::read(source.path()).in_cycles(),
        ["a uses b", "b uses a"]
    );
}
