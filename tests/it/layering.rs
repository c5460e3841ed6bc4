//! What each crate must not know, judged by the dependency graph.

use std::collections::BTreeSet;
use std::process::Command;

fn reach(package: &str) -> BTreeSet<String> {
    let tree = Command::new(env!("CARGO"))
        .args(["tree", "--locked", "--edges", "normal", "--prefix", "none", "--package", package])
        .output()
        .unwrap();
    assert!(tree.status.success(), "{}", String::from_utf8_lossy(&tree.stderr));
    String::from_utf8(tree.stdout)
        .unwrap()
        .lines()
        .skip(1)
        .filter_map(|line| line.split(' ').next())
        .map(str::to_owned)
        .collect()
}

#[test]
fn each_crate_reaches_only_the_crates_that_it_may() {
    let backbone = "envelope ops outbox queue runtime";
    let rules = [
        ("nivaran-envelope", "", false),
        ("nivaran-runtime", "", false),
        ("nivaran-queue", "", true),
        ("nivaran-outbox", "envelope queue", true),
        ("nivaran-ops", "queue runtime", true),
        ("outbox-relay", backbone, true),
        ("nivaran-domain", "envelope", false),
        ("nivaran-api", "domain envelope", false),
        ("ops-console", "api domain envelope runtime", false),
        ("mcp-gateway", "api domain envelope runtime", false),
        ("nivaran-store", "domain envelope outbox queue", true),
    ];
    for (package, ours, has_database) in rules {
        let reach = reach(package);
        let reached: Vec<_> = reach.iter().filter_map(|name| name.strip_prefix("nivaran-")).collect();
        assert_eq!((reached.join(" "), reach.contains("sqlx")), (ours.to_owned(), has_database), "{package}");
    }
    assert!(!reach("nivaran-domain").contains("tokio"));
}
