-- A tournament's game can be halted: its organiser pauses it, or it waits for an absent player.
-- Every other game keeps these columns' defaults.

-- Whether the game waits for an absent player, who would otherwise forfeit it.
ALTER TABLE games ADD COLUMN waits_for_absent INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN paused INTEGER NOT NULL DEFAULT 0;
-- Whom it waits for. These mean nothing once the game is over.
ALTER TABLE games ADD COLUMN gangster_awaited INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN sheriff_awaited INTEGER NOT NULL DEFAULT 0;
-- When the game last halted or went on, its version then, and how long that turn had taken.
ALTER TABLE games ADD COLUMN halt_changed_at INTEGER;
ALTER TABLE games ADD COLUMN halt_version INTEGER;
ALTER TABLE games ADD COLUMN halt_spent_ms INTEGER;
