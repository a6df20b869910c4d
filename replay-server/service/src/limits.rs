//! What the server refuses to go past. docs/server.md states these.

use std::time::Duration;

pub const JSON_BODY_BYTES: u64 = 1 << 20;
/// A file or trace lines in one request, as sent and again after decompression.
pub const UPLOAD_BYTES: u64 = 4 << 30;
/// Trace lines with a longer line are converted one body at a time.
pub const LONG_LINE_BYTES: usize = 4 << 20;
/// One block of a trace as it is stored. The header, which holds the level, is the largest.
pub const BLOCK_BYTES: usize = 64 << 20;
/// Of an upload, this much is held in memory and then committed.
pub const BATCH_BYTES: usize = 256 << 10;
pub const VIDEO_BATCH_BYTES: usize = 2 << 20;
/// Events, decisions and spans in one batch.
pub const BATCH_ENTRIES: usize = 1_000_000;
/// The memory that their text takes.
pub const BATCH_TEXT_BYTES: usize = 512 << 20;
/// The memory that a session's summary takes, which is read for every question about it.
pub const SUMMARY_BYTES: usize = 32 << 20;
/// A page ends early once it is this large.
pub const PAGE_BYTES: usize = 16 << 20;
/// Longer text in an event or a decision is cut short in the index. The trace keeps it whole.
pub const ENTRY_CHARACTERS: usize = 1000;

pub const TITLE_CHARACTERS: usize = 200;
pub const SEARCH_CHARACTERS: usize = 200;
pub const NOTE_CHARACTERS: usize = 10_000;
pub const TAGS: usize = 100;
pub const WAITING_JOBS: i64 = 100;

/// How long a client may send nothing, in the middle of a request or between two, or read nothing.
pub const SILENCE: Duration = Duration::from_secs(30);
/// How long a question may take to answer.
pub const ANSWER: Duration = Duration::from_secs(30);
/// How long the requests under way get to end when the server stops.
pub const SHUTDOWN: Duration = Duration::from_secs(10);
/// How long a job and its files are kept after it ends.
pub const JOB_KEPT: Duration = Duration::from_secs(7 * 24 * 3600);
/// How long a browser stays signed in.
pub const SIGN_IN: Duration = Duration::from_secs(90 * 24 * 3600);
/// How long an uploader that comes back is told that its session was deleted.
pub const DELETION_REMEMBERED: Duration = Duration::from_secs(30 * 24 * 3600);
/// How long the parts of a header are held for the next one.
pub const HEADER_HELD: Duration = Duration::from_secs(300);
