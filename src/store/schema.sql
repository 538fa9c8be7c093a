-- Store format 1. JSON columns hold the serde form of the type that they name.

-- A copy of each scenario that was played, so that trajectories outlive their files.
CREATE TABLE scenarios (
    digest   TEXT PRIMARY KEY,
    name     TEXT NOT NULL,
    text     TEXT NOT NULL,
    path     TEXT,
    state    TEXT,          -- JSON, when the state came from another file
    overlays TEXT NOT NULL  -- a JSON list of their texts
) STRICT;

CREATE TABLE trajectories (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    scenario TEXT NOT NULL REFERENCES scenarios,
    created  INTEGER NOT NULL,  -- seconds since 1970
    updated  INTEGER NOT NULL,
    writes   INTEGER NOT NULL,  -- lets a process notice that another has written since it read
    head     INTEGER,
    steering TEXT NOT NULL      -- Steering
) STRICT;
CREATE INDEX trajectories_by_update ON trajectories (updated, id);

CREATE TABLE nodes (
    trajectory INTEGER NOT NULL REFERENCES trajectories ON DELETE CASCADE,
    number     INTEGER NOT NULL,
    parent     INTEGER,
    kind       TEXT NOT NULL CHECK (kind IN ('call', 'message')),
    body       TEXT NOT NULL,   -- Step or Message
    PRIMARY KEY (trajectory, number)
) STRICT;

CREATE TABLE revisions (
    trajectory  INTEGER NOT NULL,
    node        INTEGER NOT NULL,
    number      INTEGER NOT NULL,
    decision    TEXT CHECK (decision IN ('accepted', 'rejected')),
    observation TEXT NOT NULL,  -- Observation
    PRIMARY KEY (trajectory, node, number),
    FOREIGN KEY (trajectory, node) REFERENCES nodes ON DELETE CASCADE
) STRICT;
