/** The page's one client of the API. */
import { createClient } from "../client/index.js";
import { language } from "../i18n/language.js";
import { served } from "../lib/addresses.js";
import { storage } from "../lib/storage.js";

export { isProblem, isTransient, persist, Problem } from "../client/index.js";

export const client = createClient({ server: served(""), storage, lang: language, carried: ["table"] });
