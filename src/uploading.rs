//! Sending recordings to a replay server, whole or while they are made.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Result, bail};
use botscope_api::{Client, Follower, Step, Upload};

use crate::{open, progress, words};

/// How long an upload waits for a server that is down, unless told otherwise.
pub const PATIENCE: Duration = Duration::from_secs(10);

/// The flag of the commands that make a recording.
#[derive(Clone, Default, clap::Args)]
pub struct Uploading {
    /// Send it to this replay server while it is made, with the token in BOTSCOPE_TOKEN if there is one
    #[arg(long, value_name = "URL", value_parser = Client::new)]
    upload: Option<Client>,
}

/// An upload that keeps up with a growing recording, if the flag asked for one.
#[derive(Default)]
#[must_use = "only `finish` sends the end of the recording"]
pub struct BackgroundUpload(Option<(Follower, PathBuf)>);

impl Uploading {
    /// Never waits for the server. The recording must have been created.
    pub fn follow(&self, recording: &Path) -> Result<BackgroundUpload> {
        let Some(client) = &self.upload else { return Ok(BackgroundUpload(None)) };
        let upload = Upload::new(client, recording)?;
        say!("Uploading to {}", upload.session().url());
        Ok(BackgroundUpload(Some((follow(upload), recording.to_owned()))))
    }
}

impl BackgroundUpload {
    /// Sends what is left, and returns the session's URL.
    pub fn finish(self) -> Result<Option<String>> {
        self.0.map(|(follower, recording)| finish(follower.stop(), &recording, PATIENCE)).transpose()
    }
}

/// Sends all that the server lacks, and returns the session's URL.
pub fn send(client: &Client, recording: &Path) -> Result<String> {
    finish(Upload::new(client, recording)?, recording, PATIENCE)
}

pub fn follow(upload: Upload) -> Follower {
    Follower::start(upload, |trouble| match trouble {
        Some(error) if error.is_deletion() => {
            open::warn(format!("{error}; the recording goes on without it"))
        }
        Some(error) => open::warn(format!("{error}; the recording goes on, and the upload keeps trying")),
        None => say!("The server is back, and the upload has caught up"),
    })
}

pub fn finish(mut upload: Upload, recording: &Path, patience: Duration) -> Result<String> {
    let (bar, mut has_warned) = (progress::bar(1, "uploading"), false);
    let sent = upload.finish(patience, &mut |step| match step {
        Step::Stored { bytes, of } => bar.update(|state| {
            state.set_len(of);
            state.set_pos(bytes);
        }),
        Step::Retrying(error) if !std::mem::replace(&mut has_warned, true) => {
            bar.suspend(|| open::warn(format!("{error}; trying again for {} s", patience.as_secs())));
        }
        Step::Retrying(_) => {}
    });
    let (folder, server) = (words::quoted(&recording.to_string_lossy()), upload.session().client().server());
    match sent {
        Ok(()) => Ok(upload.session().url()),
        Err(error) if error.is_deletion() => {
            bail!(
                "{error}\nThe recording is whole: `botscope upload {folder} --server {server}` sends it anew"
            )
        }
        Err(error) if error.is_too_large() => bail!("{error}\nThe recording is whole, in {folder}"),
        Err(error) => {
            bail!("{error}\nNothing is lost: `botscope upload {folder} --server {server}` sends the rest")
        }
    }
}
