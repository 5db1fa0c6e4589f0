/** The games on this device: each as the server last confirmed it, with what it has yet to hear. */

import { me } from "../core/identity.js";
import { load, namesAfter, save } from "../core/storage.js";

/** @typedef {{moves: string[], score: number}} Line */
/** @typedef {{best: boolean, score: number}} Ending Which position counts, and its score. */
/** @typedef {"late" | "timeUp" | "otherScore" | "movedOn"} Notice */
/**
 * @typedef {object} SavedGame
 * @property {string} key The attempt's id, or its draft's if it began as one.
 * @property {number | null} player Null for a visitor, who becomes a guest when it is sent.
 * @property {number} savedAt
 * @property {Api.Attempt} attempt
 * @property {boolean} isDraft It was begun offline, and the server has no such attempt yet.
 * @property {string} [startKey] The `Idempotency-Key` that starts a draft on a numbered deal.
 * @property {string[]} steps Unconfirmed, and made on the attempt's version.
 * @property {number} sent How many of them went in a batch that has had no answer.
 * @property {Line | null} drawn The table after the steps.
 * @property {Line | null} best Where the steps bettered the attempt's best score.
 * @property {string[]} redo The moves made, and beyond them those undone.
 * @property {Ending | null} ending Confirmed by the player, and not yet by the server.
 * @property {Api.Submission | null} result
 * @property {{code: string, detail: string, latest: Api.Attempt | null} | null} refusal The steps wait
 *   for the player to decide. `latest` is the game as the server has it.
 * @property {Notice | null} notice What the player has yet to be told.
 */

const PREFIX = "saved.";
const SPARE_GAMES = 20;

/** @type {Set<string>} */
const onlyInMemory = new Set();
const changes = new EventTarget();

/** @type {Pick<SavedGame, "steps" | "sent" | "drawn" | "best" | "ending" | "refusal">} */
export const NOTHING_UNSENT = {
  steps: [],
  sent: 0,
  drawn: null,
  best: null,
  ending: null,
  refusal: null,
};

/** @param {Api.Attempt} attempt @returns {SavedGame} */
export const fresh = (attempt) => ({
  ...NOTHING_UNSENT,
  key: attempt.id,
  player: null,
  savedAt: 0,
  attempt,
  isDraft: false,
  redo: [],
  result: null,
  notice: null,
});

/** @param {SavedGame} game */
export const isUnsent = ({ isDraft, steps, ending }) => Boolean(isDraft || steps.length || ending);

/** @param {SavedGame} game @returns {Line} */
export const lineOf = ({ drawn, attempt }) => drawn ?? attempt;

/** @param {SavedGame} game */
export const bestScoreOf = ({ best, attempt }) =>
  Math.min(attempt.best_score, best?.score ?? Infinity);

/** @param {SavedGame} game */
const isMine = ({ player }) => player === null || player === me()?.id;

/** @returns {SavedGame[]} Every player's, the latest first. */
const everyGame = () =>
  [...new Set(namesAfter(PREFIX))]
    .flatMap((key) => load(PREFIX + key) ?? [])
    .sort((one, other) => other.savedAt - one.savedAt);

export const myGames = () => everyGame().filter(isMine);

/** @param {string} key @returns {SavedGame | null} */
export function find(key) {
  const game = load(PREFIX + key);
  return game && isMine(game) ? game : null;
}

/** @param {string} id An attempt's, or a draft's. */
export const findAttempt = (id) => find(id) ?? myGames().find(({ attempt }) => attempt.id === id);

/** @param {SavedGame} game */
export function put(game) {
  const name = PREFIX + game.key;
  const stamped = { ...game, player: game.player ?? me()?.id ?? null, savedAt: Date.now() };
  if (!load(name)) spareGames().slice(SPARE_GAMES).forEach(remove);
  onlyInMemory.delete(game.key);
  if (!save(name, stamped)) {
    spareGames().forEach(remove);
    if (!save(name, stamped)) onlyInMemory.add(game.key);
  }
  changes.dispatchEvent(new Event("change"));
  return stamped;
}

/** @param {SavedGame} game */
export function remove({ key }) {
  save(PREFIX + key, null);
  onlyInMemory.delete(key);
}

/** Those of which the server knows everything. */
const spareGames = () => everyGame().filter((game) => !isUnsent(game) && !game.notice);

/** Whoever has left keeps only what is unsent, which waits for them to sign in again. */
export const forgetOthersGames = () =>
  everyGame()
    .filter((game) => !isMine(game) && !isUnsent(game))
    .forEach(remove);

/** @param {SavedGame} game The browser's store is full or shut, so closing the page would lose steps. */
export const isAtRisk = (game) => onlyInMemory.has(game.key) && isUnsent(game);

/** @param {() => void} listener For this tab's changes and others'. @param {AbortSignal} [signal] */
export function onChange(listener, signal) {
  changes.addEventListener("change", listener, { signal });
  addEventListener("storage", listener, { signal });
}
