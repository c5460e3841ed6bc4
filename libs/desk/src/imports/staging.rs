//! Copies a file's rows into the table `import_lines`.

use nivaran_domain::{Payment, TxnId, Unattended, decide};
use nivaran_files::payments::Row;
use nivaran_postgres::DbTransaction;

use super::StagedFile;
use super::deciding::change_of;
use super::new_payments::execute;

pub async fn create_staging_tables(transaction: &mut DbTransaction) -> sqlx::Result<()> {
    // One statement may take most of the hour that an import has. And a plan that was saved while a
    // table was small would scan it whole for each page, however much this transaction adds to it.
    let sql = r#"
        SET LOCAL statement_timeout = '1h';
        SET LOCAL plan_cache_mode = force_custom_plan;
        CREATE TEMPORARY TABLE import_lines (
            number bigint, txn_id text COLLATE "C", id_as_a_number text COLLATE "C",
            id_with_other_zeros text COLLATE "C", report text, day_only bool,
            -- The payment that this row alone would create. They are null if it would create none.
            customer_id text, channel text, amount_paise bigint, initiated_at timestamptz,
            status text, status_at timestamptz, rrn text, account_ref text, credit_id text,
            risk_score smallint, refunded_paise bigint, compensation_paid_paise bigint,
            -- What that payment's row in ops.unattended would say, if it would have one.
            unattended_paise bigint, may_open bool
        ) ON COMMIT DROP;
        CREATE TEMPORARY TABLE import_ids_to_decide (txn_id text COLLATE "C") ON COMMIT DROP"#;
    execute(transaction, sql).await.map(drop)
}

pub async fn stage_rows(
    transaction: &mut DbTransaction,
    file: &StagedFile<'_>,
    rows: &[Row],
) -> sqlx::Result<()> {
    let reports = rows.iter().map(|row| serde_json::to_string(&row.report));
    let reports: Result<Vec<_>, _> = reports.collect();
    let (payments, unattended): (Vec<_>, Vec<_>) = rows
        .iter()
        .map(|row| decide_alone(file, row).unzip())
        .unzip();
    let unattended: Vec<_> = unattended.into_iter().map(Option::flatten).collect();
    let other_ids = |spell: fn(&Row) -> Option<TxnId>| {
        Vec::from_iter(rows.iter().map(|row| Some(spell(row)?.to_string())))
    };
    sqlx::query(
        "INSERT INTO import_lines
         SELECT unnest($1), unnest($2), unnest($3), unnest($4), unnest($5), unnest($6), unnest($7),
                unnest($8), unnest($9), unnest($10), unnest($11), unnest($12), unnest($13),
                unnest($14), unnest($15), unnest($16), unnest($17), unnest($18), unnest($19), unnest($20)",
    )
    .bind(Vec::from_iter(
        rows.iter().map(|row| row.line.cast_signed()),
    ))
    .bind(Vec::from_iter(rows.iter().map(|row| row.txn_id.as_str())))
    .bind(other_ids(Row::id_as_a_number))
    .bind(other_ids(Row::id_with_other_zeros))
    .bind(reports.map_err(|error| sqlx::Error::Encode(error.into()))?)
    .bind(Vec::from_iter(rows.iter().map(|row| row.day_only)))
    .bind(column(&payments, |it| Some(it.customer_id.as_str())))
    .bind(column(&payments, |it| Some(it.channel.as_str())))
    .bind(column(&payments, |it| Some(it.amount_paise.0)))
    .bind(column(&payments, |it| Some(it.initiated_at)))
    .bind(column(&payments, |it| Some(it.status.as_str())))
    .bind(column(&payments, |it| Some(it.status_at)))
    .bind(column(&payments, |it| it.rrn.as_deref()))
    .bind(column(&payments, |it| it.account_ref.as_deref()))
    .bind(column(&payments, |it| {
        Some(it.credit_id.as_ref()?.as_str())
    }))
    .bind(column(&payments, |it| it.risk_score))
    .bind(column(&payments, |it| Some(it.refunded_paise.0)))
    .bind(column(&payments, |it| Some(it.compensation_paid_paise.0)))
    .bind(column(&unattended, |it| Some(it.owed().0)))
    .bind(column(&unattended, |it| Some(it.may_open)))
    .execute(&mut **transaction)
    .await
    .map(drop)
}

fn column<'a, T, Value>(
    rows: &'a [Option<T>],
    pick: impl Fn(&'a T) -> Option<Value>,
) -> Vec<Option<Value>> {
    rows.iter().map(|row| pick(row.as_ref()?)).collect()
}

/// The payment that this row alone would create. `None` if the row would be refused, or would
/// produce anything that `import_lines` has no column for.
fn decide_alone(file: &StagedFile<'_>, row: &Row) -> Option<(Payment, Option<Unattended>)> {
    let (txn_id, change) = change_of(row.clone(), None, false).ok()?;
    let decision = decide(&txn_id, None, &change, file.context()).ok()?;
    let unattended = decision.case.unattended(file.policy.rules());
    let unattended = unattended.filter(|it| it.owed().is_positive());
    let payment = decision.case.payment;
    (decision.facts.is_empty() && payment.feed_record.is_none()).then_some((payment, unattended))
}
