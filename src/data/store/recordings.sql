-- Store format 2 is format 1 with this table, which has a row for each imported log.
CREATE TABLE recordings (
    trajectory INTEGER PRIMARY KEY REFERENCES trajectories ON DELETE CASCADE,
    reward     REAL,
    body       TEXT NOT NULL  -- Recording
) STRICT;
