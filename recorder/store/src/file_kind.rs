use std::path::Path;

/// What a file holds, as far as its name tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    TraceLines,
    /// Perhaps trace lines or a table, which many other files have the extension of.
    TextOrPacked,
    /// A trace, or LosslessCut's ranges.
    Table,
    Video,
    Music,
}

impl FileKind {
    pub fn of(file: &Path) -> Option<Self> {
        let name = file.file_name()?.to_string_lossy().to_lowercase();
        Some(match name.rsplit_once('.')? {
            (_, "jsonl" | "ndjson") => Self::TraceLines,
            (packed, "gz") if packed.ends_with(".jsonl") => Self::TraceLines,
            (_, "json" | "txt" | "log" | "gz") => Self::TextOrPacked,
            (_, "csv" | "tsv") => Self::Table,
            (_, "mp4" | "mkv" | "mov" | "webm" | "avi" | "flv" | "m4v" | "ts" | "wmv") => Self::Video,
            (_, "mp3" | "ogg" | "wav" | "flac" | "m4a" | "aac" | "opus") => Self::Music,
            _ => return None,
        })
    }

    pub fn may_be_a_trace(self) -> bool {
        matches!(self, Self::TraceLines | Self::TextOrPacked | Self::Table)
    }
}
