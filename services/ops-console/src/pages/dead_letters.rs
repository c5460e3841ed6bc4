//! The workers' dead letters, and the page that confirms a redrive or a discard.

use std::collections::BTreeSet;

use askama::Template;
use nivaran_api::domain::Role;
use nivaran_api::{Client, DeadLetters, DiscardRequest, RedriveRequest};
use serde::Deserialize;

use crate::frame::{Done, Frame};
use crate::input::{Query, Submitted, Text};
use crate::response::{PageError, PageResult, redirect_after, render};
use crate::session::Session;
use crate::show;

#[derive(Clone, Copy, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Worker {
    EventsWorker,
    IngestWorker,
}

impl Worker {
    fn client(self, session: &Session) -> Result<Client, PageError> {
        let (client, setting) = match self {
            Self::EventsWorker => (&session.app.events_worker, "NIVARAN_EVENTS_WORKER_URL"),
            Self::IngestWorker => (&session.app.ingest_worker, "NIVARAN_INGEST_WORKER_URL"),
        };
        match client {
            Some(client) => Ok(session.authorise(client)),
            None => Err(PageError::invalid(format!("The console has no {setting}."))),
        }
    }

    pub async fn dead_letters(self, session: &Session) -> WorkerDeadLetters {
        let letters = async { Ok(self.client(session)?.list_dead_letters().await?) };
        WorkerDeadLetters {
            worker: self,
            letters: letters.await.map_err(|error: PageError| error.message),
        }
    }
}

/// One worker's dead letters, or why they are unknown.
pub struct WorkerDeadLetters {
    pub worker: Worker,
    pub letters: Result<DeadLetters, String>,
}

#[derive(Template)]
#[template(path = "dead_letters.html")]
struct DeadLettersPage {
    frame: Frame,
    workers: [WorkerDeadLetters; 2],
}

pub async fn list(session: Session) -> PageResult {
    session.require(&[Role::Operator])?;
    let workers = tokio::join!(
        Worker::EventsWorker.dead_letters(&session),
        Worker::IngestWorker.dead_letters(&session)
    );
    render(&DeadLettersPage {
        frame: session.frame(),
        workers: workers.into(),
    })
}

/// What the link that led to the confirmation asks for.
#[derive(Deserialize)]
pub struct Proposal {
    action: Action,
    worker: Worker,
    /// Left out, a redrive takes every dead letter.
    id: Option<String>,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Action {
    Redrive,
    Discard,
}

#[derive(Template)]
#[template(path = "confirm.html")]
struct ConfirmPage {
    frame: Frame,
    proposal: Proposal,
}

pub async fn confirm(session: Session, Query(proposal): Query<Proposal>) -> PageResult {
    session.require(&[Role::Operator])?;
    proposal.worker.client(&session)?;
    render(&ConfirmPage {
        frame: session.frame(),
        proposal,
    })
}

#[derive(Deserialize)]
pub struct ConfirmForm {
    #[serde(default)]
    note: Text,
}

pub async fn act(
    Query(proposal): Query<Proposal>,
    submitted: Submitted<ConfirmForm>,
) -> PageResult {
    let worker = proposal.worker.client(&submitted.session)?;
    let ids = proposal.id.map(|id| BTreeSet::from([id]));
    let done = match proposal.action {
        Action::Redrive => {
            let redriven = worker.redrive_dead_letters(&RedriveRequest { ids }).await?;
            (redriven.complete && redriven.moved > 0).then_some(Done::Redrive)
        }
        Action::Discard => {
            let request = DiscardRequest {
                ids: ids.unwrap_or_default(),
                reason: submitted.form.note.optional(),
            };
            let discarded = worker.discard_dead_letters(&request).await?;
            discarded.not_found.is_empty().then_some(Done::Discard)
        }
    };
    redirect_after(done.unwrap_or(Done::Partly), "/pipeline/dead-letters")
}
