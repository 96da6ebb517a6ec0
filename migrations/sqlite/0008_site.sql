-- The site's name, contact, welcome and modes, as a JSON object. They are here so that a backup has them.
ALTER TABLE server ADD COLUMN site TEXT NOT NULL DEFAULT '{}';
