use std::collections::HashMap;

use axum::{
    extract::State,
    http::HeaderMap,
    response::{
        IntoResponse,
        sse::{Event, KeepAlive, Sse},
    },
};
use botscope_api::{IncidentFilter, SessionState};
use botscope_diagnose::Incident;
use futures_util::{TryStreamExt, stream};
use serde::Serialize;
use tokio::sync::broadcast::Receiver;
use utoipa_axum::routes;

use super::types::Routes;
use crate::{
    app::App,
    error::{HttpError, Result},
    http::{Right, SessionId, right_of_request},
    store::{Key, Stored, Window},
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(follow_session))
}

/// Follow a session as server-sent events
///
/// `session` comes at once, and again whenever it grows or changes. `incident` comes for each incident, and again
/// when that changes. `withdrawn` holds the id of one that has proved to be none, as a wait that is usual for this
/// session does. `end` holds the last state: `complete`, `incomplete` or `deleted`.
#[utoipa::path(get, path = "/sessions/{id}/live", tag = "Sessions", params(SessionId),
    responses((status = OK, description = "Each event's data is JSON", content_type = "text/event-stream")))]
async fn follow_session(State(app): State<App>, stored: Stored, headers: HeaderMap) -> impl IntoResponse {
    let (id, changes) = (stored.id().to_owned(), app.changes.subscribe());
    let follower =
        Follower { app, key: stored.key, id, headers, changes, told: HashMap::new(), has_begun: false };
    let batches = stream::try_unfold(Some(follower), async |follower| match follower {
        Some(follower) => follower.next().await.map(Some),
        None => Ok(None),
    });
    let events =
        batches.map_ok(|events| stream::iter(events.into_iter().map(Ok::<_, HttpError>))).try_flatten();
    // nginx would hold the events back until it had a buffer full.
    ([("x-accel-buffering", "no")], Sse::new(events).keep_alive(KeepAlive::default()))
}

struct Follower {
    app: App,
    key: Key,
    id: String,
    /// Of the request, whose sign-in may end before it does.
    headers: HeaderMap,
    changes: Receiver<Key>,
    /// The incidents as they were last sent, by id.
    told: HashMap<String, Incident>,
    has_begun: bool,
}

impl Follower {
    /// The events of the next change, and the follower unless that was the last.
    async fn next(mut self) -> Result<(Vec<Event>, Option<Self>)> {
        while std::mem::replace(&mut self.has_begun, true) {
            tokio::select! {
                // One that has fallen behind may have missed its own session's change.
                changed = self.changes.recv() => if changed.is_err() || changed == Ok(self.key) { break },
                () = self.app.stopped() => return Ok((Vec::new(), None)),
            }
        }
        if right_of_request(&self.app, &self.headers).await? == Right::None {
            return Ok((Vec::new(), None));
        }
        let store = &self.app.store;
        let Some(Stored { session, .. }) = store.find(&self.id).await?.filter(|it| it.key == self.key) else {
            return Ok((vec![event("end", &"deleted")?], None));
        };
        let mut events = vec![event("session", &session)?];
        let mut told_before = std::mem::take(&mut self.told);
        for incident in
            store.incidents_of(self.key, &IncidentFilter::default(), Window::EVERYTHING).await?.items
        {
            if told_before.remove(&incident.id).as_ref() != Some(&incident) {
                events.push(event("incident", &incident)?);
            }
            self.told.insert(incident.id.clone(), incident);
        }
        for id in told_before.keys() {
            events.push(event("withdrawn", id)?);
        }
        if session.state == SessionState::Live {
            return Ok((events, Some(self)));
        }
        events.push(event("end", &session.state)?);
        Ok((events, None))
    }
}

fn event(name: &str, data: &impl Serialize) -> Result<Event> {
    Event::default().event(name).json_data(data).map_err(HttpError::internal)
}
