-- Many commits, to as many games. Each claims its game's row or changes nothing, and the ids that did are returned.
WITH wanted AS (
    SELECT * FROM unnest(
        $1::text[], $2::bigint[], $3::bytea[], $4::text[],
        $5::bigint[], $6::bytea[], $7::text[], $8::bytea[],
        $9::text[], $10::bytea[], $11::bigint[], $12::bigint[],
        $13::bigint[], $14::boolean[], $15::boolean[], $16::text[], $17::bytea[]
    ) AS wanted (
        id, old_version, old_signature, old_series,
        version, signature, series, memos,
        status, seed_hash, deadline_ms, turn_seconds,
        list_order, listed, found_by_seed, private_part, pack
    )
), advanced AS (
    UPDATE mekuri_games AS game SET
        version = wanted.version, signature = wanted.signature, series = wanted.series, status = wanted.status,
        seed_hash = wanted.seed_hash, deadline_ms = wanted.deadline_ms, turn_seconds = wanted.turn_seconds,
        memos = game.memos || wanted.memos
    FROM wanted
    WHERE game.id = wanted.id
        AND (game.version, game.signature, game.series) = (old_version, old_signature, old_series)
        -- A memo begins with eight bytes of its key.
        AND (wanted.memos = '' OR position(substring(wanted.memos FOR 8) IN game.memos) = 0)
    RETURNING game.id, pack
), created AS (
    INSERT INTO mekuri_games (
        id, version, signature, series, memos, status, seed_hash, deadline_ms, turn_seconds, list_order, listed,
        found_by_seed, private_part
    )
    SELECT id, version, signature, series, memos, status, seed_hash, deadline_ms, turn_seconds, list_order, listed,
        found_by_seed, private_part
    FROM wanted WHERE old_signature IS NULL
    RETURNING id
), claimed AS (
    TABLE advanced UNION ALL SELECT id, pack FROM created JOIN wanted USING (id)
), events AS (
    INSERT INTO mekuri_events (game, seq, hash, body, pack) SELECT id, seq, hash, body, pack
    FROM claimed JOIN unnest($18::text[], $19::bigint[], $20::bytea[], $21::text[]) AS event (id, seq, hash, body) USING (id)
), packed_events AS (
    DELETE FROM mekuri_events WHERE game = ANY (ARRAY(SELECT id FROM advanced WHERE pack IS NOT NULL))
), filed AS (
    INSERT INTO mekuri_filed_memos (game, key, written_ms, memo) SELECT id, key, written_ms, memo
    FROM claimed JOIN unnest($22::text[], $23::bytea[], $24::bigint[], $25::bytea[]) AS memo (id, key, written_ms, memo) USING (id)
)
SELECT id FROM claimed
