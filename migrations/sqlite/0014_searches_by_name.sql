-- A search for a part of a name reads every name. With these indexes, it reads nothing else.
CREATE INDEX players_by_age ON players (created_at, search_name, kind);
DROP INDEX houses_listed;
CREATE INDEX houses_listed ON houses (seq, search_name, builtin, deleted, published, hidden)
    WHERE published AND NOT hidden;
