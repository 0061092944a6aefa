CREATE TABLE mekuri_games (
    id           text COLLATE "C" PRIMARY KEY,
    list_order   bigint  NOT NULL,
    version      bigint  NOT NULL,
    status       text    NOT NULL,
    listed       boolean NOT NULL,
    sealed       boolean NOT NULL,
    seed_hash    bytea,
    deadline_ms  bigint,
    turn_seconds bigint,
    signature    bytea   NOT NULL,
    private      text    NOT NULL
) WITH (fillfactor = 80); -- Room for a draw to update its row in place.

CREATE INDEX ON mekuri_games (list_order, id);
CREATE INDEX ON mekuri_games (list_order, id) WHERE listed;
CREATE INDEX ON mekuri_games (status, list_order, id);
CREATE INDEX ON mekuri_games (seed_hash, list_order, id) WHERE seed_hash IS NOT NULL;
CREATE INDEX ON mekuri_games (deadline_ms) WHERE deadline_ms IS NOT NULL;

-- A body is text, not jsonb, because its exact bytes are what was hashed.
CREATE TABLE mekuri_events (
    game text COLLATE "C" NOT NULL REFERENCES mekuri_games ON DELETE CASCADE,
    seq  bigint NOT NULL,
    hash bytea  NOT NULL,
    body text   NOT NULL,
    PRIMARY KEY (game, seq)
);

-- No foreign key: the receipt for a deletion outlives its game.
CREATE TABLE mekuri_receipts (
    key        bytea PRIMARY KEY,
    game       text COLLATE "C" NOT NULL,
    written_ms bigint NOT NULL,
    note       text   NOT NULL
);

CREATE INDEX ON mekuri_receipts (game);
CREATE INDEX ON mekuri_receipts (written_ms);
