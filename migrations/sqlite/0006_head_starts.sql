-- A game's first `opening` moves were not its players' own. `dealt` if the server chose them.
ALTER TABLE games ADD COLUMN opening INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN dealt INTEGER NOT NULL DEFAULT 0;

-- In these tables an opening is a JSON list of walls. A tournament's is that of its latest round.
ALTER TABLE tournaments ADD COLUMN opening TEXT NOT NULL DEFAULT '[]';
ALTER TABLE pairings ADD COLUMN opening TEXT NOT NULL DEFAULT '[]';

-- A house in the stock is given its head start later.
ALTER TABLE stock ADD COLUMN opening TEXT NOT NULL DEFAULT '[]';

-- The head starts that are kept for houses which players choose.
CREATE TABLE deals (
    house_id TEXT NOT NULL REFERENCES houses (id),
    opening TEXT NOT NULL,
    PRIMARY KEY (house_id, opening)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER deals_go_with_their_house AFTER UPDATE OF deleted ON houses WHEN new.deleted BEGIN
    DELETE FROM deals WHERE house_id = new.id;
END;
