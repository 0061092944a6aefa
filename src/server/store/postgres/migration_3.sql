-- The new names make every statement of an older instance fail.
ALTER TABLE mekuri_games RENAME aside TO metadata;
ALTER TABLE mekuri_games RENAME sealed TO found_by_seed;

ALTER TABLE mekuri_games DROP used_keys, ADD memos bytea NOT NULL DEFAULT '';
DROP FUNCTION mekuri_tag;

-- Checking the foreign key cost every draw a second look at its game's row. The trigger keeps its cascade, which
-- also finds the events of a write that the deletion had to wait for.
ALTER TABLE mekuri_events DROP CONSTRAINT mekuri_events_game_fkey;
CREATE FUNCTION mekuri_delete_events() RETURNS trigger LANGUAGE plpgsql
AS $$ BEGIN
    EXECUTE format('DELETE FROM %I.mekuri_events WHERE game = $1', TG_TABLE_SCHEMA) USING OLD.id;
    RETURN NULL;
END $$;
CREATE TRIGGER delete_events AFTER DELETE ON mekuri_games FOR EACH ROW EXECUTE FUNCTION mekuri_delete_events();

CREATE TABLE mekuri_filed_memos (
    key        bytea PRIMARY KEY,
    game       text COLLATE "C" NOT NULL,
    written_ms bigint NOT NULL,
    memo       bytea  NOT NULL
);
CREATE INDEX ON mekuri_filed_memos (game);
CREATE INDEX ON mekuri_filed_memos (written_ms);

-- ANALYZE would keep samples of names and secrets after their games are erased. Setting a column's type, even to
-- the one that it has, drops the samples that were taken before.
ALTER TABLE mekuri_events
    ALTER body TYPE text,  ALTER body SET STATISTICS 0,
    ALTER pack TYPE bytea, ALTER pack SET STATISTICS 0, ALTER pack SET STORAGE EXTERNAL;
ALTER TABLE mekuri_games
    ALTER metadata TYPE text,     ALTER metadata SET STATISTICS 0,
    ALTER private_part TYPE text, ALTER private_part SET STATISTICS 0;

-- With no policy, only the owner sees a row, whatever is granted to other roles.
ALTER TABLE mekuri_meta ENABLE ROW LEVEL SECURITY;
ALTER TABLE mekuri_games ENABLE ROW LEVEL SECURITY;
ALTER TABLE mekuri_events ENABLE ROW LEVEL SECURITY;
ALTER TABLE mekuri_filed_memos ENABLE ROW LEVEL SECURITY;
