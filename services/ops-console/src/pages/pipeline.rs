use askama::Template;
use nivaran_api::{Health, Stats};

use crate::chart::{self, Chart};
use crate::frame::{Frame, Rendered, render};
use crate::session::{OPERATOR, Session};
use crate::show;

#[derive(Template)]
#[template(path = "pipeline.html")]
struct PipelinePage {
    frame: Frame,
    health: Health,
    chart: Chart,
}

pub async fn show(session: Session) -> Rendered {
    session.require(OPERATOR)?;
    let (health, stats) =
        tokio::try_join!(session.api.get(&["health"]), session.api.get::<Stats>(&["stats"]))?;
    render(&PipelinePage {
        frame: Frame::new(&session),
        health,
        chart: chart::last_hour(&stats.events_per_minute),
    })
}
