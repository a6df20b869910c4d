-- Browsers that are signed in. A digest is of a cookie together with its token, and gives neither away.
CREATE TABLE sign_ins (
    digest  BLOB PRIMARY KEY,
    created INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Sessions that were deleted lately, so that an uploader which is still at work can be told.
CREATE TABLE deleted_ids (
    id      TEXT PRIMARY KEY,
    deleted INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- A digest of the level's shape, or 'none'. NULL until the header of an older session has been read again.
ALTER TABLE sessions ADD COLUMN geometry TEXT;

-- NULL in a note that is older than this column.
ALTER TABLE notes ADD COLUMN bot_id INTEGER;
