//! Importing a file of payments: a dry run, and then the import itself.

use axum::extract::Request;
use nivaran_api::{ClientError, ImportQuery, Imported, LineError, MAX_IMPORT_BYTES, ReadLine};

use crate::form::file_form::{self, FileForm, Outcome};
use crate::pages::prelude::*;

pub async fn page(visit: Visit, request: Request) -> PageResult {
    visit.require(IMPORT_TRANSACTIONS)?;
    let form = FileForm {
        title: "Import payments",
        intro: "A CSV file or a workbook, of at most 256 MiB. It is checked first, and \
         nothing is kept until you say so. A file is safe to import twice.",
        max_bytes: MAX_IMPORT_BYTES,
        options_heading: "If the file has its own names or forms",
        options: vec![
            Field::new(
                Kind::Lines,
                "map",
                "Its names for columns, statuses and channels",
            )
            .hint("One on each line, such as UTR=txn_id or 00=succeeded."),
            Field::new(Kind::Lines, "set", "Columns that it lacks")
                .hint("One on each line, such as channel=upi_p2p."),
            Field::new(Kind::Line, "date_format", "The form of its dates")
                .hint("Such as %d/%m/%Y %H:%M."),
            Field::new(Kind::Line, "sheet", "The workbook's sheet"),
            Field::new(
                Kind::YesOrNo,
                "skip_invalid",
                "Import the good lines even if some are bad",
            ),
        ],
    };
    file_form::run(&visit, request, form, |file, typed, is_check| {
        import(&visit, file, typed, is_check)
    })
    .await
}

async fn import(
    visit: &Visit,
    content: reqwest::Body,
    typed: Fields,
    is_check: bool,
) -> PageResult<Outcome> {
    let query = ImportQuery {
        dry_run: is_check,
        skip_invalid: typed.has("skip_invalid"),
        map: typed.lines("map"),
        set: typed.lines("set"),
        date_format: typed.optional("date_format"),
        sheet: typed.optional("sheet"),
    };
    let import = IMPORT_TRANSACTIONS.with(&query);
    match visit.api.upload(import, content, None).await {
        Ok(imported) => Ok(outcome(&imported, is_check)),
        Err(ClientError::Problem(problem)) if problem.code == "import_invalid" => Ok(Outcome {
            notices: vec![Notice::bad(problem.detail)],
            tables: vec![faults("Faults", &problem.errors)],
            ..Outcome::default()
        }),
        Err(error) => Err(error.into()),
    }
}

fn outcome(imported: &Imported, is_check: bool) -> Outcome {
    let good = imported.created + imported.updated + imported.unchanged;
    let good = count(good, "line");
    let left_out = (imported.skipped > 0)
        .then(|| format!(", and {} left out", count(imported.skipped, "line")));
    let left_out = left_out.unwrap_or_default();
    let notice = if is_check {
        Notice::waiting(format!(
            "Checked, and nothing is imported yet: {good} can be{left_out}."
        ))
    } else if imported.skipped > 0 {
        Notice::waiting(format!("{good} imported{left_out}."))
    } else {
        Notice::good(format!("{good} imported."))
    };
    let columns = ["Line", "Payment", "Customer", "Made", "Status", "#Amount"];
    let first_lines = Table::new(columns, &imported.first_lines, read_line)
        .heading("The first lines, as they were read");
    Outcome {
        notices: vec![notice],
        facts: Facts::default()
            .text("New", imported.created)
            .text("Changed", imported.updated)
            .text("Unchanged", imported.unchanged),
        tables: vec![
            faults("Lines left out", &imported.errors),
            faults("Passed over or assumed", &imported.warnings),
            first_lines,
        ],
        button: is_check.then(|| format!("Import {good}")),
    }
}

fn faults(heading: &str, faults: &[LineError]) -> Table {
    let row = |fault: &LineError| {
        [
            Cell::optional(fault.line),
            Cell::new(&fault.field),
            Cell::new(words::sentence(&fault.message)),
        ]
    };
    Table::new(["Line", "Column", "Cause"], faults, row).heading(heading)
}

fn read_line(read: &ReadLine) -> [Cell; 6] {
    let report = &read.report;
    [
        Cell::new(read.line),
        Cell::new(&read.txn_id).note(label(report.channel)),
        Cell::new(&report.customer_id),
        Cell::new(words::time(report.initiated_at)),
        Cell::new(label(report.status)),
        Cell::new(report.amount_paise),
    ]
}
