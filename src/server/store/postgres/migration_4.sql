-- The column has new members, which an older instance would take for damage. With the new name it can read no game.
ALTER TABLE mekuri_games RENAME metadata TO series;
