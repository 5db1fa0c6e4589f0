/** The API's routes for training, apart from `core/api.js` to keep them out of the first load. */

import { ensurePlayer, get } from "../core/api.js";
import { codeOf } from "../core/http.js";
import { t } from "../core/i18n.js";
import { create } from "../core/idempotency.js";
import { me } from "../core/identity.js";
import { load } from "../core/storage.js";
import { pause } from "../core/waiting.js";
import { toast } from "../ui/notices.js";

const STOCK_PAUSE_MS = 1000;
const STOCK_TRIES = 45;

/**
 * Deals and puzzles come from a stock, which the solver may still be filling.
 * @param {string} path
 * @param {object} body
 * @param {AbortSignal} signal
 * @returns {Promise<Api.Attempt>}
 */
async function start(path, body, signal) {
  await ensurePlayer();
  for (let tries = 1; ; tries++) {
    try {
      const attempt = await create(path, body);
      signal.throwIfAborted();
      return attempt;
    } catch (error) {
      if (codeOf(error) !== "stock_preparing" || tries === STOCK_TRIES) throw error;
    }
    if (tries === 1) toast(t("stock.waiting"));
    await pause(STOCK_PAUSE_MS, signal);
  }
}

/** @type {(wanted: Api.PracticeWish | Api.Line & {ply: number}, signal: AbortSignal) => Promise<Api.Attempt>} */
export const practise = (wanted, signal) => start("/attempts", wanted, signal);
/** @type {(signal: AbortSignal) => Promise<Api.Attempt>} Of the ruleset last chosen, or of any. */
export const nextPuzzle = (signal) =>
  start("/puzzles/next", { ruleset: load("puzzles.ruleset") ?? undefined }, signal);
/** @type {(place: number, signal: AbortSignal) => Promise<Api.Attempt>} */
export const dailyPuzzle = (place, signal) => start(`/puzzles/daily/${place}`, {}, signal);

/** @type {() => Promise<Api.DailyPuzzles>} */
export const dailyPuzzles = () => get("/puzzles/daily");
/** @type {() => Promise<Api.PuzzleRecord>} */
export const puzzleRecord = async () => (me() ? get("/me/puzzles") : { ratings: [], open: null });
/** @type {(query: Query) => Promise<Api.Listed<Api.Submission & {start_ply: number}>>} */
export const finishedGames = async (query) =>
  me() ? get("/me/games", query) : { results: [], next: null };
/** @type {() => Promise<Api.RulesetProgress[]>} */
export const progress = async () => (me() ? (await get("/me/progress")).results : []);
/** @type {(id: number | string) => Promise<Api.Rivals>} */
export const rivals = (id) => get(`/submissions/${id}/rivals`);
/** @type {(id: number | string, rival: string) => Promise<Api.Comparison>} */
export const comparison = (id, rival) => get(`/submissions/${id}/comparison`, { with: rival });
