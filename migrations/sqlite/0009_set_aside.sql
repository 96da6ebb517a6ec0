-- Whether the browser that holds the token has passed to somebody else. Such a token signs no
-- browser in, until its guest is chosen there again.
ALTER TABLE tokens ADD COLUMN set_aside INTEGER NOT NULL DEFAULT 0;
