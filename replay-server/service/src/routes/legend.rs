use std::sync::Arc;

use axum::{Json, extract::State};
use botscope_render::{Activities, branch, palette};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::types::Routes;
use crate::{app::App, error::Result, http::SessionId, store::Stored};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_legend))
}

/// Colours are as `#e85816`.
#[derive(Serialize, ToSchema)]
struct Legend {
    bots: Vec<BotLook>,
    /// Each branch that has run so far.
    branches: Vec<BranchLook>,
}

#[derive(Serialize, ToSchema)]
struct BotLook {
    id: i64,
    /// That of its team.
    colour: String,
}

#[derive(Serialize, ToSchema)]
struct BranchLook {
    /// As in a frame or a span.
    branch: String,
    /// Without a tree's root, as `Capture › GoTo`.
    spelled: String,
    /// The first name of that.
    activity: String,
    /// Its last name.
    leaf: String,
    /// That of its activity.
    colour: String,
}

/// Get the colours and names that the viewer gives a session's bots and behaviours
#[utoipa::path(get, path = "/sessions/{id}/legend", tag = "Inside a session", params(SessionId),
    responses((status = OK, body = Legend)))]
async fn get_legend(State(app): State<App>, stored: Stored) -> Result<Json<Legend>> {
    let header = Arc::new(app.store.header(stored.key, false).await?);
    let mut legend = Legend { bots: Vec::new(), branches: Vec::new() };
    for bot in &stored.session.summary.bots {
        let colour = palette::team(&header, bot.team.as_deref());
        legend.bots.push(BotLook { id: bot.id.0, colour: hex(colour.to_array()) });
    }
    let mut activities = Activities::new(header.clone());
    for name in app.store.branches(stored.key).await? {
        let place = activities.meet(&name);
        let activity = &activities.seen[place];
        legend.branches.push(BranchLook {
            spelled: branch::spelled(&name, &header),
            activity: activity.name.to_string(),
            leaf: branch::leaf(&name).to_owned(),
            colour: hex(activity.colour.to_array()),
            branch: name,
        });
    }
    Ok(Json(legend))
}

fn hex([red, green, blue, _]: [u8; 4]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
