/** Words in the visitor's language. Only that language's dictionary is fetched. */

/**
 * @typedef {keyof typeof import("../lang/en/pages.js").default
 *   | keyof typeof import("../lang/en/later.js").default
 *   | keyof typeof import("../lang/en/play.js").default
 *   | keyof typeof import("../lang/en/app.js").default
 *   | keyof typeof import("../lang/en/events.js").default
 *   | keyof typeof import("../lang/en/divisions.js").default
 *   | keyof typeof import("../lang/en/cups.js").default
 *   | keyof typeof import("../lang/en/duels.js").default
 *   | keyof typeof import("../lang/en/races.js").default
 *   | keyof typeof import("../lang/en/league.js").default
 *   | keyof typeof import("../lang/en/teams.js").default
 *   | keyof typeof import("../lang/en/lessons.js").default
 *   | keyof typeof import("../lang/en/training.js").default} Key
 */
/** @template English @typedef {Record<keyof English, Message>} Translation */
/** @typedef {string | string[] | Partial<Record<Intl.LDMLPluralRule, string>>} Message Plurals go by `n`. */
/** @typedef {Record<string, string | number>} Values */

/** Each in its own words. The first is for browsers that ask for none of them. */
export const LANGUAGES = { en: "English", ru: "Русский" };

const FIRST_PARTS = ["pages", "play"];
/** Kept out of the first load. A page asks for one with `usePart`. */
const LATER_PARTS = /** @type {const} */ ([
  "later",
  "app",
  "events",
  "divisions",
  "cups",
  "races",
  "league",
  "teams",
  "duels",
  "training",
  "lessons",
]);

/** @param {string} language @returns {Promise<Record<string, Message>>} */
export async function dictionaryOf(language, names = [...FIRST_PARTS, ...LATER_PARTS]) {
  const parts = await Promise.all(names.map((name) => import(`../lang/${language}/${name}.js`)));
  return Object.assign({}, ...parts.map((part) => part.default));
}

/** @type {Record<string, Message>} */
let dictionary = {};
let current = "en";
// Made once, since the table words each of its cards at every move.
let plurals = new Intl.PluralRules(current);
let numbers = new Intl.NumberFormat(current);
const partsInUse = new Set(FIRST_PARTS);

/** The tag for `Intl`: the language, with the browser's region if it names one. */
export const locale = () => current;

/**
 * @param {string} choice A language, or "auto".
 * @param {readonly string[]} wishes The browser's.
 * @returns {Promise<string>} The language now in use.
 */
export async function useLanguage(choice, wishes = navigator.languages) {
  const languageOf = (/** @type {string} */ tag) => tag.toLowerCase().split("-")[0];
  const language = [choice, ...wishes.map(languageOf)].find((each) => each in LANGUAGES) ?? "en";
  dictionary = await dictionaryOf(language, [...partsInUse]);
  const wish = wishes.find((tag) => languageOf(tag) === language);
  current = wish?.match(/^[a-z]+-[A-Z]{2}\b/)?.[0] ?? language;
  plurals = new Intl.PluralRules(current);
  numbers = new Intl.NumberFormat(current);
  return language;
}

/** @param {(typeof LATER_PARTS)[number]} name */
export async function usePart(name) {
  partsInUse.add(name);
  // If the language changes meanwhile, these words go with the old dictionary.
  Object.assign(dictionary, await dictionaryOf(current.split("-")[0], [name]));
}

/** @param {Key} key @param {Values} [values] */
export const t = (key, values) => lookUp(key, values) ?? key;

/**
 * A message that is a list, such as of paragraphs.
 * @param {Key} key
 */
export const listOf = (key) => /** @type {string[]} */ (dictionary[key]);

/**
 * For keys made of the API's words, which may be newer than ours.
 * @param {string} key
 * @param {Values} [values]
 */
export function lookUp(key, values = {}) {
  const message = dictionary[key];
  if (Array.isArray(message)) return message.join(" ");
  const text =
    typeof message === "object"
      ? (message[plurals.select(Number(values.n))] ?? message.other)
      : message;
  return text?.replace(/\{(\w+)\}/g, (_, name) =>
    typeof values[name] === "number" ? numbers.format(values[name]) : values[name],
  );
}
