CREATE TABLE studies (
    -- Each change gives the study a new highest number, so lists go by the latest change.
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    author_id TEXT NOT NULL REFERENCES players,
    -- The class of a pupil who made it. It stays if they get an account, and if the class is deleted.
    class_id TEXT,
    house_id TEXT NOT NULL REFERENCES houses (id),
    version INTEGER NOT NULL DEFAULT 1,
    hidden INTEGER NOT NULL DEFAULT 0,
    title TEXT NOT NULL,
    -- What a list shows: the first position's moves as JSON, and how many comments there are.
    moves TEXT NOT NULL,
    comment_count INTEGER NOT NULL,
    changed_at INTEGER NOT NULL
) STRICT;
CREATE INDEX studies_by_author ON studies (author_id);

-- Not in `studies`, so that listing, hiding or moving studies reads and writes only small rows.
CREATE TABLE study_positions (
    study_id TEXT PRIMARY KEY REFERENCES studies (id) ON DELETE CASCADE,
    -- JSON, as on the wire, except that a mark names a space by its number in the house.
    positions TEXT NOT NULL
) STRICT;
