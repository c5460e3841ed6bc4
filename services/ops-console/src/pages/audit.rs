//! The audit log.

use nivaran_api::domain::time::ist_midnight;
use nivaran_api::{AuditEntry, AuditQuery};

use crate::describe::audit::{self, ACTIONS};
use crate::pages::prelude::*;

pub async fn list(visit: Visit) -> PageResult {
    visit.require(LIST_AUDIT_LOG)?;
    let typed = &visit.query;
    let query = AuditQuery {
        actor: typed.optional("actor"),
        action: typed.optional("action"),
        target: typed.optional("target"),
        since: typed.date("from")?.map(ist_midnight),
        until: typed.end_of_day("to")?,
        limit: None,
        cursor: visit.cursor(),
    };
    let page = visit.api.call(LIST_AUDIT_LOG.with(&query)).await?;
    let row = |entry: &AuditEntry| {
        [
            Cell::new(audit::action(entry)).note(words::time(entry.at)),
            Cell::new(&entry.actor),
            Cell::new(&entry.target),
            Cell::default().note(audit::detail(entry)),
        ]
    };
    let table = visit
        .paged_table(["What", "Who", "To what", "Details"], &page, row)
        .if_empty("Nothing matches.");
    let actions = ACTIONS
        .iter()
        .map(|&(name, words)| (name.into(), words.into()));
    let fields = vec![
        Filter::text("actor", "Who"),
        Filter::text("action", "What").choices(actions),
        Filter::text("target", "To what"),
        Filter::date("from", "From"),
        Filter::date("to", "To"),
    ];
    render(&ListPage {
        frame: visit.frame("Audit log"),
        filters: Filters::new("Filter", typed.pairs(), fields),
        tables: vec![table],
        ..ListPage::default()
    })
}
