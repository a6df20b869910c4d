-- The version of the diagnosis that found a session's incidents. 0 asks for a new diagnosis.
ALTER TABLE sessions ADD COLUMN diagnosis_version INTEGER NOT NULL DEFAULT 1;

-- What the user has set for a session's diagnosis. A session with no row has the defaults.
CREATE TABLE settings (
    session INTEGER PRIMARY KEY REFERENCES sessions ON DELETE CASCADE,
    toml    TEXT NOT NULL
) STRICT;

-- What a session's diagnosis checked and excused, as JSON. NULL until it has been diagnosed again.
ALTER TABLE summaries ADD COLUMN coverage TEXT;
