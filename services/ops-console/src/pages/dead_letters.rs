use askama::Template;
use nivaran_api::{Client, DeadLetters, Discarded, Redriven};
use serde_json::json;

use crate::frame::{Frame, Rendered, Trouble, render, see};
use crate::session::{OPERATOR, Session, Submitted};
use crate::show;

/// One worker's dead letters, or why they are unknown.
pub struct Holding {
    pub worker: &'static str,
    pub letters: Result<DeadLetters, String>,
}

fn client(session: &Session, worker: &str) -> Result<Client, Trouble> {
    let (client, variable) = match worker {
        "events-worker" => (&session.app.events_worker, "NIVARAN_EVENTS_WORKER_URL"),
        "ingest-worker" => (&session.app.ingest_worker, "NIVARAN_INGEST_WORKER_URL"),
        _ => return Err(Trouble::invalid("There is no such worker.")),
    };
    client
        .as_ref()
        .map(|client| session.lend(client))
        .ok_or_else(|| Trouble::invalid(format!("The console has no {variable}.")))
}

pub async fn holding(session: &Session, worker: &'static str) -> Holding {
    let letters = async { Ok(client(session, worker)?.get(&["dlq"]).await?) };
    Holding { worker, letters: letters.await.map_err(|trouble: Trouble| trouble.text) }
}

#[derive(Template)]
#[template(path = "dead_letters.html")]
struct DeadLettersPage {
    frame: Frame,
    holdings: [Holding; 2],
}

pub async fn list(session: Session) -> Rendered {
    session.require(OPERATOR)?;
    let holdings =
        tokio::join!(holding(&session, "events-worker"), holding(&session, "ingest-worker")).into();
    render(&DeadLettersPage { frame: Frame::new(&session), holdings })
}

#[derive(Template)]
#[template(path = "confirm.html")]
struct ConfirmPage {
    frame: Frame,
}

pub async fn confirm(session: Session) -> Rendered {
    session.require(OPERATOR)?;
    client(&session, session.query.get("worker"))?;
    render(&ConfirmPage { frame: Frame::new(&session) })
}

pub async fn act(Submitted(session, form): Submitted) -> Rendered {
    let (worker, ids) =
        (client(&session, session.query.get("worker"))?, session.query.filled("id").map(|id| [id]));
    let done = if session.query.get("action") == "discard" {
        let done: Discarded =
            worker.post(&["dlq", "discard"], &json!({ "ids": ids, "reason": form.filled("note") })).await?;
        done.not_found.is_empty().then_some("discard")
    } else {
        let done: Redriven = worker.post(&["dlq", "redrive"], &json!({ "ids": ids })).await?;
        (done.complete && done.moved > 0).then_some("redrive")
    };
    see("/pipeline/dead-letters", done.unwrap_or("partly"))
}
