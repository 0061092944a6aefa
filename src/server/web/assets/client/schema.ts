// Generated from openapi/openapi.json by `npm run types`. Do not edit.
export type paths = Record<string, never>;
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /** @description Nothing: an empty body will do. */
        AbandonRequest: Record<string, never>;
        /**
         * @description Who ended a game early.
         * @enum {string}
         */
        AbandonedBy: "host" | "server";
        /** @description The game was ended early. */
        AbandonedEvent: {
            /** @description UTC, to the millisecond, as in `2026-01-02T03:04:05.678Z`. It is hashed, so keep it as text. */
            at: string;
            by: components["schemas"]["AbandonedBy"];
            /** @description Only in a stream with `steps`, on the event that brings the watcher up to date: the game after it. */
            game?: components["schemas"]["Game"];
            /** @description The same for a `created` event, whose `game` is the id. */
            game_now?: components["schemas"]["Game"];
            hash: components["schemas"]["Hash"];
            secret: components["schemas"]["Secret"] | null;
            seed: string;
            /** @description The event's number in the log, from 1. */
            seq: number;
            /** @description Only in a draw, for a watcher that asks for `steps`. */
            step?: components["schemas"]["Step"];
            /** @description Only for a watcher that asks for `steps`, from the start on: the table after this event. */
            table?: components["schemas"]["Table"];
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "abandoned";
        };
        /** @description A number of cards: exact, or within bounds. */
        Amount: number | components["schemas"]["Bounds"];
        /**
         * @description An imperial anthology. They are listed oldest first.
         * @enum {string}
         */
        Anthology: "kokinshu" | "gosenshu" | "shuishu" | "goshuishu" | "kinyoshu" | "shikashu" | "senzaishu" | "shinkokinshu" | "shinchokusenshu" | "shokugosenshu";
        /**
         * @description The result of checking a record. If there is a fault, `head`, `sealed`, `deal` and `ending` are only what the record
         *     claims.
         */
        Audit: {
            /** @description Who could have picked the deal. */
            deal: components["schemas"]["DealKind"];
            /**
             * @description The same in sentences for people, in the `lang` asked for. It names whoever added the last entropy. Null if
             *     there is a fault.
             */
            deal_text: string | null;
            ending: components["schemas"]["Ending"] | null;
            fault: components["schemas"]["Fault"] | null;
            head: components["schemas"]["Hash"] | null;
            receipt?: components["schemas"]["ReceiptCheck"] | null;
            /** @description Whether the server picked the seed and kept it secret. */
            sealed: boolean;
            signed_by: components["schemas"]["PublicKey"] | null;
            /** @description The result of the audit. */
            verdict: components["schemas"]["Verdict"];
        };
        /** @description A minimum, a maximum or both. Each is inclusive. */
        Bounds: {
            /** Format: int32 */
            max?: number | null;
            /** Format: int32 */
            min?: number | null;
        };
        /**
         * @description A card with its poet, its poem and its pictures. Romaji are as pronounced today. The Tengu has no poem, and null for
         *     all that belongs to one.
         */
        Card: {
            /** @description Other names that the poet is known by, in Japanese and in romaji. */
            aliases: string[];
            anthology: components["schemas"]["Anthology"] | null;
            /**
             * Format: int32
             * @description The year of the poet's birth by the old Japanese calendar. Null if it is unknown or in doubt.
             */
            born: number | null;
            colour: components["schemas"]["Colour"] | null;
            /**
             * Format: int32
             * @description The year of the poet's death, in the same way.
             */
            died: number | null;
            /** @description A short, model-written rendering. */
            english: string | null;
            /** @description What each of the five verses says, in order: short, model-written phrases in English. */
            gloss: string[] | null;
            hook: components["schemas"]["Hook"] | null;
            images: components["schemas"]["CardImages"];
            /** @description The opening sounds that identify the poem, spelled as pronounced. */
            kimariji: string | null;
            /** @description Who it shows. */
            kind: components["schemas"]["Kind"];
            /** @description The last two verses. */
            lower: string | null;
            /** @description `lower` in historical kana. */
            lower_kana: string | null;
            /** @description `lower` in today's kana. */
            lower_modern: string | null;
            /** @description `lower` in romaji. */
            lower_romaji: string | null;
            /** @description The sense in plain modern Japanese, model-written. */
            meaning_ja: string | null;
            note: components["schemas"]["Note"] | null;
            /** @description Its number in the Hyakunin Isshu. */
            number: components["schemas"]["CardNumber"];
            /** @description The poet's name in Japanese. */
            poet: string;
            /** @description The poet's name in historical kana. */
            poet_kana: string;
            /** @description The poet's name in today's kana. */
            poet_modern: string;
            /** @description The poet's name in romaji. */
            poet_romaji: string;
            /** @description `poet`, `upper` and `lower` with readings for their kanji. */
            ruby: components["schemas"]["Ruby"];
            section: components["schemas"]["Section"] | null;
            /** @description What to give a speech synthesiser. */
            spoken: components["schemas"]["Spoken"];
            /** @description The lower half as the grabbing card prints it: historical kana, with no voicing marks or spaces. */
            torifuda: string | null;
            /** @description The first three verses, separated by spaces. */
            upper: string | null;
            /** @description `upper` in historical kana. */
            upper_kana: string | null;
            /** @description `upper` in today's kana. */
            upper_modern: string | null;
            /** @description `upper` in romaji. */
            upper_romaji: string | null;
        };
        /** @description The paths of a card's pictures. Like every path here, each goes after the server's address. */
        CardImages: {
            /** @description The reading card with its poem, as SVG. */
            face: string;
            /** @description The figure and its scenery, as PNG. */
            portrait: string;
            /** @description The card with no words, for small sizes, as SVG. */
            thumbnail: string;
            /** @description The grabbing card, as SVG. Null for the Tengu. */
            torifuda: string | null;
        };
        CardList: {
            cards: components["schemas"]["Card"][];
        };
        /** @description A card: 1 to 100 are the poems, and 101 is the Tengu. */
        CardNumber: number;
        /** @description That very card, or any of a kind. */
        CardPattern: components["schemas"]["CardNumber"] | ("gentleman" | "lady" | "imperial_gentleman" | "imperial_lady" | "priest" | "semimaru" | "tengu");
        /** @description Who sits in a seat. */
        Chair: {
            /** @description Null for an open seat, unless a guest left it during play. */
            name: string | null;
            role: components["schemas"]["Role"];
        };
        Changed: {
            /** @description The request's event, and those that followed it at once, such as dolls' draws. */
            events: components["schemas"]["Event"][];
            game: components["schemas"]["Game"];
        };
        /**
         * @description One of the five sets of twenty in which schools teach the poems (五色百人一首).
         * @enum {string}
         */
        Colour: "blue" | "pink" | "yellow" | "green" | "orange";
        /**
         * @description What must have held when the card was turned.
         * @enum {string}
         */
        Condition: "pot_empty";
        /** @description A number of cards or draws. */
        Count: number;
        /** @description A game's first event. */
        CreatedEvent: {
            /** @description UTC, to the millisecond, as in `2026-01-02T03:04:05.678Z`. It is hashed, so keep it as text. */
            at: string;
            auto_dolls: boolean;
            commitment: components["schemas"]["Hash"] | null;
            /** @description Draws that are made straight after the start. */
            draws: components["schemas"]["Deck"][];
            first: components["schemas"]["Seat"] | null;
            /** @description `mekuri/1`, or `mekuri/2` if the game uses a feature that only that format has. */
            format: string;
            /** @description The game's id. */
            game: string;
            /** @description The same for a `created` event, whose `game` is the id. */
            game_now?: components["schemas"]["Game"];
            hash: components["schemas"]["Hash"];
            /** @description A seat whose guest has left waits for a person. Not in `mekuri/1`, where it becomes a doll. */
            keep_seats?: boolean;
            rules: components["schemas"]["Rules"];
            seats: components["schemas"]["Chair"][];
            /** @description The chosen seed; null if the game is sealed. */
            seed: string | null;
            /** @description The event's number in the log, from 1. */
            seq: number;
            /** @description Only in a draw, for a watcher that asks for `steps`. */
            step?: components["schemas"]["Step"];
            /** @description Only for a watcher that asks for `steps`, from the start on: the table after this event. */
            table?: components["schemas"]["Table"];
            turn_seconds: components["schemas"]["TurnSeconds"] | null;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "created";
        };
        CreatedGame: {
            game: components["schemas"]["Game"];
            /** @description The host's token. Keep it: no route looks it up later. */
            token: string;
        };
        Deal: {
            /** @description Top card first. */
            decks: components["schemas"]["CardNumber"][][];
        };
        /**
         * @description Who could have picked the deal. With `chosen`, whoever made the game picked it. With `server`, only the server's
         *     operator could have. With `players`, nobody did, if you trust whoever added the last entropy.
         * @enum {string}
         */
        DealKind: "chosen" | "server" | "players";
        /** @description A deck's number, from 0. */
        Deck: number;
        DescribedRules: {
            base: components["schemas"]["Preset"] | null;
            description: components["schemas"]["Description"];
            rules: components["schemas"]["Rules"];
        };
        /** @description Rules in plain sentences. */
        Description: {
            en: string[];
            ja: string[];
        };
        /**
         * @description Where a move puts cards, as the drawer sees it.
         * @enum {string}
         */
        Destination: "self" | "left" | "right" | "pot";
        /** @description The drawer owes one more draw, or `count` more. */
        DrawAgainEffect: {
            /** @description How many; one if left out. */
            count?: components["schemas"]["Count"];
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            do: "draw_again";
            /** @description The effect applies only if this condition held. */
            if?: components["schemas"]["Condition"];
        };
        DrawRequest: {
            /**
             * Format: int32
             * @description The deck to draw from; the fullest if left out.
             */
            deck?: number | null;
            /**
             * Format: int32
             * @description Draw only if the game is still at this version.
             */
            expected_version?: number | null;
            /**
             * Format: int32
             * @description Whose turn the caller believes it is.
             */
            seat?: number | null;
        };
        Drawn: {
            /** @description The cards turned, in order. */
            cards: components["schemas"]["Card"][];
            /** @description The draw, and the events that followed it at once, such as dolls' draws. */
            events: components["schemas"]["Event"][];
            game: components["schemas"]["Game"];
            /** @description What each of those cards did. */
            steps: components["schemas"]["Step"][];
        };
        /**
         * @description Who made a draw.
         * @enum {string}
         */
        DrawnBy: "script" | "doll" | "host" | "guest" | "timeout";
        /** @description The deck of each card turned: a list, or a string of digits like `"0413"`. */
        Draws: string | components["schemas"]["Deck"][];
        /** @description A card was turned. */
        DrewEvent: {
            /** @description UTC, to the millisecond, as in `2026-01-02T03:04:05.678Z`. It is hashed, so keep it as text. */
            at: string;
            by: components["schemas"]["DrawnBy"];
            /** @description The card that was turned. */
            card: components["schemas"]["CardNumber"];
            /** @description Which deck the card came from. */
            deck: components["schemas"]["Deck"];
            /** @description Nobody named the deck. */
            defaulted: boolean;
            /** @description Only in a stream with `steps`, on the event that brings the watcher up to date: the game after it. */
            game?: components["schemas"]["Game"];
            /** @description The same for a `created` event, whose `game` is the id. */
            game_now?: components["schemas"]["Game"];
            hash: components["schemas"]["Hash"];
            /** @description Who it shows. */
            kind: components["schemas"]["Kind"];
            next: components["schemas"]["Seat"] | null;
            /** @description Who drew. */
            seat: components["schemas"]["Seat"];
            /** @description The event's number in the log, from 1. */
            seq: number;
            /** @description Only in a draw, for a watcher that asks for `steps`. */
            step?: components["schemas"]["Step"];
            /** @description Only for a watcher that asks for `steps`, from the start on: the table after this event. */
            table?: components["schemas"]["Table"];
            /** @description The cards that this draw moved. Adding the drawn card to the hand is not listed. */
            transfers: components["schemas"]["Transfer"][];
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "drew";
        };
        /** @description One thing that a card does when it is turned. */
        Effect: components["schemas"]["MoveEffect"] | components["schemas"]["DrawAgainEffect"] | components["schemas"]["ReverseEffect"] | components["schemas"]["MissTurnEffect"] | components["schemas"]["ForfeitEffect"];
        /**
         * @description How a log ends.
         * @enum {string}
         */
        Ending: "finished" | "abandoned";
        /**
         * @description What went wrong, for programs. A code never changes its meaning.
         * @enum {string}
         */
        ErrorCode: "malformed_json" | "unauthorized" | "forbidden" | "not_found" | "method_not_allowed" | "not_your_turn" | "version_conflict" | "deck_empty" | "not_started" | "already_started" | "game_over" | "game_interrupted" | "not_ended" | "rematch_exists" | "seat_taken" | "table_full" | "too_large" | "invalid_request" | "idempotency_key_reused" | "unreadable_record" | "rate_limited" | "internal" | "overloaded" | "store_unavailable";
        /** @description One entry of a game's log. Skip any type that you do not know. */
        Event: components["schemas"]["CreatedEvent"] | components["schemas"]["JoinedEvent"] | components["schemas"]["LeftEvent"] | components["schemas"]["StartedEvent"] | components["schemas"]["DrewEvent"] | components["schemas"]["FinishedEvent"] | components["schemas"]["AbandonedEvent"];
        EventPage: {
            events: components["schemas"]["Event"][];
            /** @description Only with `steps`: the game at `version`. */
            game?: components["schemas"]["Game"];
            status: components["schemas"]["Status"];
            /**
             * Format: int32
             * @description The game's version, which is past the last of `events` if `limit` cut them short.
             */
            version: number;
        };
        /** @description How a replay compares with its script's `expect` and `snapshot`. */
        Expectation: {
            /** @description One sentence for each. */
            differences: string[];
            /** @description Whether there is no difference. */
            met: boolean;
        };
        /** @description What a script should give. Every member that is given must hold. */
        Expected: {
            /** @description By the number of draws made, from 0: how the table stands. `-1` is with one draw to go. */
            after?: {
                [key: string]: components["schemas"]["ExpectedTable"];
            };
            /** @description By draw, from 1: the card that it turns. `-1` is the game's last draw. */
            cards?: {
                [key: string]: components["schemas"]["CardPattern"];
            };
            largest_pot?: components["schemas"]["Amount"] | null;
            pot_size?: components["schemas"]["Amount"] | null;
            /** @description At the end, in seat order. Null stands for any score. */
            scores?: (components["schemas"]["Amount"] | null)[] | null;
            /** @description Whether there is more than one winner. */
            tie?: boolean | null;
            /** @description Seats, in any order. */
            winners?: components["schemas"]["Seat"][] | null;
        };
        /** @description How the table should stand during a game. */
        ExpectedTable: {
            /** @description The seats that would win if the game ended there, in any order. */
            leaders?: components["schemas"]["Seat"][] | null;
            pot_size?: components["schemas"]["Amount"] | null;
            /** @description The size of each hand, in seat order. Null stands for any size. */
            scores?: (components["schemas"]["Amount"] | null)[] | null;
            turn?: components["schemas"]["Seat"] | null;
        };
        /** @description A game that stands out. */
        Extreme: {
            /** @description Replays the game, with the same players, rules and first player. */
            seed: string;
            /** @description The measure by which it stands out. */
            value: number;
        };
        /** @description The games that stand out. Where several are equal, it is the first. */
        Extremes: {
            /** @description The earliest last change of the lead. */
            earliest_lead: components["schemas"]["Extreme"];
            /** @description The largest final hand. */
            highest_score: components["schemas"]["Extreme"];
            /** @description The most cards left in the pot. */
            largest_pot: components["schemas"]["Extreme"];
            /** @description The most winners. */
            widest_tie: components["schemas"]["Extreme"];
        };
        /** @description The first thing wrong with a record. */
        Fault: {
            /** @description Which check failed. */
            code: components["schemas"]["FaultCode"];
            /** @description What was expected, and what was found. */
            detail: string;
            /** @description Which draw is at fault, from 1; null if the fault is not in a draw. */
            draw: number | null;
            expected_card: components["schemas"]["CardNumber"] | null;
            /** @description How many draws the record has in all, sound or not. */
            recorded_draws: number;
            /** @description The event's position in the list, from 1. */
            seq: number;
            /** @description The fault in sentences for people, in the `lang` asked for. */
            text: string;
        };
        /**
         * @description Which check failed. Within one event they run in this order.
         * @enum {string}
         */
        FaultCode: "shape" | "chain" | "rules" | "sequence" | "commitment" | "deal" | "outcome" | "signature" | "diverged";
        /** @description What a search came to. */
        Findings: {
            rarest: components["schemas"]["Rarest"] | null;
            /** @description Each has its seed, all its draws and a snapshot. Fewer than `count` if the search gave up. */
            scripts: components["schemas"]["ScriptRequest"][];
            /**
             * Format: int64
             * @description How many seeds it took.
             */
            tried: number;
        };
        /** @description The last card was played. */
        FinishedEvent: {
            /** @description UTC, to the millisecond, as in `2026-01-02T03:04:05.678Z`. It is hashed, so keep it as text. */
            at: string;
            /** @description Only in a stream with `steps`, on the event that brings the watcher up to date: the game after it. */
            game?: components["schemas"]["Game"];
            /** @description The same for a `created` event, whose `game` is the id. */
            game_now?: components["schemas"]["Game"];
            hash: components["schemas"]["Hash"];
            /**
             * Format: int32
             * @description The cards left in the pot.
             */
            pot_size: number;
            /** @description In seat order. */
            scores: number[];
            secret: components["schemas"]["Secret"] | null;
            seed: string;
            /** @description The event's number in the log, from 1. */
            seq: number;
            /** @description Only in a draw, for a watcher that asks for `steps`. */
            step?: components["schemas"]["Step"];
            /** @description Only for a watcher that asks for `steps`, from the start on: the table after this event. */
            table?: components["schemas"]["Table"];
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "finished";
            /** @description Every seat with the best score, ascending. Seats that forfeited count only if all did. */
            winners: components["schemas"]["Seat"][];
        };
        /** @description The drawer plays on, but cannot win unless every seat has forfeited. */
        ForfeitEffect: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            do: "forfeit";
        };
        /** @description The current state of a game. Keep it as a receipt: `signature` shows that the server wrote the log up to `version`. */
        Game: {
            commitment: components["schemas"]["Hash"] | null;
            created_at: components["schemas"]["Timestamp"];
            deadline: components["schemas"]["Timestamp"] | null;
            /** @description The last event's `hash`. */
            head: components["schemas"]["Hash"];
            /**
             * @description The names of the ready rules that make up its rules, after `classic` if they start from that. Empty for a
             *     preset, and null if no combination gives them.
             */
            house_rules: string[] | null;
            id: components["schemas"]["GameId"];
            /** @description True if the game was unfinished in a backup that was restored. It keeps its `status`, and cannot go on. */
            interrupted: boolean;
            /** @description Whether it is in the public list. */
            listed: boolean;
            rematch: components["schemas"]["GameId"] | null;
            rematch_of: components["schemas"]["GameId"] | null;
            /** @description The open seats that are held for that game's guests. */
            reserved: components["schemas"]["ReservedSeat"][];
            result: components["schemas"]["Outcome"] | null;
            /** @description The name of the rules; the first event has them in full. */
            rules: string;
            seats: components["schemas"]["Chair"][];
            /** @description Null while sealed. */
            seed: string | null;
            signature: components["schemas"]["Signature"];
            status: components["schemas"]["Status"];
            table: components["schemas"]["Table"] | null;
            turn_seconds: components["schemas"]["TurnSeconds"] | null;
            /**
             * Format: int32
             * @description The last event's `seq`.
             */
            version: number;
        };
        /** @description A game's id. It cannot be guessed, and anyone who knows it can read the game. */
        GameId: string;
        GamePage: {
            games: components["schemas"]["Game"][];
            /** @description Whether the request had the admin token, so that no game is hidden. */
            includes_unlisted: boolean;
            /** @description The `cursor` of the next page; null on the last. */
            next: string | null;
        };
        /** @description Text. A whole number stands for its decimal text. */
        GivenSeed: string | number;
        /** @description A SHA-256 hash. */
        Hash: string;
        Health: {
            /** @description `ok`. */
            status: string;
        };
        /** @description A model-written memory aid. It quotes the poem's kimariji, and then the start of its lower half. */
        Hook: {
            /** @description In English, quoting the romaji between straight quotation marks. */
            en: string;
            /** @description In Japanese, quoting today's kana between 「 and 」. */
            ja: string;
        };
        /** @description A variant that people really play. Its `id` is taken wherever rules are, and as a `base`. */
        HouseRules: {
            base: components["schemas"]["Preset"] | null;
            /** @description The presets and house rules that it cannot be combined with, as they change the same thing. */
            conflicts: string[];
            description: components["schemas"]["Description"];
            id: string;
            /** @description The colours with whose poems it does nothing. */
            idle_with: string[];
            rules: components["schemas"]["Rules"];
            title: components["schemas"]["Title"];
        };
        /** @description The range in which a share is likely to lie. */
        Interval: {
            /**
             * Format: double
             * @description Its upper end.
             */
            high: number;
            /**
             * Format: double
             * @description Its lower end.
             */
            low: number;
        };
        JoinRequest: {
            /** @description Text that is mixed into a sealed game's seed. Only before the start. */
            entropy?: string | null;
            /** @description Required, unless the token has a seat reserved in this rematch. */
            name?: string | null;
            /**
             * Format: int32
             * @description The lowest open seat if left out.
             */
            seat?: number | null;
        };
        /** @description An open seat became a guest's. */
        JoinedEvent: {
            /** @description UTC, to the millisecond, as in `2026-01-02T03:04:05.678Z`. It is hashed, so keep it as text. */
            at: string;
            entropy: string | null;
            /** @description Only in a stream with `steps`, on the event that brings the watcher up to date: the game after it. */
            game?: components["schemas"]["Game"];
            /** @description The same for a `created` event, whose `game` is the id. */
            game_now?: components["schemas"]["Game"];
            hash: components["schemas"]["Hash"];
            name: string;
            seat: components["schemas"]["Seat"];
            /** @description The event's number in the log, from 1. */
            seq: number;
            /** @description Only in a draw, for a watcher that asks for `steps`. */
            step?: components["schemas"]["Step"];
            /** @description Only for a watcher that asks for `steps`, from the start on: the table after this event. */
            table?: components["schemas"]["Table"];
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "joined";
        };
        /** @description A public key that this server's audits trust. */
        Key: {
            key: components["schemas"]["PublicKey"];
            status: components["schemas"]["KeyStatus"];
        };
        KeyList: {
            keys: components["schemas"]["Key"][];
        };
        /**
         * @description The server signs with the `active` key. It signed older games with the `retired` ones.
         * @enum {string}
         */
        KeyStatus: "active" | "retired";
        /**
         * @description Who a card shows, which decides what it does.
         * @enum {string}
         */
        Kind: "gentleman" | "lady" | "imperial_gentleman" | "imperial_lady" | "priest" | "semimaru" | "tengu";
        /**
         * @description The language of a transcript.
         * @enum {string}
         */
        Lang: "en" | "ja";
        LeaveRequest: {
            /**
             * Format: int32
             * @description Free it only if the game is still at this version, so that nobody who has sat down since is put out.
             */
            expected_version?: number | null;
            seat?: components["schemas"]["Seat"] | null;
        };
        /**
         * @description Who freed a seat.
         * @enum {string}
         */
        LeftBy: "guest" | "host";
        /** @description A guest's seat is open again. */
        LeftEvent: {
            /** @description UTC, to the millisecond, as in `2026-01-02T03:04:05.678Z`. It is hashed, so keep it as text. */
            at: string;
            by: components["schemas"]["LeftBy"];
            /** @description Only in a stream with `steps`, on the event that brings the watcher up to date: the game after it. */
            game?: components["schemas"]["Game"];
            /** @description The same for a `created` event, whose `game` is the id. */
            game_now?: components["schemas"]["Game"];
            hash: components["schemas"]["Hash"];
            seat: components["schemas"]["Seat"];
            /** @description The event's number in the log, from 1. */
            seq: number;
            /** @description Only in a draw, for a watcher that asks for `steps`. */
            step?: components["schemas"]["Step"];
            /** @description Only for a watcher that asks for `steps`, from the start on: the table after this event. */
            table?: components["schemas"]["Table"];
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "left";
        };
        /** @description The player who drew misses their next turn. */
        MissTurnEffect: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            do: "miss_turn";
        };
        /** @description Moves all the cards of each source, or its newest `count`. */
        MoveEffect: {
            /** @description How many of the newest; all if left out. */
            count?: components["schemas"]["Count"];
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            do: "move";
            /** @description Where they come from. */
            from: components["schemas"]["Source"];
            /** @description Where they go. */
            to: components["schemas"]["Destination"];
        };
        Network: {
            /** @description The likeliest first. Empty if the machine is on no network, or the server does not listen there. */
            addresses: components["schemas"]["NetworkAddress"][];
            /** @description Whether any other device has connected since the server started. */
            has_had_visitors: boolean;
            /** @description False if the server listens on this machine alone. */
            listens_on_network: boolean;
        };
        /** @description Where another device may reach this server. */
        NetworkAddress: {
            /** @description The network adapter's name, by which a person can tell the Wi-Fi from a VPN. */
            adapter: string;
            /** @description With no slash at its end. */
            url: string;
        };
        /**
         * @description A script, and the options of a live game. `finish` and `until` lengthen or cut its `draws`.
         *     `name`, `expect`, `snapshot` and `lang` are for replays, and change nothing here.
         */
        NewGame: {
            /** @description The server draws for dolls and open seats. True if left out. */
            auto_dolls?: boolean | null;
            /** @description Start as soon as no seat is open. True if left out. */
            auto_start?: boolean | null;
            draws?: components["schemas"]["Draws"] | null;
            expect?: components["schemas"]["Expected"] | null;
            /** @description After `draws`, play to the end, always from the fullest deck. */
            finish?: boolean | null;
            first?: components["schemas"]["Seat"] | null;
            /** @description A seat whose guest has left waits for a person, or for the host to draw. If left out, true if a seat is open. */
            keep_seats?: boolean | null;
            lang?: components["schemas"]["Lang"] | null;
            /**
             * @description Show the game in the public list. If left out, true only if no seat is open and none has a name.
             *     With `false`, its chosen seed does not find it either.
             */
            listed?: boolean | null;
            /** @description What reports call the script. */
            name?: string | null;
            players: components["schemas"]["Players"];
            rules?: components["schemas"]["RulesChoice"] | null;
            seed?: components["schemas"]["GivenSeed"] | null;
            snapshot?: components["schemas"]["Snapshot"] | null;
            turn_seconds?: components["schemas"]["TurnSeconds"] | null;
            /**
             * Format: int32
             * @description Stop after this many draws.
             */
            until?: number | null;
        };
        /**
         * @description Who draws for a new seat: the host for a `player`, the server for a `doll`, a guest for an `open` one.
         * @enum {string}
         */
        NewRole: "player" | "doll" | "open";
        NewSeat: {
            /** @description A player needs one, a doll without one is `Player N`, and an open seat takes none. */
            name?: string | null;
            role?: components["schemas"]["NewRole"] | null;
        };
        /** @description A model-written sentence or two on what to notice in a poem. */
        Note: {
            /** @description In English. */
            en: string;
            /** @description In Japanese. */
            ja: string;
        };
        /** @description How a game came out. A score is the size of a hand, and the pot belongs to nobody. */
        Outcome: {
            /**
             * Format: int32
             * @description The cards left in the pot.
             */
            pot_size: number;
            /** @description In seat order. */
            scores: number[];
            /** @description Every seat with the best score, ascending. Seats that forfeited count only if all did. */
            winners: components["schemas"]["Seat"][];
        };
        /** @description The poems in play: a colour's twenty, or distinct numbers in any order. */
        Pack: ("blue" | "pink" | "yellow" | "green" | "orange") | number[];
        /** @description A person's part in a series of games. */
        Part: {
            /**
             * @description The newest game of the series that they may know of. If it still has a `rematch` and they have a part in it,
             *     the series is too long for one request: ask again there with `token`.
             */
            game: components["schemas"]["Game"];
            reason: components["schemas"]["PartReason"] | null;
            role: components["schemas"]["PartRole"];
            seat: components["schemas"]["Seat"] | null;
            /** @description For the next request that waits. It changes with the game's id or status, the role or the seat. */
            tag: string;
            /** @description Their token for `game`, or the one that claims their reserved seat. Null for `none`. */
            token: string | null;
        };
        /**
         * @description Why someone has no more part in a series: they `left` their seat, the host `freed` it, the table went on with other
         *     players who `replaced` them, or a restore `interrupted` the game.
         * @enum {string}
         */
        PartReason: "left" | "freed" | "replaced" | "interrupted";
        /** @enum {string} */
        PartRole: "host" | "guest" | "reserved" | "none";
        Player: string | components["schemas"]["NewSeat"];
        PlayerCount: number;
        /** @description 2 to 50 seats in order, or their count, which names them `Player 1`, `Player 2`, … */
        Players: components["schemas"]["PlayerCount"] | components["schemas"]["Player"][];
        /**
         * @description The name of a preset or of a ready house rule, or several with commas in any order. Two that change the same thing are refused.
         * @example obousan
         */
        Preset: string;
        /** @description An error, with a `detail` that says what to change. */
        Problem: {
            code: components["schemas"]["ErrorCode"];
            /** @description Each deck's size, when a game in play refused. */
            decks?: number[] | null;
            /** @description For people. In a 409 it is in the `lang` asked for, and names the players. */
            detail: string;
            /** @description The member or query parameter at fault, as a JSON Pointer. */
            pointer?: string | null;
            /** @description Search the server's log for this to find the failure. */
            request_id?: string | null;
            /** Format: int32 */
            status: number;
            title: string;
            turn?: components["schemas"]["Seat"] | null;
            /** @description A path on this server that explains the code. */
            type: string;
            /**
             * Format: int32
             * @description The game's version, when a game refused.
             */
            version?: number | null;
        };
        /** @description An Ed25519 public key. */
        PublicKey: string;
        QrRequest: {
            /**
             * @description Up to 512 bytes.
             * @example http://localhost:8080/
             */
            text: string;
        };
        /** @description The condition that the fewest games met. */
        Rarest: {
            /** @description Where it stands in `expect`, as in `tie` or `after/30/turn`. */
            condition: string;
            /**
             * Format: int64
             * @description In how many of the games it held.
             */
            met: number;
        };
        /** @description A reply as it was saved: a `Game`, or any reply that has one as its `game`, such as the `mekuri-receipts/1` that the page keeps. */
        Receipt: {
            [key: string]: unknown;
        };
        /** @description A receipt, and what it shows of a record. Of several, it is the one that tells most. */
        ReceiptCheck: {
            /** @description What it shows. */
            finding: components["schemas"]["ReceiptFinding"];
            /** @description The receipt's game. */
            game: string;
            /** @description That event's hash. */
            head: components["schemas"]["Hash"];
            signed_by: components["schemas"]["PublicKey"] | null;
            /**
             * Format: int32
             * @description The `seq` of the event that it signs.
             */
            version: number;
        };
        /**
         * @description What a receipt shows of a record: the first of these that applies. Only the last two make it `invalid`.
         * @enum {string}
         */
        ReceiptFinding: "forged" | "other_game" | "unchecked" | "foreign" | "agrees" | "stops_short" | "two_histories" | "disagrees";
        /** @description A game's whole log, and the signature on its last event. */
        Record: {
            events: components["schemas"]["Event"][];
            /** @description Only in a request: what to hold the record against. */
            receipt?: components["schemas"]["Receipt"];
            signature?: components["schemas"]["Signature"] | null;
        };
        RematchLink: {
            rematch: components["schemas"]["GameId"] | null;
        };
        /** @description An empty body will do. */
        RematchRequest: {
            players?: components["schemas"]["Players"] | null;
        };
        /** @description A game, draw by draw. */
        Replay: {
            audit?: components["schemas"]["Audit"] | null;
            /** @description How many steps used the default deck because the script named none. */
            default_draws: number;
            expectation?: components["schemas"]["Expectation"] | null;
            /** @description What a reader should know first, as sentences in the `lang` asked for. Only if there is something. */
            notes?: string[];
            result: components["schemas"]["Outcome"] | null;
            script: components["schemas"]["Script"];
            steps: components["schemas"]["Step"][];
            table: components["schemas"]["Table"] | null;
        };
        ReservedSeat: {
            name: string;
            seat: components["schemas"]["Seat"];
        };
        /** @description Turns the direction of play round. */
        ReverseEffect: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            do: "reverse";
        };
        /**
         * @description Who draws for a seat. The host draws for a `player`, and a `guest` draws for themselves. By default the server
         *     draws for a `doll`, which is a computer player, and for an `open` seat.
         * @enum {string}
         */
        Role: "player" | "doll" | "open" | "guest";
        /** @description A card's words in short pieces, which join to give `poet`, `upper` and `lower`. */
        Ruby: {
            /** @description The last two verses. */
            lower: components["schemas"]["RubyRun"][] | null;
            /** @description The poet's name. */
            poet: components["schemas"]["RubyRun"][];
            /** @description The first three verses, with the spaces between them. */
            upper: components["schemas"]["RubyRun"][] | null;
        };
        /** @description Some kanji and their reading, or the kana between such runs. */
        RubyRun: {
            /** @description In today's kana. Null unless `text` is kanji. */
            reading: string | null;
            /** @description As it is written. */
            text: string;
        };
        /** @description A rule set in its resolved form. */
        Rules: {
            /** @description By card number: effects that replace those of the card's kind. */
            cards: {
                [key: string]: components["schemas"]["Effect"][];
            };
            /** Format: int32 */
            decks: number;
            /** @description By kind: what its cards do, in order. */
            effects: {
                [key: string]: components["schemas"]["Effect"][];
            };
            /**
             * Format: int32
             * @description How many cards are dealt. Left out if all the cards in play are.
             */
            length?: number;
            /** Format: int32 */
            min_players: number;
            /** @description The preset that these rules equal, else `custom`. */
            name: string;
            /** @description The poems in play, ascending. Left out if they are all hundred. */
            pack?: number[];
            /** @description Whether card 101 is in play. */
            tengu: boolean;
            winner: components["schemas"]["Winner"];
        };
        /** @description The names of a preset and of ready house rules, or house rules written out. */
        RulesChoice: components["schemas"]["Preset"] | components["schemas"]["RulesSpec"];
        RulesList: {
            /** @description By preset. */
            descriptions: {
                [key: string]: components["schemas"]["Description"];
            };
            house_rules: components["schemas"]["HouseRules"][];
            /** @description The presets, resolved. */
            rules: components["schemas"]["Rules"][];
        };
        RulesRequest: {
            rules: components["schemas"]["RulesChoice"];
        };
        /** @description Changes to a preset or to ready house rules. Resolved rules are valid here too. */
        RulesSpec: {
            base?: components["schemas"]["Preset"] | null;
            /** @description By card number: up to 8 effects that replace those of the card's kind. */
            cards?: {
                [key: string]: components["schemas"]["Effect"][];
            };
            /** Format: int32 */
            decks?: number | null;
            /** @description By kind: up to 8 effects that replace the base's. */
            effects?: {
                [key: string]: components["schemas"]["Effect"][];
            };
            /**
             * Format: int32
             * @description How many of the shuffled cards are dealt. The rest are never seen.
             */
            length?: number | null;
            /** Format: int32 */
            min_players?: number | null;
            /** @description If given, it must be the name that the rules resolve to. */
            name?: string | null;
            pack?: components["schemas"]["Pack"] | null;
            tengu?: boolean | null;
            winner?: components["schemas"]["Winner"] | null;
        };
        /** @description A script as replies give it. It can be posted back once its seed is known. */
        Script: {
            /** @description The deck of each card turned, one digit each. */
            draws: string;
            first: components["schemas"]["Seat"] | null;
            /** @description Only if the script that was played has one. */
            name?: string | null;
            players: string[];
            rules: components["schemas"]["RulesChoice"];
            /** @description Null while the game is sealed. */
            seed: string | null;
        };
        ScriptOrRecord: components["schemas"]["ScriptRequest"] | components["schemas"]["Record"];
        ScriptRequest: {
            draws?: components["schemas"]["Draws"] | null;
            expect?: components["schemas"]["Expected"] | null;
            /** @description After `draws`, play to the end, always from the fullest deck. */
            finish?: boolean | null;
            first?: components["schemas"]["Seat"] | null;
            lang?: components["schemas"]["Lang"] | null;
            /** @description What reports call the script. */
            name?: string | null;
            players: components["schemas"]["Players"];
            rules?: components["schemas"]["RulesChoice"] | null;
            seed: components["schemas"]["GivenSeed"];
            snapshot?: components["schemas"]["Snapshot"] | null;
            /**
             * Format: int32
             * @description Stop after this many draws.
             */
            until?: number | null;
        };
        /** @description A script with `expect` and no seed, and how many seeds to try. */
        SearchRequest: {
            /**
             * Format: int32
             * @description How many games to find; 1 if left out.
             */
            count?: number | null;
            draws?: components["schemas"]["Draws"] | null;
            expect: components["schemas"]["Expected"];
            /** @description After `draws`, play to the end, always from the fullest deck. */
            finish?: boolean | null;
            first?: components["schemas"]["Seat"] | null;
            lang?: components["schemas"]["Lang"] | null;
            /** @description Copied into each script that is found. */
            name?: string | null;
            players: components["schemas"]["Players"];
            /** @description Seed `i`, from 0, is `PREFIX/i`, so another prefix finds other games. `find` if left out. */
            prefix?: string | null;
            rules?: components["schemas"]["RulesChoice"] | null;
            /**
             * Format: int64
             * @description How many seeds to try at most; if left out, as many as the rules and seats allow.
             */
            tries?: number | null;
            /**
             * Format: int32
             * @description Stop after this many draws.
             */
            until?: number | null;
        };
        /** @description A seat's number, clockwise from 0. */
        Seat: number;
        Seated: {
            game: components["schemas"]["Game"];
            seat: components["schemas"]["Seat"];
            /** @description The guest's token, which draws for this seat until the guest leaves. */
            token: string;
        };
        /** @description The random bytes behind a sealed game's commitment. */
        Secret: string;
        /**
         * @description The part of its anthology in which a poem stands (部立).
         * @enum {string}
         */
        Section: "spring" | "summer" | "autumn" | "winter" | "love" | "travel" | "parting" | "miscellaneous";
        /** @description Ed25519 over the canonical JSON of `["mekuri/1 head", game id, seq, hash]`. */
        Signature: {
            key: components["schemas"]["PublicKey"];
            value: components["schemas"]["SignatureValue"];
        };
        /** @description An Ed25519 signature. */
        SignatureValue: string;
        /** @description What many games came to. Shares and rates run from 0 to 1. */
        Simulation: {
            /**
             * Format: double
             * @description Games in which every hand ended empty.
             */
            all_empty_rate: number;
            /** @description The games that stand out. */
            extremes: components["schemas"]["Extremes"];
            first: components["schemas"]["Seat"] | null;
            /**
             * Format: int64
             * @description How many were played.
             */
            games: number;
            /** @description The draw, from 1, since which the winners were in the lead. */
            last_lead_change: components["schemas"]["Spread"];
            players: string[];
            rules: components["schemas"]["RulesChoice"];
            /** @description The final scores of all seats. */
            scores: components["schemas"]["Spread"];
            /** @description Game `i`, from 0, has the seed `SEED/i`. */
            seed: string;
            /**
             * Format: double
             * @description Games with more than one winner.
             */
            tie_rate: number;
            /** @description Each seat's share of the wins. A tie splits its win. */
            win_share: number[];
            /** @description A 95% Wilson interval for each share. */
            win_share_interval: components["schemas"]["Interval"][];
        };
        SimulationRequest: {
            first?: components["schemas"]["Seat"] | null;
            /**
             * Format: int32
             * @description 10,000 if left out. Rules that move many hands at a large table allow fewer than the maximum.
             */
            games?: number | null;
            players: components["schemas"]["Players"];
            rules?: components["schemas"]["RulesChoice"] | null;
            seed?: components["schemas"]["GivenSeed"] | null;
        };
        /**
         * @description Why a game did not count.
         * @enum {string}
         */
        SkipReason: "not_found" | "unfinished" | "abandoned" | "repeated" | "invalid" | "untrusted";
        /** @description A game that did not count. */
        SkippedGame: {
            /** @description The reason, for people. */
            detail: string;
            /** @description As it was given. */
            game: string;
            reason: components["schemas"]["SkipReason"];
        };
        /** @description How a script's game went. A replay fails if its game differs. `mekuri replay --update` and a search write it. */
        Snapshot: {
            /** @description Ten draws to a line. `0:12(0>pot:5)` says that seat 0 turned card 12, and five cards went from it to the pot. */
            draws: string[];
            /** @description Left out if the script stops before the last card. */
            result?: string | null;
        };
        /**
         * @description Where a move takes cards from, as the drawer sees it.
         * @enum {string}
         */
        Source: "self" | "left" | "right" | "pot" | "others" | "leader";
        /** @description A card's words in katakana, spelled as they sound. Speech synthesisers misread both kanji and historical kana. */
        Spoken: {
            /** @description The last two verses. */
            lower: string | null;
            /** @description The poet's name. */
            poet: string;
            /** @description The first three verses, separated by spaces. */
            upper: string | null;
        };
        /** @description How a whole-number measure is distributed. */
        Spread: {
            /** @description How often each value from 0 to 101 came up. */
            histogram: number[];
            /**
             * Format: double
             * @description The average.
             */
            mean: number;
            /** @description The lower one, if there are two. */
            median: number;
            /**
             * Format: double
             * @description The standard deviation of the population, not of a sample.
             */
            standard_deviation: number;
        };
        /** @description How one person or doll did. A seat's result goes to whoever held it last. */
        Standing: {
            /** @description More than one person seems to have this name, and the games do not show who played which. */
            ambiguous: boolean;
            /**
             * Format: int32
             * @description The sum of the scores.
             */
            cards: number;
            /** @description A doll, or an open seat that no guest ever played. */
            doll: boolean;
            /** Format: int32 */
            games: number;
            /**
             * @description As it was first spelled; case, width and spaces do not matter. Where two at one table share a name, each has
             *     their seat added to it.
             */
            name: string;
            /**
             * Format: int32
             * @description From 1, and shared by those with equal wins and cards. Null for a doll, unless only dolls played.
             */
            rank: number | null;
            /**
             * Format: int32
             * @description A tie is a win for each who shares it.
             */
            wins: number;
        };
        /** @description Many games, added up. */
        StandingList: {
            /**
             * @description The ids of the counted games that had a chosen seed, in the order of the ids. Whoever made such a game could know
             *     every card.
             */
            chosen: string[];
            skipped: components["schemas"]["SkippedGame"][];
            /** @description Best first: by wins, then by most cards (or fewest, if that wins every game), then by name. */
            standings: components["schemas"]["Standing"][];
        };
        StandingsRequest: {
            /** @description The games' ids, or links to them. */
            games: string[];
            lang?: components["schemas"]["Lang"] | null;
        };
        StartRequest: {
            /** @description Text that is mixed into a sealed game's seed. */
            entropy?: string | null;
        };
        /** @description Play began. */
        StartedEvent: {
            /** @description UTC, to the millisecond, as in `2026-01-02T03:04:05.678Z`. It is hashed, so keep it as text. */
            at: string;
            entropy: string | null;
            first: components["schemas"]["Seat"];
            /** @description Only in a stream with `steps`, on the event that brings the watcher up to date: the game after it. */
            game?: components["schemas"]["Game"];
            /** @description The same for a `created` event, whose `game` is the id. */
            game_now?: components["schemas"]["Game"];
            hash: components["schemas"]["Hash"];
            /** @description The event's number in the log, from 1. */
            seq: number;
            /** @description Only in a draw, for a watcher that asks for `steps`. */
            step?: components["schemas"]["Step"];
            /** @description Only for a watcher that asks for `steps`, from the start on: the table after this event. */
            table?: components["schemas"]["Table"];
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "started";
        };
        /**
         * @description Where a game stands. A `waiting` game has no table yet.
         * @enum {string}
         */
        Status: "waiting" | "playing" | "finished" | "abandoned";
        /** @description One draw, and all that it did. */
        Step: {
            /** @description The drawer keeps the turn, to make a draw that they owe. */
            again: boolean;
            /** @description Only for a stored game. */
            by?: components["schemas"]["DrawnBy"];
            /** @description The card that was turned. */
            card: components["schemas"]["CardNumber"];
            /** @description Which deck the card came from. */
            deck: components["schemas"]["Deck"];
            /** @description Who it shows. */
            kind: components["schemas"]["Kind"];
            /** @description Who drew. Only in a replay whose `players` has another name, as the seat has changed hands since. */
            name?: string | null;
            next: components["schemas"]["Seat"] | null;
            /** @description The card turned the direction of play round. */
            reversed: boolean;
            /** @description Who drew. */
            seat: components["schemas"]["Seat"];
            /** @description The seats that were passed over for a turn to miss, in order. */
            skipped: components["schemas"]["Seat"][];
            /** @description What happened, for people, in the `lang` asked for. It names whoever sat in each seat then. */
            text: string;
            /** @description The cards that this draw moved. Adding the drawn card to the hand is not listed. */
            transfers: components["schemas"]["Transfer"][];
        };
        /** @description All that can be seen of a game in play. */
        Table: {
            /** @description How many cards each deck has left. */
            decks: number[];
            /**
             * Format: int32
             * @description 1 while play goes clockwise, up the seats' numbers, and -1 while it goes the other way.
             */
            direction: number;
            /**
             * Format: int32
             * @description How many cards have been turned.
             */
            drawn: number;
            /** @description The seats that cannot win unless all are here, ascending. */
            forfeited: components["schemas"]["Seat"][];
            /** @description Each seat's cards, oldest arrival first. */
            hands: components["schemas"]["CardNumber"][][];
            /** @description How many turns each seat has yet to miss. */
            misses: number[];
            /**
             * Format: int32
             * @description How many draws the seat to draw owes after this one.
             */
            owed: number;
            /** @description The cards that belong to nobody, oldest arrival first. */
            pot: components["schemas"]["CardNumber"][];
            turn: components["schemas"]["Seat"] | null;
        };
        /**
         * Format: date-time
         * @description UTC, to the millisecond.
         */
        Timestamp: string;
        Title: {
            en: string;
            ja: string;
        };
        /** @description Cards that changed place. `from` and `to` are seats, and null is the pot. */
        Transfer: {
            /** @description Oldest arrival first. */
            cards: components["schemas"]["CardNumber"][];
            from: components["schemas"]["Seat"] | null;
            to: components["schemas"]["Seat"] | null;
        };
        /** @description How long a turn may take before the server draws, in seconds. */
        TurnSeconds: number;
        /**
         * @description `verified` means that the game ended, followed its rules, and was signed with a trusted public key. That does
         *     not prove that it was fair.
         * @enum {string}
         */
        Verdict: "invalid" | "untrusted" | "unfinished" | "verified";
        /**
         * @description Whether the largest hand wins, or the smallest.
         * @enum {string}
         */
        Winner: "most" | "fewest";
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export type operations = Record<string, never>;

export type AbandonRequest = components["schemas"]["AbandonRequest"];
export type AbandonedBy = components["schemas"]["AbandonedBy"];
export type AbandonedEvent = components["schemas"]["AbandonedEvent"];
export type Amount = components["schemas"]["Amount"];
export type Anthology = components["schemas"]["Anthology"];
export type Audit = components["schemas"]["Audit"];
export type Bounds = components["schemas"]["Bounds"];
export type Card = components["schemas"]["Card"];
export type CardImages = components["schemas"]["CardImages"];
export type CardList = components["schemas"]["CardList"];
export type CardNumber = components["schemas"]["CardNumber"];
export type CardPattern = components["schemas"]["CardPattern"];
export type Chair = components["schemas"]["Chair"];
export type Changed = components["schemas"]["Changed"];
export type Colour = components["schemas"]["Colour"];
export type Condition = components["schemas"]["Condition"];
export type Count = components["schemas"]["Count"];
export type CreatedEvent = components["schemas"]["CreatedEvent"];
export type CreatedGame = components["schemas"]["CreatedGame"];
export type Deal = components["schemas"]["Deal"];
export type DealKind = components["schemas"]["DealKind"];
export type Deck = components["schemas"]["Deck"];
export type DescribedRules = components["schemas"]["DescribedRules"];
export type Description = components["schemas"]["Description"];
export type Destination = components["schemas"]["Destination"];
export type DrawAgainEffect = components["schemas"]["DrawAgainEffect"];
export type DrawRequest = components["schemas"]["DrawRequest"];
export type Drawn = components["schemas"]["Drawn"];
export type DrawnBy = components["schemas"]["DrawnBy"];
export type Draws = components["schemas"]["Draws"];
export type DrewEvent = components["schemas"]["DrewEvent"];
export type Effect = components["schemas"]["Effect"];
export type Ending = components["schemas"]["Ending"];
export type ErrorCode = components["schemas"]["ErrorCode"];
export type Event = components["schemas"]["Event"];
export type EventPage = components["schemas"]["EventPage"];
export type Expectation = components["schemas"]["Expectation"];
export type Expected = components["schemas"]["Expected"];
export type ExpectedTable = components["schemas"]["ExpectedTable"];
export type Extreme = components["schemas"]["Extreme"];
export type Extremes = components["schemas"]["Extremes"];
export type Fault = components["schemas"]["Fault"];
export type FaultCode = components["schemas"]["FaultCode"];
export type Findings = components["schemas"]["Findings"];
export type FinishedEvent = components["schemas"]["FinishedEvent"];
export type ForfeitEffect = components["schemas"]["ForfeitEffect"];
export type Game = components["schemas"]["Game"];
export type GameId = components["schemas"]["GameId"];
export type GamePage = components["schemas"]["GamePage"];
export type GivenSeed = components["schemas"]["GivenSeed"];
export type Hash = components["schemas"]["Hash"];
export type Health = components["schemas"]["Health"];
export type Hook = components["schemas"]["Hook"];
export type HouseRules = components["schemas"]["HouseRules"];
export type Interval = components["schemas"]["Interval"];
export type JoinRequest = components["schemas"]["JoinRequest"];
export type JoinedEvent = components["schemas"]["JoinedEvent"];
export type Key = components["schemas"]["Key"];
export type KeyList = components["schemas"]["KeyList"];
export type KeyStatus = components["schemas"]["KeyStatus"];
export type Kind = components["schemas"]["Kind"];
export type Lang = components["schemas"]["Lang"];
export type LeaveRequest = components["schemas"]["LeaveRequest"];
export type LeftBy = components["schemas"]["LeftBy"];
export type LeftEvent = components["schemas"]["LeftEvent"];
export type MissTurnEffect = components["schemas"]["MissTurnEffect"];
export type MoveEffect = components["schemas"]["MoveEffect"];
export type Network = components["schemas"]["Network"];
export type NetworkAddress = components["schemas"]["NetworkAddress"];
export type NewGame = components["schemas"]["NewGame"];
export type NewRole = components["schemas"]["NewRole"];
export type NewSeat = components["schemas"]["NewSeat"];
export type Note = components["schemas"]["Note"];
export type Outcome = components["schemas"]["Outcome"];
export type Pack = components["schemas"]["Pack"];
export type Part = components["schemas"]["Part"];
export type PartReason = components["schemas"]["PartReason"];
export type PartRole = components["schemas"]["PartRole"];
export type Player = components["schemas"]["Player"];
export type PlayerCount = components["schemas"]["PlayerCount"];
export type Players = components["schemas"]["Players"];
export type Preset = components["schemas"]["Preset"];
export type Problem = components["schemas"]["Problem"];
export type PublicKey = components["schemas"]["PublicKey"];
export type QrRequest = components["schemas"]["QrRequest"];
export type Rarest = components["schemas"]["Rarest"];
export type Receipt = components["schemas"]["Receipt"];
export type ReceiptCheck = components["schemas"]["ReceiptCheck"];
export type ReceiptFinding = components["schemas"]["ReceiptFinding"];
export type GameRecord = components["schemas"]["Record"];
export type RematchLink = components["schemas"]["RematchLink"];
export type RematchRequest = components["schemas"]["RematchRequest"];
export type Replay = components["schemas"]["Replay"];
export type ReservedSeat = components["schemas"]["ReservedSeat"];
export type ReverseEffect = components["schemas"]["ReverseEffect"];
export type Role = components["schemas"]["Role"];
export type Ruby = components["schemas"]["Ruby"];
export type RubyRun = components["schemas"]["RubyRun"];
export type Rules = components["schemas"]["Rules"];
export type RulesChoice = components["schemas"]["RulesChoice"];
export type RulesList = components["schemas"]["RulesList"];
export type RulesRequest = components["schemas"]["RulesRequest"];
export type RulesSpec = components["schemas"]["RulesSpec"];
export type Script = components["schemas"]["Script"];
export type ScriptOrRecord = components["schemas"]["ScriptOrRecord"];
export type ScriptRequest = components["schemas"]["ScriptRequest"];
export type SearchRequest = components["schemas"]["SearchRequest"];
export type Seat = components["schemas"]["Seat"];
export type Seated = components["schemas"]["Seated"];
export type Secret = components["schemas"]["Secret"];
export type Section = components["schemas"]["Section"];
export type Signature = components["schemas"]["Signature"];
export type SignatureValue = components["schemas"]["SignatureValue"];
export type Simulation = components["schemas"]["Simulation"];
export type SimulationRequest = components["schemas"]["SimulationRequest"];
export type SkipReason = components["schemas"]["SkipReason"];
export type SkippedGame = components["schemas"]["SkippedGame"];
export type Snapshot = components["schemas"]["Snapshot"];
export type Source = components["schemas"]["Source"];
export type Spoken = components["schemas"]["Spoken"];
export type Spread = components["schemas"]["Spread"];
export type Standing = components["schemas"]["Standing"];
export type StandingList = components["schemas"]["StandingList"];
export type StandingsRequest = components["schemas"]["StandingsRequest"];
export type StartRequest = components["schemas"]["StartRequest"];
export type StartedEvent = components["schemas"]["StartedEvent"];
export type Status = components["schemas"]["Status"];
export type Step = components["schemas"]["Step"];
export type Table = components["schemas"]["Table"];
export type Timestamp = components["schemas"]["Timestamp"];
export type Title = components["schemas"]["Title"];
export type Transfer = components["schemas"]["Transfer"];
export type TurnSeconds = components["schemas"]["TurnSeconds"];
export type Verdict = components["schemas"]["Verdict"];
export type Winner = components["schemas"]["Winner"];
