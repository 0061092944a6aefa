/** The API's shapes, as far as the page reads them. `/openapi.json` has them in full. */

/** @typedef {"gentleman" | "lady" | "imperial_gentleman" | "imperial_lady" | "priest" | "semimaru" | "tengu"} Kind */
/** @typedef {"blue" | "pink" | "yellow" | "green" | "orange"} Colour */
/** @typedef {"spring" | "summer" | "autumn" | "winter" | "love" | "travel" | "parting" | "miscellaneous"} Section */
/** @typedef {`${"kokin" | "gosen" | "shui" | "goshui" | "kinyo" | "shika" | "senzai" | "shinkokin" | "shinchokusen" | "shokugosen"}shu`} Anthology */
/** @typedef {{text: string, reading: string | null}} RubyRun */
/** @typedef {"player" | "doll" | "open" | "guest"} Role */
/** @typedef {{name: string | null, role: Role}} Seat */
/** @typedef {{en: string[], ja: string[]}} Description */

/**
 * The Tengu has `null` in place of a poem.
 * @typedef {object} Card
 * @property {number} number
 * @property {Kind} kind
 * @property {string} poet
 * @property {string} poet_kana
 * @property {string} poet_romaji
 * @property {string | null} upper
 * @property {string | null} lower
 * @property {string | null} upper_kana
 * @property {string | null} lower_kana
 * @property {string | null} upper_romaji
 * @property {string | null} lower_romaji
 * @property {string | null} kimariji
 * @property {string | null} english
 * @property {string} poet_modern
 * @property {string | null} upper_modern
 * @property {string | null} lower_modern
 * @property {string | null} torifuda
 * @property {Colour | null} colour
 * @property {Anthology | null} anthology
 * @property {Section | null} section
 * @property {number | null} born
 * @property {number | null} died
 * @property {{poet: RubyRun[], upper: RubyRun[] | null, lower: RubyRun[] | null}} ruby
 * @property {{poet: string, upper: string | null, lower: string | null}} spoken
 * @property {string[]} aliases
 * @property {string | null} meaning_ja
 * @property {{en: string, ja: string} | null} note
 * @property {string[] | null} gloss
 * @property {{en: string, ja: string} | null} hook
 * @property {{face: string, thumbnail: string, torifuda: string | null}} images
 */

/**
 * @typedef {object} Rules
 * @property {string} name
 * @property {boolean} tengu
 * @property {number} decks
 * @property {number} min_players
 * @property {"most" | "fewest"} winner
 * @property {number[]} [pack]
 * @property {number} [length]
 * @property {Partial<Record<Kind, object[]>>} effects
 * @property {Record<string, object[] | undefined>} cards
 */

/** @typedef {string | Rules | {base?: string, pack?: string | number[], length?: number}} WantedRules */

/**
 * @typedef {object} RuleBook
 * @property {Rules[]} rules
 * @property {Record<string, Description>} descriptions
 * @property {{id: string, title: {en: string, ja: string}, rules: Rules, description: Description}[]} house_rules
 */

/** @typedef {{from: number | null, to: number | null, cards: number[]}} Transfer `null` is the pot. */

/**
 * @typedef {object} Step
 * @property {number} seat
 * @property {number} deck
 * @property {number} card
 * @property {Transfer[]} transfers
 * @property {number | null} next
 * @property {boolean} reversed
 * @property {string} text
 * @property {"script" | "doll" | "host" | "guest" | "timeout"} [by]
 */

/**
 * @typedef {object} Table
 * @property {number | null} turn
 * @property {number[]} decks their sizes
 * @property {number[][]} hands
 * @property {number[]} pot
 * @property {number} direction 1 or -1
 * @property {number[]} misses
 * @property {number[]} forfeited
 */

/** @typedef {{scores: number[], winners: number[], pot_size: number}} Result */

/**
 * @typedef {object} GameNow The API's Game.
 * @property {string} id
 * @property {"waiting" | "playing" | "finished" | "abandoned"} status
 * @property {boolean} interrupted it was unfinished in a backup that has been restored, and cannot go on
 * @property {string | null} commitment `null` if its seed was chosen
 * @property {number} version
 * @property {string} head
 * @property {{key: string, value: string}} signature
 * @property {Seat[]} seats
 * @property {(Table & {drawn: number}) | null} table
 * @property {string | null} deadline
 * @property {string} created_at
 * @property {Result | null} result
 * @property {boolean} listed
 * @property {string | null} rematch
 * @property {string | null} rematch_of
 * @property {{seat: number, name: string}[]} reserved
 */

/** @typedef {{events: GameEvent[], signature: GameNow["signature"]}} SignedRecord */
/** @typedef {{name?: string, seat?: number, entropy?: string}} Join With no name, it claims a reserved seat. */
/** @typedef {{name: string, games: number, wins: number, cards: number, rank: number | null, doll: boolean, ambiguous: boolean}} Standing */

/**
 * @typedef {object} Created
 * @property {"created"} type
 * @property {string} game
 * @property {Rules} rules
 * @property {Seat[]} seats
 * @property {string | null} seed
 * @property {number | null} first
 * @property {number | null} turn_seconds
 * @property {boolean} [keep_seats]
 */

/**
 * @typedef {{seq: number, at: string, hash: string, table?: Table} & (
 *   | Created
 *   | {type: "joined", seat: number, name: string}
 *   | {type: "left", seat: number, by: "guest" | "host"}
 *   | {type: "started", first: number}
 *   | {type: "drew", step: Step}
 *   | {type: "finished", seed: string} & Result
 *   | {type: "abandoned", seed: string}
 * )} GameEvent
 */

/**
 * @typedef {object} Script
 * @property {string} [seed]
 * @property {number | (string | {name?: string, role: Role})[]} players
 * @property {WantedRules} [rules]
 * @property {number} [first]
 * @property {string} [draws]
 */

/** @typedef {Script & {turn_seconds?: number, auto_start?: boolean}} NewGame */

/**
 * @typedef {object} Replay
 * @property {{seed: string | null, players: string[], rules: WantedRules, first: number | null, draws: string}} script
 * @property {(Step & {name?: string})[]} steps
 * @property {Table | null} table
 * @property {Result | null} result
 * @property {number} default_draws
 * @property {string[]} [notes]
 * @property {Audit} [audit] only for a record
 */

/**
 * @typedef {object} Audit
 * @property {"verified" | "unfinished" | "untrusted" | "invalid"} verdict
 * @property {{code: string, draw: number | null, recorded_draws: number, text: string, detail: string} | null} fault
 * @property {string | null} head
 * @property {"finished" | "abandoned" | null} ending
 * @property {"chosen" | "server" | "players"} deal
 * @property {string | null} deal_text
 * @property {{finding: Finding, signed_by: string | null}} [receipt] only for a file that has one
 */

/** @typedef {"forged" | "other_game" | "unchecked" | "foreign" | "agrees" | "stops_short" | "two_histories" | "disagrees"} Finding */

export {};
