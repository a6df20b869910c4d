use axum::{
    Json,
    extract::{Path, State},
    http::StatusCode,
};
use botscope_api::{Note, NoteText, Page, Paging};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::types::Routes;
use crate::{
    app::App,
    error::{Result, require},
    http::{Object, SessionId},
    limits,
    store::{NewNote, Stored, Window},
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_notes, add_note)).routes(routes!(replace_note, delete_note))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct NoteId {
    note: i64,
}

/// List notes and bookmarks, in order of frame
#[utoipa::path(get, path = "/sessions/{id}/notes", tag = "Notes", params(SessionId, Paging),
    responses((status = OK, body = Page<Note>)))]
async fn list_notes(State(app): State<App>, stored: Stored, window: Window) -> Result<Json<Page<Note>>> {
    app.store.notes(stored.key, window).await.map(Json)
}

/// Add a note or a bookmark
#[utoipa::path(post, path = "/sessions/{id}/notes", tag = "Notes", params(SessionId), request_body = NoteText,
    responses((status = CREATED, body = Note)))]
async fn add_note(
    State(app): State<App>,
    stored: Stored,
    Object(note): Object<NoteText>,
) -> Result<(StatusCode, Json<Note>)> {
    Ok((StatusCode::CREATED, Json(app.store.add_note(stored.key, checked(note, &stored)?).await?)))
}

/// Replace a note
#[utoipa::path(put, path = "/sessions/{id}/notes/{note}", tag = "Notes", params(SessionId, NoteId),
    request_body = NoteText, responses((status = OK, body = Note)))]
async fn replace_note(
    State(app): State<App>,
    stored: Stored,
    Path(NoteId { note: id }): Path<NoteId>,
    Object(note): Object<NoteText>,
) -> Result<Json<Note>> {
    app.store.replace_note(stored.key, id, checked(note, &stored)?).await.map(Json)
}

/// Delete a note
#[utoipa::path(delete, path = "/sessions/{id}/notes/{note}", tag = "Notes", params(SessionId, NoteId),
    responses((status = NO_CONTENT)))]
async fn delete_note(
    State(app): State<App>,
    stored: Stored,
    Path(NoteId { note }): Path<NoteId>,
) -> Result<StatusCode> {
    app.store.delete_note(stored.key, note).await.map(|()| StatusCode::NO_CONTENT)
}

/// With its bot by name, or by id where several share that name.
fn checked(note: NoteText, stored: &Stored) -> Result<NewNote> {
    let (most, last) = (limits::NOTE_CHARACTERS, stored.session.summary.last_frame.map(|frame| frame.0));
    require!(note.text.chars().count() <= most, UNPROCESSABLE_ENTITY, "text: the limit is {most} characters");
    let says_something = note.frame.is_some() || !note.text.trim().is_empty();
    require!(says_something, UNPROCESSABLE_ENTITY, "text: a note needs some, or a frame to be a bookmark");
    require!(note.frame <= last, UNPROCESSABLE_ENTITY, "frame: the session ends before it");
    let about = stored.bot(note.bot.as_deref())?;
    let bot = about.map(|bot| {
        let namesakes = stored.session.summary.bots.iter().filter(|other| other.name == bot.name);
        if namesakes.count() > 1 { bot.id.to_string() } else { bot.name.to_string() }
    });
    Ok(NewNote {
        frame: note.frame,
        bot,
        bot_id: about.map(|bot| bot.id.0),
        text: note.text,
        old_text: note.old_text,
    })
}
