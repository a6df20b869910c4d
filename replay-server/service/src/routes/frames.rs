use std::sync::Arc;

use axum::{
    Json,
    extract::{Query, State},
};
use botscope_api::{Page, Paging};
use botscope_trace::{BotId, Frame, Header, Update, block};
use serde::Deserialize;
use serde_json::value::{RawValue, to_raw_value};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::types::Routes;
use crate::{
    app::App,
    error::{HttpError, Result, require},
    http::SessionId,
    store::{Stored, Window},
    threads::blocking,
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_frames))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct FrameFilter {
    /// The first frame.
    from: Option<u64>,
    /// The frame after the last.
    to: Option<u64>,
    /// A bot's name or id. Other bots are left out, and so are the events and shapes that are only theirs.
    bot: Option<String>,
    /// Thins the list: each frame is at least this many numbers after the one before.
    #[param(minimum = 1)]
    every: Option<u64>,
}

/// A frame as in trace lines, with every held field filled in.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it describes Update, whose crate knows nothing of OpenAPI")]
struct FrameLine {
    frame: u64,
    #[schema(value_type = Vec<Object>)]
    bots: (),
    /// Each prop's pose and state, if it has any props.
    #[schema(value_type = Option<Vec<Object>>)]
    props: (),
}

/// List frames
#[utoipa::path(get, path = "/sessions/{id}/frames", tag = "Inside a session", params(SessionId, FrameFilter, Paging),
    responses((status = OK, body = Page<FrameLine>)))]
async fn list_frames(
    State(app): State<App>,
    stored: Stored,
    Query(filter): Query<FrameFilter>,
    window: Window,
) -> Result<Json<Page<Box<RawValue>>>> {
    let (from, to, every) =
        (filter.from.unwrap_or(0), filter.to.unwrap_or(u64::MAX), filter.every.unwrap_or(1));
    require!(from <= to, BAD_REQUEST, "to: it is before \"from\"");
    require!(every > 0, BAD_REQUEST, "every: it must be 1 or more");
    let mut page = Filling {
        bot: stored.bot(filter.bot.as_deref())?.map(|bot| bot.id),
        header: Arc::new(app.store.header(stored.key, false).await?),
        wanted: from.max(window.after.map_or(0, |(_, frame)| frame.cast_unsigned())),
        to,
        every,
        window,
        items: Vec::new(),
        bytes: 0,
    };
    while page.wanted < to {
        let found = app.store.block_from(stored.key, page.wanted).await?;
        let Some((info, data)) = found.filter(|(info, _)| info.first_frame.0 < to) else { break };
        if page.is_full() {
            let next = Some(Window::cursor((0.0, page.wanted.cast_signed())));
            return Ok(Json(Page { items: page.items, next }));
        }
        page = blocking(move || {
            page.add(&block::decode_frames(&page.header, &info, &data).map_err(HttpError::unusable)?)?;
            if !page.is_full() {
                page.wanted = page.wanted.max(info.last_frame.0.saturating_add(1));
            }
            Ok(page)
        })
        .await?;
    }
    Ok(Json(Page { items: page.items, next: None }))
}

struct Filling {
    header: Arc<Header>,
    bot: Option<BotId>,
    /// The lowest number that the next frame can have.
    wanted: u64,
    to: u64,
    every: u64,
    window: Window,
    items: Vec<Box<RawValue>>,
    bytes: usize,
}

impl Filling {
    fn is_full(&self) -> bool {
        self.window.is_full(self.items.len(), self.bytes)
    }

    fn add(&mut self, frames: &[Arc<Frame>]) -> Result<()> {
        for frame in frames {
            if (self.wanted..self.to).contains(&frame.number.0) && !self.is_full() {
                let line = to_raw_value(&self.line(frame))?;
                self.bytes += line.get().len();
                self.items.push(line);
                self.wanted = frame.number.0.saturating_add(self.every);
            }
        }
        Ok(())
    }

    fn line(&self, frame: &Frame) -> Update {
        let Some(id) = self.bot else { return Update::between(None, frame, &self.header) };
        let mut frame = frame.clone();
        frame.bots.retain(|bot| bot.id == id);
        frame.events.retain(|event| event.bot.is_none_or(|bot| bot == id) || event.other == Some(id));
        frame.shapes.retain(|shape| shape.bot.is_none_or(|bot| bot == id));
        Update::between(None, &frame, &self.header)
    }
}
