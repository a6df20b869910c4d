-- Where an event was, in metres with y up. NULL if neither it nor its bot has a position.
ALTER TABLE events ADD COLUMN x REAL;
ALTER TABLE events ADD COLUMN y REAL;
ALTER TABLE events ADD COLUMN z REAL;

-- For a death in a fall, where the bot last had footing.
ALTER TABLE events ADD COLUMN fell_x REAL;
ALTER TABLE events ADD COLUMN fell_y REAL;
ALTER TABLE events ADD COLUMN fell_z REAL;

CREATE INDEX events_by_kind ON events (session, kind);

-- 0 for a session that was stored before these columns, until its trace has been read again.
ALTER TABLE sessions ADD COLUMN has_event_places INTEGER NOT NULL DEFAULT 0;
