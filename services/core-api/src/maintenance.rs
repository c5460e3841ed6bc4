//! core-api's periodic background tasks.

use std::time::Duration;

use nivaran_auth::keys::BOOTSTRAP;
use nivaran_auth::{audit, sessions};
use nivaran_desk::App;
use nivaran_desk::complaints;
use nivaran_desk::disputes::assignees::hand_back_abandoned;
use nivaran_desk::reports::stats::fold_counts;
use nivaran_http::service::write::prune_all_idempotency_keys;
use nivaran_http::{CancellationToken, telemetry};
use nivaran_outbox::{Upkeep, UpkeepSettings};
use nivaran_postgres::every;

const INTERVAL: Duration = Duration::from_secs(60);
const COMPLAINT_INTERVAL: Duration = Duration::from_secs(2);
const POLICY_INTERVAL: Duration = Duration::from_secs(2);

pub async fn run(app: &App, stop: &CancellationToken) {
    let pool = &app.pool;
    // Only the relay prunes, since retention is its setting. Here `Upkeep` advances checkpoints and
    // folds counts, which keeps the health route quick even if the other services seldom run.
    let mut settings = UpkeepSettings::default();
    settings.retention = None;
    let upkeep = Upkeep::without_consumer(pool.clone(), settings);
    tokio::join!(
        upkeep.run(stop),
        every("prune idempotency keys", INTERVAL, stop, || {
            prune_all_idempotency_keys(pool)
        }),
        every("prune sessions", INTERVAL, stop, || sessions::prune(pool)),
        every("audit abandoned actions", INTERVAL, stop, || {
            audit::record_abandoned(pool)
        }),
        every("fold dispute counts", INTERVAL, stop, || fold_counts(pool)),
        every("read the policy", POLICY_INTERVAL, stop, || async {
            app.policies.newest(pool).await.map(drop)
        }),
        every("hand back abandoned cases", INTERVAL, stop, || {
            hand_back_cases(app)
        }),
        every("raise waiting complaints", COMPLAINT_INTERVAL, stop, || {
            raise_complaints(app)
        }),
    );
}

async fn hand_back_cases(app: &App) -> sqlx::Result<()> {
    let mut transaction = app.pool.begin().await?;
    if hand_back_abandoned(&mut transaction, &app.policies, app.name, BOOTSTRAP).await? {
        transaction.commit().await?;
    }
    Ok(())
}

/// Raises disputes for complaints that were registered just as their payments arrived, so that
/// neither transaction saw the other.
async fn raise_complaints(app: &App) -> sqlx::Result<()> {
    while complaints::any_arrived(&app.pool).await? {
        let raise = async {
            let mut transaction = app.pool.begin().await?;
            let trace_id = telemetry::trace_id();
            let raised =
                complaints::raise_arrived(&mut transaction, &app.policies, None, trace_id).await?;
            transaction.commit().await.map(|()| raised)
        };
        let span = tracing::info_span!(target: "nivaran_desk", "raise waiting complaints");
        if telemetry::in_span(span, raise, telemetry::SpanError::of_database).await? == 0 {
            break;
        }
        app.waker.wake();
    }
    Ok(())
}
