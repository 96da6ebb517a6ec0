CREATE TABLE classes (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    code TEXT NOT NULL UNIQUE,
    -- When the latest lesson began, and until when the code lets pupils in.
    opened_at INTEGER,
    open_until INTEGER,
    -- The link that makes one more teacher, and until when it works.
    invitation_hash BLOB UNIQUE,
    invitation_until INTEGER,
    created_at INTEGER NOT NULL
) STRICT;

-- A class's teachers and pupils.
CREATE TABLE class_members (
    seq INTEGER PRIMARY KEY,
    class_id TEXT NOT NULL REFERENCES classes (id),
    player_id TEXT NOT NULL REFERENCES players,
    is_teacher INTEGER NOT NULL,
    -- What the class goes on calling a pupil who has been given an account. Otherwise null.
    name TEXT,
    UNIQUE (class_id, player_id)
) STRICT;
CREATE INDEX class_members_by_player ON class_members (player_id);

-- What a pupil has in place of a password.
CREATE TABLE cards (
    player_id TEXT PRIMARY KEY REFERENCES players,
    hash BLOB NOT NULL UNIQUE,
    -- When the pupil last signed in, by the card or by the class's code.
    came_at INTEGER
) STRICT;

-- The guests whose work for the class's teachers counts as a pupil's.
CREATE TABLE earlier_guests (
    class_id TEXT NOT NULL REFERENCES classes (id),
    guest_id TEXT NOT NULL REFERENCES players,
    pupil_id TEXT NOT NULL REFERENCES players,
    PRIMARY KEY (class_id, guest_id)
) STRICT;
CREATE INDEX earlier_guests_by_guest ON earlier_guests (guest_id);
CREATE INDEX earlier_guests_by_pupil ON earlier_guests (pupil_id);

-- Only that class's members see these. The columns have no foreign key, so that what a deleted class
-- leaves behind stays hidden until it is removed.
ALTER TABLE games ADD COLUMN class_id TEXT;
ALTER TABLE tournaments ADD COLUMN class_id TEXT;
ALTER TABLE homework ADD COLUMN class_id TEXT;
CREATE INDEX games_by_class ON games (class_id) WHERE class_id IS NOT NULL;
CREATE INDEX tournaments_by_class ON tournaments (class_id) WHERE class_id IS NOT NULL;
CREATE INDEX homework_by_class ON homework (class_id) WHERE class_id IS NOT NULL;
