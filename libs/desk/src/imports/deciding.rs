//! Decides staged rows one by one, against what is stored and against each other.

use nivaran_domain::{Case, Change, Payment, Refusal, TxnId, decide};
use nivaran_files::payments::{Fault, Row};
use nivaran_postgres::{DbTransaction, with_timeout};

use super::{Pass, StagedFile};
use crate::cases::{self, ChangeRequest, UpdateEffect};

/// Decides the rows of the payments in `import_ids_to_decide`.
pub(super) async fn decide_rows(
    transaction: &mut DbTransaction,
    file: &StagedFile<'_>,
    pass: Pass,
    mut on_result: impl FnMut(Result<UpdateEffect, Fault>),
) -> sqlx::Result<()> {
    let (policies, step_timeout) = (file.policies, file.step_timeout);
    let mut fetch_timeout = file.whole_file_timeout();
    let declare = "DECLARE import_cursor CURSOR FOR
                   SELECT number, txn_id, report, day_only FROM import_lines
                   WHERE txn_id IN (SELECT txn_id FROM import_ids_to_decide)
                   ORDER BY txn_id, number";
    let declare = sqlx::raw_sql(declare).execute(&mut **transaction);
    with_timeout(step_timeout, declare).await?;
    // The rows of one payment are adjacent, and may straddle two pages.
    let mut current: Option<Case> = None;
    // The last line that changed `current`.
    let mut changed_on = None;
    let mut was_stored = false;
    loop {
        let rows = with_timeout(fetch_timeout, fetch_page(transaction)).await?;
        fetch_timeout = step_timeout;
        if rows.is_empty() {
            break;
        }
        let txn_ids: Vec<_> = rows.iter().map(|row| row.txn_id.clone()).collect();
        let mut stored =
            with_timeout(step_timeout, cases::load(&mut **transaction, &txn_ids)).await?;
        let new_rows = rows.iter().filter(|row| !stored.contains_key(&row.txn_id));
        let other_ids: Vec<_> = new_rows
            .flat_map(|row| [row.id_as_a_number(), row.id_with_other_zeros()])
            .flatten()
            .collect();
        let others =
            with_timeout(step_timeout, cases::load(&mut **transaction, &other_ids)).await?;
        let mut lines_to_write = Vec::new();
        let mut requests = Vec::new();
        for row in rows {
            if current
                .as_ref()
                .is_none_or(|case| case.payment.txn_id != row.txn_id)
            {
                current = stored.remove(&row.txn_id);
                changed_on = None;
                was_stored = current.is_some();
            }
            let payment = current.as_ref().map(|case| &case.payment);
            let find_other = |id: &TxnId| others.get(id).map(|case| &case.payment);
            if !was_stored && let Err(fault) = row.check_is_no_double(find_other) {
                on_result(Err(fault));
                continue;
            }
            let line = row.line;
            let (txn_id, change) = match change_of(row, payment, was_stored) {
                Ok(asked) => asked,
                Err(fault) => {
                    on_result(Err(fault));
                    continue;
                }
            };
            let result = decide(&txn_id, current.as_ref(), &change, file.context())
                .map_err(|refusal| fault_of(line, refusal, changed_on))
                .map(|decision| {
                    let effect = UpdateEffect::between(current.as_ref(), &decision.case);
                    current = Some(decision.case);
                    effect
                });
            let changes_something = result
                .as_ref()
                .is_ok_and(|&effect| effect != UpdateEffect::Unchanged);
            if changes_something {
                changed_on = Some(line);
            }
            if pass == Pass::Write && changes_something {
                lines_to_write.push(line);
                requests.push(ChangeRequest::new(txn_id, change, file.author.clone()));
            } else {
                on_result(result);
            }
        }
        let results =
            with_timeout(step_timeout, cases::apply(transaction, policies, &requests)).await?;
        for (line, applied) in lines_to_write.into_iter().zip(results) {
            let effect = applied.map(|applied| applied.effect);
            on_result(effect.map_err(|refusal| fault_of(line, refusal, None)));
        }
    }
    let close = sqlx::raw_sql("CLOSE import_cursor").execute(&mut **transaction);
    with_timeout(step_timeout, close).await.map(drop)
}

/// The change that a row asks for. `payment` includes the file's earlier lines, and `was_stored`
/// says whether it existed before the import.
pub(super) fn change_of(
    mut row: Row,
    payment: Option<&Payment>,
    was_stored: bool,
) -> Result<(TxnId, Change), Fault> {
    row.fit_to(payment.filter(|_| was_stored))?;
    if row.day_only {
        row.report.place_within_day(payment);
    }
    Ok((row.txn_id, Change::UpdatePayment(row.report)))
}

/// `earlier_line` is a line of the same file that the refused one disagrees with.
fn fault_of(line: u64, refusal: Refusal, earlier_line: Option<u64>) -> Fault {
    let (field, message) = match (refusal, earlier_line) {
        (Refusal::Invalid { field, message }, _) => (field, message),
        (Refusal::PaymentConflict { field }, Some(earlier)) => (
            field,
            format!("Lines {earlier} and {line} have the same txn_id, and differ in {field}."),
        ),
        (refusal @ Refusal::PaymentConflict { field }, None) => (field, refusal.to_string()),
        (refusal, Some(earlier)) => ("status", format!("{refusal} See line {earlier}.")),
        (refusal, None) => ("status", refusal.to_string()),
    };
    Fault::in_line(line, field, message)
}

async fn fetch_page(transaction: &mut DbTransaction) -> sqlx::Result<Vec<Row>> {
    let fetch = sqlx::query_as("FETCH 2000 FROM import_cursor").persistent(false);
    let page: Vec<(i64, String, String, bool)> = fetch.fetch_all(&mut **transaction).await?;
    let rows = page.into_iter().map(|(line, txn_id, report, day_only)| {
        Ok(Row {
            line: line.unsigned_abs(),
            txn_id: TxnId::from(txn_id),
            report: serde_json::from_str(&report)
                .map_err(|error| sqlx::Error::Decode(error.into()))?,
            day_only,
        })
    });
    rows.collect()
}
