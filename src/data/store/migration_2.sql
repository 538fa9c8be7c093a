-- Makes store format 2 from format 1.

-- A row for each imported log.
CREATE TABLE recordings (
    trajectory INTEGER PRIMARY KEY REFERENCES trajectories ON DELETE CASCADE,
    body       TEXT NOT NULL  -- Recording
) STRICT;

CREATE TABLE notes (
    trajectory INTEGER NOT NULL REFERENCES trajectories ON DELETE CASCADE,
    node       INTEGER NOT NULL,
    body       TEXT NOT NULL,  -- NodeNotes
    PRIMARY KEY (trajectory, node)
) STRICT;

-- What was typed on the action line.
CREATE TABLE history (
    id       INTEGER PRIMARY KEY,
    scenario TEXT NOT NULL,  -- its name
    line     TEXT NOT NULL,
    UNIQUE (scenario, line)
) STRICT;

ALTER TABLE trajectories ADD COLUMN reward REAL;  -- a log's own, or the success checks' at the head
ALTER TABLE trajectories ADD COLUMN task TEXT NOT NULL DEFAULT '';
UPDATE trajectories SET task = coalesce(
    (SELECT substr(body ->> 'text', 1, 500) FROM nodes
     WHERE (trajectory, kind) = (id, 'message') AND number < 2 AND body ->> 'speaker' = 'user' ORDER BY number), '')
WHERE label != '';

ALTER TABLE items ADD COLUMN repaired INTEGER NOT NULL DEFAULT 0;  -- its latest text differs from its first
UPDATE items SET repaired = (
    SELECT count(DISTINCT (SELECT coalesce(group_concat(value ->> 'text', ''), '') FROM json_each(observation, '$.spans'))) > 1
    FROM revisions WHERE (revisions.trajectory, revisions.node) = (items.trajectory, items.node) AND number IN (0, revision)
) WHERE revision > 0;

-- Unsteered answers to one call are paired off in order, and each names the other's key.
ALTER TABLE items ADD COLUMN rival TEXT;
CREATE INDEX nodes_by_parent ON nodes (trajectory, parent);
WITH answers AS (
    SELECT key, iif(row_number() OVER same % 2, lead(key) OVER same, lag(key) OVER same) AS other
    FROM items JOIN nodes ON (nodes.trajectory, number) = (items.trajectory, node) WHERE body -> 'firings' = '[]'
    WINDOW same AS (PARTITION BY items.trajectory, parent, action ORDER BY node)
) UPDATE items SET rival = other FROM answers WHERE answers.key = items.key AND other IS NOT NULL;
