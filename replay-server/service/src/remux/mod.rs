//! A session's video as one MP4 with its index first, made when someone asks and kept for a while.
//!
//! A player reads a file in many requests, so the file under a URL must never change. Each is
//! therefore named by the version of the video that it was made from.

mod cached;

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use botscope_api::{ROOT, SessionState, VideoInfo};
use botscope_video::Video;
pub use cached::{Remux, drop_unused};
use tempfile::NamedTempFile;

use crate::{
    app::App,
    error::{HttpError, Result, http_error, require},
    store::Stored,
    threads::{blocking, to_the_end},
};

/// A live session's video is put together again at most this often.
const FRESH_FOR: Duration = Duration::from_secs(10);

/// The video as it is now, or the given version of it.
pub async fn get(app: &App, stored: Stored, version: Option<i64>) -> Result<(PathBuf, VideoInfo)> {
    require!(stored.session.video_bytes > 0, NOT_FOUND, "this session has no video");
    let app = app.clone();
    to_the_end(async move {
        let mut made = app.remuxes.lock(stored.id()).await;
        let wanted = version.unwrap_or(stored.video_version);
        let may_be_older = version.is_none() && stored.session.state == SessionState::Live;
        let serves = |it: &Remux| it.version == wanted || (may_be_older && it.made.elapsed() < FRESH_FOR);
        let index = match made.iter().rposition(serves) {
            Some(index) => index,
            None => {
                require!(
                    wanted == stored.video_version,
                    NOT_FOUND,
                    "version: the video has changed since {wanted}"
                );
                let app = app.clone();
                made.push(blocking(move || make(&app, &stored)).await?);
                made.len() - 1
            }
        };
        let remux = &mut made[index];
        remux.used = Instant::now();
        Ok((remux.file.to_path_buf(), remux.info.clone()))
    })
    .await
}

fn make(app: &App, stored: &Stored) -> Result<Remux> {
    let unplayable =
        |error| HttpError::unusable(app.store.without_paths(&format!("the video cannot be played: {error}")));
    let file = NamedTempFile::with_suffix_in(".mp4", app.store.scratch())?.into_temp_path();
    let alignment =
        botscope_video::remux(&app.store.folder_of(stored.key), &file, &mut |_| !app.is_stopping());
    let alignment = alignment
        .map_err(unplayable)?
        .ok_or_else(|| http_error!(NOT_FOUND, "this session has no video yet"))?;
    let (video, version) = (Video::of_file(&file).map_err(unplayable)?, stored.video_version);
    let info = VideoInfo {
        url: format!("{ROOT}/sessions/{}/video?version={version}", stored.id()),
        start: alignment.start - stored.session.summary.first_time,
        seconds: video.span().end,
        rate: video.rate(),
    };
    Ok(Remux { version, file, info, made: Instant::now(), used: Instant::now() })
}
