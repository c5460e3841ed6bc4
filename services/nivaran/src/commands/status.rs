use nivaran_api::endpoints::GET_HEALTH;

use crate::data_dir::DataDir;
use crate::locate::Services;
use crate::output::{Output, or_unknown};

pub async fn run(services: Services, dir: &DataDir, out: Output) -> anyhow::Result<()> {
    let health = services.client(dir, "core-api")?.call(GET_HEALTH).await?;
    let mut lines = Vec::new();
    let mut row = |name: &str, text: &str| lines.push(format!("{name:<15} {text}"));

    let oldest_event = match &health.lag.oldest_event {
        Some(event) => format!(
            "{:.1} s without effect: {}, {}",
            event.age_seconds, event.event_id, event.state
        ),
        None => "none waits".into(),
    };
    row("oldest event", &oldest_event);
    row("status", &health.status);
    let (pending, parked) = (health.outbox.pending, health.outbox.parked);
    let oldest = (health.outbox.oldest_pending_age_seconds)
        .map(|age| format!(" (the oldest for {age:.1} s)"))
        .unwrap_or_default();
    row(
        "outbox",
        &format!("{pending} pending{oldest}, {parked} parked"),
    );
    for (name, queue) in &health.queues {
        let [waiting, in_flight, dead] =
            [queue.waiting, queue.in_flight, queue.dead_letters].map(or_unknown);
        row(
            name,
            &format!("{waiting} waiting, {in_flight} in flight, {dead} dead"),
        );
    }
    for (name, service) in &health.services {
        match service.instances {
            Some(instances) => row(name, &format!("{instances} running")),
            None => row(name, "never heard from"),
        }
    }
    let knowledge = &health.knowledge_base;
    let [documents, chunks] = [knowledge.documents, knowledge.chunks].map(or_unknown);
    row("documents", &format!("{documents} in {chunks} chunks"));
    out.show(&health, lines)?;
    anyhow::ensure!(health.concerns.is_empty(), "{}", health.concerns.join("; "));
    Ok(())
}
