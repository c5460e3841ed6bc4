//! Whether events are flowing.

use askama::Template;
use nivaran_api::Health;
use nivaran_api::domain::Role;

use crate::chart::{self, Chart};
use crate::frame::Frame;
use crate::response::{PageResult, render};
use crate::session::Session;
use crate::show;

#[derive(Template)]
#[template(path = "pipeline.html")]
struct PipelinePage {
    frame: Frame,
    health: Health,
    chart: Chart,
}

pub async fn show(session: Session) -> PageResult {
    session.require(&[Role::Operator])?;
    let (health, stats) = tokio::try_join!(session.api.get_health(), session.api.get_stats())?;
    render(&PipelinePage {
        frame: session.frame(),
        health,
        chart: chart::last_hour(&stats.events_per_minute),
    })
}
