-- Times are milliseconds since 1970. Seconds count from a session's first frame.

-- Narrow, so that any filter can scan them all. A key is never used twice.
CREATE TABLE sessions (
    key           INTEGER PRIMARY KEY AUTOINCREMENT,
    id            TEXT NOT NULL UNIQUE,
    game          TEXT,
    level         TEXT,
    build         TEXT,
    seed          INTEGER, -- the bits of an unsigned number
    date          INTEGER NOT NULL,
    title         TEXT,
    result        TEXT,
    state         TEXT NOT NULL DEFAULT 'live',
    seconds       REAL NOT NULL DEFAULT 0,
    bot_seconds   REAL NOT NULL DEFAULT 0,
    incidents     INTEGER NOT NULL DEFAULT 0,
    seconds_lost  REAL NOT NULL DEFAULT 0,
    diagnosed_by  TEXT NOT NULL DEFAULT '',
    trace_bytes   INTEGER NOT NULL DEFAULT 0,
    video_bytes   INTEGER NOT NULL DEFAULT 0,
    video_version INTEGER NOT NULL DEFAULT 0, -- rises with every change to the video
    received      INTEGER NOT NULL, -- when its last bytes came
    import_digest BLOB -- SHA-256 of the trace lines that it was made from
) STRICT;
CREATE INDEX sessions_by_date ON sessions (date);
CREATE INDEX live_sessions ON sessions (state) WHERE state = 'live';
CREATE INDEX imported_sessions ON sessions (import_digest) WHERE import_digest IS NOT NULL;

CREATE TABLE summaries (
    session INTEGER PRIMARY KEY REFERENCES sessions ON DELETE CASCADE,
    causes  TEXT NOT NULL, -- JSON
    summary TEXT NOT NULL -- JSON
) STRICT;

CREATE TABLE tags (
    session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    tag     TEXT NOT NULL,
    UNIQUE (session, tag)
) STRICT;
CREATE INDEX tags_by_tag ON tags (tag, session);

-- The files are in sessions/KEY/video. Bytes past these lengths were never acknowledged.
CREATE TABLE video_files (
    session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    name    TEXT NOT NULL,
    bytes   INTEGER NOT NULL,
    PRIMARY KEY (session, name)
) STRICT, WITHOUT ROWID;

CREATE TABLE incidents (
    key          INTEGER PRIMARY KEY,
    session      INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    id           TEXT NOT NULL,
    date         INTEGER NOT NULL, -- its session's
    start_frame  INTEGER NOT NULL,
    bot_id       INTEGER NOT NULL,
    bot          TEXT NOT NULL,
    cause        TEXT NOT NULL,
    seconds_lost REAL NOT NULL,
    x            REAL NOT NULL,
    y            REAL NOT NULL,
    z            REAL NOT NULL,
    body         TEXT NOT NULL, -- JSON
    UNIQUE (session, id)
) STRICT;
-- Each holds all that a filter tests, so that a search never reads a body that it does not return.
CREATE INDEX incidents_by_date ON incidents (date, key, session, cause, seconds_lost, x, y, z, bot_id, bot);
CREATE INDEX incidents_by_length ON incidents (seconds_lost, key, session, cause, x, y, z, bot_id, bot);
CREATE INDEX incidents_by_cause ON incidents (cause, session);

CREATE TABLE notes (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    frame   INTEGER,
    bot     TEXT,
    text    TEXT NOT NULL,
    created INTEGER NOT NULL
) STRICT;
CREATE INDEX notes_by_session ON notes (session);

-- The files are in sessions/KEY/clips/ID.
CREATE TABLE jobs (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    session  INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    state    TEXT NOT NULL DEFAULT 'queued',
    attempts INTEGER NOT NULL DEFAULT 0,
    changed  INTEGER NOT NULL,
    outcome  TEXT NOT NULL DEFAULT '{}', -- JSON
    list     TEXT NOT NULL -- JSON
) STRICT;
CREATE INDEX jobs_by_session ON jobs (session);

-- The tables below are large, and to cascade into them would hold the writer for seconds.
-- A deleted session is listed here until its rows have been removed from them, a few at a time.
CREATE TABLE deleted (session INTEGER PRIMARY KEY) STRICT;

-- A trace file, unchanged. Each piece is a sound block, or damage, or the start of a block to come.
CREATE TABLE pieces (
    session    INTEGER NOT NULL,
    offset     INTEGER NOT NULL,
    last_frame INTEGER, -- of a block of frames
    block      TEXT, -- JSON: the head of a sound block
    data       BLOB NOT NULL,
    UNIQUE (session, offset)
) STRICT;
CREATE INDEX pieces_by_frame ON pieces (session, last_frame) WHERE last_frame IS NOT NULL;

CREATE TABLE events (
    session INTEGER NOT NULL,
    frame   INTEGER NOT NULL,
    number  INTEGER NOT NULL,
    seconds REAL NOT NULL,
    bot_id  INTEGER,
    bot     TEXT,
    kind    TEXT NOT NULL,
    text    TEXT,
    other   TEXT,
    PRIMARY KEY (session, frame, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE decisions (
    session  INTEGER NOT NULL,
    frame    INTEGER NOT NULL,
    number   INTEGER NOT NULL,
    seconds  REAL NOT NULL,
    bot_id   INTEGER NOT NULL,
    bot      TEXT NOT NULL,
    kind     TEXT NOT NULL,
    node     TEXT NOT NULL,
    former   TEXT,
    result   TEXT,
    chosen   TEXT,
    reason   TEXT,
    rejected TEXT, -- JSON: [option, reason] pairs
    PRIMARY KEY (session, frame, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE spans (
    session      INTEGER NOT NULL,
    frame        INTEGER NOT NULL,
    number       INTEGER NOT NULL,
    seconds      REAL NOT NULL,
    bot_id       INTEGER NOT NULL,
    bot          TEXT NOT NULL,
    behaviour    TEXT NOT NULL,
    end_frame    INTEGER NOT NULL,
    end_seconds  REAL NOT NULL,
    play_seconds REAL NOT NULL,
    PRIMARY KEY (session, frame, number)
) STRICT, WITHOUT ROWID;
