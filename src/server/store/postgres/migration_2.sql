-- The old names make every statement of an older instance fail. It would miss packed logs, and the memos in logs.
ALTER TABLE mekuri_receipts RENAME TO mekuri_memos;
ALTER TABLE mekuri_games RENAME private TO private_part;

ALTER TABLE mekuri_games
    ADD aside     text     NOT NULL DEFAULT '',
    ADD used_keys bigint[] NOT NULL DEFAULT '{}'; -- The tags of its memos, until it ends.

-- The last event of a write has that write's memos. An ended game has only its last event, with the whole log.
ALTER TABLE mekuri_events
    ADD memos bytea,
    ADD pack  bytea;
ALTER TABLE mekuri_events ALTER pack SET STORAGE EXTERNAL;

CREATE TABLE mekuri_memo_packs (
    game       text COLLATE "C" PRIMARY KEY REFERENCES mekuri_games ON DELETE CASCADE,
    written_ms bigint NOT NULL,
    memos      bytea  NOT NULL
);
ALTER TABLE mekuri_memo_packs ALTER memos SET STORAGE EXTERNAL;

CREATE INDEX ON mekuri_memo_packs (written_ms);

CREATE FUNCTION mekuri_tag(key bytea) RETURNS bigint IMMUTABLE LANGUAGE sql
AS $$ SELECT ('x' || encode(substr(key, 1, 8), 'hex'))::bit(64)::bigint $$;

UPDATE mekuri_games SET used_keys = ARRAY(SELECT mekuri_tag(key) FROM mekuri_memos WHERE game = id)
WHERE status IN ('waiting', 'playing');
