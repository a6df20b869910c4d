//! What the server does by itself: mending after a crash, closing, pruning and diagnosing again.

use std::time::Duration;

use tokio::time;

use crate::{
    app::App,
    error::Result,
    ingest, limits, remux,
    store::{before_now, geometry_digest},
    threads::blocking,
};

const LOOK_EVERY: Duration = Duration::from_secs(1);
const PRUNE_EVERY: Duration = Duration::from_secs(60);

pub async fn run(app: App) {
    let chores = async {
        tokio::join!(
            every(LOOK_EVERY, "close abandoned sessions", || close_abandoned(&app)),
            every(PRUNE_EVERY, "prune", || prune(&app)),
            async { report("shorten older sessions' names", app.store.shorten_older_names().await) },
            async { report("read older sessions' levels", digest_older_levels(&app).await) },
            async { report("diagnose older sessions again", diagnose_older(&app).await) },
        )
    };
    tokio::select! {
        _ = chores => {}
        () = app.stopped() => {}
    }
}

async fn every<F: Future<Output = Result<()>>>(pause: Duration, what: &str, chore: impl Fn() -> F) {
    loop {
        report(what, chore().await);
        time::sleep(pause).await;
    }
}

fn report(what: &str, outcome: Result<()>) {
    if let Err(error) = outcome {
        tracing::error!(%error, "cannot {what}");
    }
}

async fn close_abandoned(app: &App) -> Result<()> {
    app.arriving.retain(|arriving| arriving.is_some());
    app.held_headers.retain(|held| held.is_awaited());
    app.remuxes.retain(remux::drop_unused);
    let quiet_since = before_now(app.config.abandoned_after);
    for id in app.store.live_and_quiet(quiet_since).await? {
        report("close a session", ingest::abandon(app, &id, quiet_since).await);
    }
    Ok(())
}

async fn prune(app: &App) -> Result<()> {
    app.store.finish_deletions().await?;
    let oldest = app.config.keep_for.map(before_now);
    for (key, id) in app.store.surplus(oldest, app.config.keep_bytes).await? {
        app.delete(key, &id).await?;
        tracing::info!(session = id, "pruned");
    }
    app.store.expire_jobs(before_now(limits::JOB_KEPT)).await?;
    app.store.forget_deletions(before_now(limits::DELETION_REMEMBERED)).await?;
    app.store.fill_reserve().await?;
    app.store.optimise().await
}

async fn diagnose_older(app: &App) -> Result<()> {
    for id in app.store.outdated(botscope_diagnose::VERSION).await? {
        report("diagnose a session again", ingest::diagnose_again(app, &id).await);
    }
    Ok(())
}

async fn digest_older_levels(app: &App) -> Result<()> {
    for session in app.store.lacking_geometry().await? {
        let digested = async {
            let header = app.store.header(session, true).await?;
            let digest = blocking(move || Ok(geometry_digest(&header))).await?;
            app.store.set_geometry(session, &digest).await
        };
        report("read a session's level", digested.await);
    }
    Ok(())
}
