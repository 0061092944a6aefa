/** The page's words in English. `ja/` has the same keys, which the type check enforces. */
import { common } from "./common.js";
import { evening } from "./evening.js";
import { poems } from "./poems.js";
import { replay } from "./replay.js";
import { setup } from "./setup.js";
import { table } from "./table.js";

export const en = { ...common, ...evening, ...poems, ...replay, ...setup, ...table };
