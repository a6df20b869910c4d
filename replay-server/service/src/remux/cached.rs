use std::time::{Duration, Instant};

use botscope_api::VideoInfo;
use tempfile::TempPath;

const NEWEST_KEPT_UNUSED: Duration = Duration::from_secs(6 * 3600);
const OLDER_KEPT_UNUSED: Duration = Duration::from_secs(60);

/// One version of a session's video, in a file that goes when this does.
pub struct Remux {
    pub(super) version: i64,
    pub(super) file: TempPath,
    pub(super) info: VideoInfo,
    pub(super) made: Instant,
    pub(super) used: Instant,
}

/// Says whether any are left.
pub fn drop_unused(made: &mut Vec<Remux>) -> bool {
    let newest = made.last().map(|remux| remux.version);
    made.retain(|it| {
        it.used.elapsed() < if Some(it.version) == newest { NEWEST_KEPT_UNUSED } else { OLDER_KEPT_UNUSED }
    });
    !made.is_empty()
}
