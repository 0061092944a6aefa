-- Many commits, to as many games. Each claims its game's row or changes nothing, and the ids that did are returned.
WITH wanted AS (
    SELECT * FROM unnest(
        $1::text[], $2::bigint[], $3::bytea[], $4::text[],
        $5::bigint[], $6::bytea[], $7::text[], $8::text[],
        $9::text[], $10::bytea[], $11::bigint[], $12::bigint[],
        $13::bigint[], $14::boolean[], $15::boolean[], $16::text[],
        $17::bytea[], $18::bytea[], $19::bigint[]
    ) AS wanted (
        id, old_version, old_signature, old_aside,
        version, signature, aside, new_keys,
        status, seed_hash, deadline_ms, turn_seconds,
        list_order, listed, sealed, private_part,
        pack, memos, memos_ms
    )
), advanced AS (
    UPDATE mekuri_games AS game SET
        version = wanted.version, signature = wanted.signature, aside = wanted.aside, status = wanted.status,
        seed_hash = wanted.seed_hash, deadline_ms = wanted.deadline_ms, turn_seconds = wanted.turn_seconds,
        used_keys = CASE WHEN pack IS NULL THEN used_keys || new_keys::bigint[] ELSE '{}' END
    FROM wanted
    WHERE game.id = wanted.id AND (game.version, game.signature, game.aside) = (old_version, old_signature, old_aside)
        AND NOT used_keys && new_keys::bigint[]
    RETURNING game.id, wanted.version, pack, memos, memos_ms
), created AS (
    INSERT INTO mekuri_games (
        id, version, signature, aside, status, seed_hash, deadline_ms, turn_seconds, list_order, listed, sealed,
        private_part, used_keys
    )
    SELECT id, version, signature, aside, status, seed_hash, deadline_ms, turn_seconds, list_order, listed, sealed,
        private_part, CASE WHEN pack IS NULL THEN new_keys::bigint[] ELSE '{}' END
    FROM wanted WHERE old_signature IS NULL
    RETURNING id
), claimed AS (
    TABLE advanced UNION ALL SELECT id, version, pack, memos, memos_ms FROM created JOIN wanted USING (id)
), events AS (
    INSERT INTO mekuri_events (game, seq, hash, body, memos, pack)
    SELECT id, seq, hash, body, CASE WHEN seq = version AND pack IS NULL THEN memos END, pack
    FROM claimed JOIN unnest($20::text[], $21::bigint[], $22::bytea[], $23::text[]) AS event (id, seq, hash, body) USING (id)
), packed_events AS (
    DELETE FROM mekuri_events WHERE game = ANY (ARRAY(SELECT id FROM advanced WHERE pack IS NOT NULL))
), packed_memos AS (
    INSERT INTO mekuri_memo_packs (game, written_ms, memos)
    SELECT id, memos_ms, memos FROM claimed WHERE pack IS NOT NULL AND memos IS NOT NULL
), other_memos AS (
    INSERT INTO mekuri_memos (game, key, written_ms, note) SELECT id, key, written_ms, note
    FROM claimed JOIN unnest($24::text[], $25::bytea[], $26::bigint[], $27::text[]) AS memo (id, key, written_ms, note) USING (id)
)
SELECT id FROM claimed
