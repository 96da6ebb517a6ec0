-- The server searches for parts of names in memory. These rows tell it whom to read again, whichever
-- process made the change, and it deletes them once it has. They hold no name.
CREATE TABLE name_changes (seq INTEGER PRIMARY KEY AUTOINCREMENT, player_id TEXT NOT NULL) STRICT;

CREATE TRIGGER name_added AFTER INSERT ON players BEGIN
    INSERT INTO name_changes (player_id) VALUES (new.id);
END;
CREATE TRIGGER name_changed AFTER UPDATE OF kind, search_name, hidden, banned ON players BEGIN
    INSERT INTO name_changes (player_id) VALUES (new.id);
END;
CREATE TRIGGER name_removed AFTER DELETE ON players BEGIN
    INSERT INTO name_changes (player_id) VALUES (old.id);
END;

-- When each guest's token was last used, to within a day.
CREATE TABLE guest_visits (
    player_id TEXT PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    seen_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX guest_visits_by_time ON guest_visits (seen_at);

-- Earlier visits were not recorded, so any of these guests may have come today.
INSERT INTO guest_visits SELECT id, unixepoch() * 1000 FROM players WHERE kind = 'guest';

CREATE TRIGGER guest_arrives AFTER INSERT ON players WHEN new.kind = 'guest' BEGIN
    INSERT INTO guest_visits VALUES (new.id, new.created_at);
END;
CREATE TRIGGER guest_becomes_other AFTER UPDATE OF kind ON players WHEN new.kind <> 'guest' BEGIN
    DELETE FROM guest_visits WHERE player_id = new.id;
END;

-- Before it removes a player, SQLite looks in every column that can name one. Without these indexes
-- it would read whole tables.
CREATE INDEX games_by_sheriff ON games (sheriff_id);
CREATE INDEX ignores_by_other ON ignores (other_id);
CREATE INDEX tournaments_by_maker ON tournaments (maker_id) WHERE maker_id IS NOT NULL;
CREATE INDEX acts_by_moderator ON acts (moderator_id) WHERE moderator_id IS NOT NULL;
DROP INDEX open_rematch_offers;
CREATE INDEX open_rematch_offers ON rematch_offers (opponent_id, open);
