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
    uid      TEXT NOT NULL UNIQUE,  -- for an import, a digest of the log
    label    TEXT NOT NULL,
    deleted  INTEGER NOT NULL DEFAULT 0,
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

-- One row for each call, repeating what lists and filters need of its latest revision.
CREATE TABLE items (
    id         INTEGER PRIMARY KEY,
    key        TEXT NOT NULL UNIQUE,
    trajectory INTEGER NOT NULL REFERENCES trajectories ON DELETE CASCADE,
    node       INTEGER NOT NULL,
    scenario   TEXT NOT NULL,
    action     TEXT NOT NULL,
    outcome    TEXT NOT NULL,
    fault      TEXT,
    recorded   INTEGER NOT NULL,
    revision   INTEGER NOT NULL,
    decision   TEXT,
    findings   TEXT NOT NULL,  -- the kinds of the open ones, each with a space on either side
    UNIQUE (trajectory, node)
) STRICT;

-- These three name items by key, and may be about a batch whose steps are in another store.
CREATE TABLE ratings (
    item      TEXT NOT NULL,
    rater     TEXT NOT NULL,
    dimension TEXT NOT NULL,
    score     REAL NOT NULL,
    at        INTEGER NOT NULL,  -- milliseconds since 1970
    PRIMARY KEY (item, rater, dimension)
) STRICT, WITHOUT ROWID;

CREATE TABLE remarks (
    item       TEXT NOT NULL,
    rater      TEXT NOT NULL,
    note       TEXT NOT NULL,
    tags       TEXT NOT NULL,
    correction TEXT NOT NULL,
    at         INTEGER NOT NULL,
    PRIMARY KEY (item, rater)
) STRICT;

CREATE TABLE tags (
    item TEXT NOT NULL,
    tag  TEXT NOT NULL,
    PRIMARY KEY (item, tag)
) STRICT, WITHOUT ROWID;
