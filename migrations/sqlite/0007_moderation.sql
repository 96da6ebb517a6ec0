-- When a checked backup was last written.
ALTER TABLE server ADD COLUMN backed_up_at INTEGER;

-- A link that makes members of all who follow it. Moderators show it again, so it is not hashed.
CREATE TABLE invitations (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    code TEXT NOT NULL UNIQUE,
    label TEXT NOT NULL,
    revoked INTEGER NOT NULL DEFAULT 0,
    created_at INTEGER NOT NULL
) STRICT;

ALTER TABLE players ADD COLUMN invitation_id TEXT REFERENCES invitations (id);
ALTER TABLE players ADD COLUMN moderator INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN silenced_until INTEGER;
-- While a moderator's name is in force: a folding of the player's own, which still signs in.
ALTER TABLE players ADD COLUMN former_look TEXT;
CREATE INDEX players_invited ON players (invitation_id) WHERE invitation_id IS NOT NULL;
CREATE INDEX moderators ON players (name) WHERE moderator;
CREATE INDEX players_renamed ON players (former_look) WHERE former_look IS NOT NULL;

-- Not in `players`, where a row of over 230 bytes spills into a page of its own.
CREATE TABLE recovery_codes (
    player_id TEXT PRIMARY KEY REFERENCES players,
    hash BLOB NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE complaints (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    subject TEXT NOT NULL,
    subject_id TEXT NOT NULL,
    -- Whose message, name or house it is.
    player_id TEXT NOT NULL REFERENCES players,
    reporter_id TEXT NOT NULL REFERENCES players,
    -- The words as they were then.
    quote TEXT NOT NULL,
    note TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    closed_at INTEGER
) STRICT;
CREATE INDEX open_complaints ON complaints (subject_id, subject) WHERE closed_at IS NULL;
CREATE INDEX closed_complaints ON complaints (closed_at) WHERE closed_at IS NOT NULL;
CREATE INDEX complaints_by_player ON complaints (player_id);
CREATE INDEX complaints_by_reporter ON complaints (reporter_id);

-- The moderators' log. An undoing is a row too.
CREATE TABLE acts (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    target_id TEXT NOT NULL,
    -- Whom it concerns. Their deletion clears `detail` and `before`.
    player_id TEXT REFERENCES players,
    -- Null for the operator.
    moderator_id TEXT REFERENCES players,
    detail TEXT NOT NULL,
    is_undoing INTEGER NOT NULL DEFAULT 0,
    undone INTEGER NOT NULL DEFAULT 0,
    -- JSON of what an undoing restores. Null if there can be none, or no longer.
    before TEXT,
    -- Null for what was done before there was a log.
    made_at INTEGER
) STRICT;
CREATE INDEX acts_by_target ON acts (target_id, kind);
CREATE INDEX acts_by_player ON acts (player_id) WHERE player_id IS NOT NULL;

-- What is in force is undone through its row in the log.
INSERT INTO acts (id, kind, target_id, player_id, detail, before)
SELECT lower(hex(randomblob(11))), 'ban', id, id, '', 'null' FROM players WHERE banned
UNION ALL SELECT lower(hex(randomblob(11))), 'hide_house', id, author_id, '', 'null' FROM houses
    WHERE hidden
UNION ALL SELECT lower(hex(randomblob(11))), 'hide_message', id, author_id, text, 'null' FROM chat
    WHERE hidden;
