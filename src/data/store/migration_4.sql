-- Store format 4.

ALTER TABLE trajectories ADD COLUMN dealt TEXT;  -- Task, if one was dealt for its scenario
