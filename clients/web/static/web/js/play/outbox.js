/**
 * The steps that the player has made and the server has yet to confirm.
 *
 * They are saved before they are sent, one at a time and from whichever page is open. Each names
 * the version that it was made on, so the server ignores a repeat, and refuses a step that was
 * meant for another position.
 */

/** @import {Attempt, Submission, Versioned} from "../core/shapes.js" */
/** @import {View} from "./session.js" */
import * as api from "../core/api.js";
import { me } from "../core/identity.js";
import { load, namesAfter, onSavedByAnotherTab, save } from "../core/storage.js";
import { retry } from "../core/waiting.js";

/**
 * @typedef {object} Unsent
 * @property {number} player
 * @property {number} version That the first step was made on.
 * @property {string[]} steps Moves, `UNDO`, `RESTART`, `FINISH` or `FINISH_AT_BEST`.
 * @property {View | null} view The table after them all, if it is known.
 */
/**
 * @typedef {object} Watcher
 * @property {(error: unknown) => void} rejected The game's other unsent steps are dropped too.
 * @property {(submission: Submission) => void} finished
 * @property {(step: string, attempt: Attempt) => void} [confirmed]
 * @property {() => void} [delayed]
 * @property {() => void} [changedInAnotherTab]
 */

export const UNDO = "undo";
export const RESTART = "restart";
export const FINISH = "finish";
export const FINISH_AT_BEST = "finish-at-best";
const DELAYED_AFTER_MS = 2000;
const NEVER_ABORTED = new AbortController().signal;

/** @type {Map<string, Watcher>} */
const watchers = new Map();
/** @type {Watcher | undefined} */
let defaultWatcher;
/**
 * The games with a step in flight.
 * @type {Map<string, {isDelayed: boolean}>}
 */
const inFlight = new Map();

/** @param {string} id */
const watcherOf = (id) => watchers.get(id) ?? defaultWatcher;

/** @param {string} id */
export const isDelayed = (id) => Boolean(inFlight.get(id)?.isDelayed);

export const isSending = () => inFlight.size > 0;

/**
 * Another player's steps stay saved until that player signs in again.
 * @param {string} id
 * @returns {Unsent | null}
 */
export function unsent(id) {
  const saved = load(`outbox.${id}`);
  return saved && saved.player === me()?.id ? saved : null;
}

export const hasUnsent = () => namesAfter("outbox.").some(unsent);

/** @param {Versioned} attempt As last confirmed. @param {string} step @param {View | null} view */
export function add({ id, version }, step, view) {
  const earlier = unsent(id) ?? { player: me()?.id, version, steps: [] };
  save(`outbox.${id}`, { ...earlier, steps: [...earlier.steps, step], view });
  send(id);
}

/** @param {string} id @param {Watcher} watcher @param {AbortSignal} signal */
export function watch(id, watcher, signal) {
  watchers.set(id, watcher);
  signal.addEventListener("abort", () => watchers.delete(id));
  onSavedByAnotherTab(`outbox.${id}`, () => watcher.changedInAnotherTab?.(), signal);
}

/** @param {Watcher} watcher Hears of the games that are not on screen. */
export function start(watcher) {
  defaultWatcher = watcher;
  namesAfter("game.").forEach(upgradeSavedGame);
  sendAll();
}

export const sendAll = () => namesAfter("outbox.").forEach(send);

/** @param {string} id */
export async function send(id) {
  const first = unsent(id);
  if (!first || inFlight.has(id)) return;
  const { version, steps } = first;
  const [outcome] = await Promise.allSettled([deliver({ id, version }, steps[0])]);

  // Meanwhile the player may have added steps, or another tab may have sent this one.
  const saved = unsent(id);
  const isStillFirst = saved?.version === version && saved.steps[0] === steps[0];
  if (isStillFirst) {
    const rest = outcome.status === "fulfilled" ? saved.steps.slice(1) : [];
    save(`outbox.${id}`, rest.length ? { ...saved, version: version + 1, steps: rest } : null);
  }
  inFlight.delete(id);
  if (outcome.status === "rejected") {
    if (isStillFirst) watcherOf(id)?.rejected(outcome.reason);
  } else if ("version" in outcome.value) watcherOf(id)?.confirmed?.(steps[0], outcome.value);
  else watcherOf(id)?.finished(outcome.value);
  send(id);
}

/** @param {Versioned} attempt @param {string} step */
function deliver(attempt, step) {
  const state = { isDelayed: false };
  inFlight.set(attempt.id, state);
  const reportDelay = () => {
    state.isDelayed = true;
    watcherOf(attempt.id)?.delayed?.();
  };
  const timer = setTimeout(reportDelay, DELAYED_AFTER_MS);
  const owner = me()?.id;
  const ask = async () => {
    if (me()?.id !== owner) throw new Error("The step waits for its player to sign in again.");
    return request(attempt, step).catch((error) => {
      if (error.isTransient) reportDelay();
      throw error;
    });
  };
  return retry(ask, NEVER_ABORTED).finally(() => clearTimeout(timer));
}

/** @param {Versioned} attempt @param {string} step @returns {Promise<Attempt | Submission>} */
function request(attempt, step) {
  if (step === FINISH || step === FINISH_AT_BEST) return api.finish(attempt, step !== FINISH);
  if (step === UNDO || step === RESTART) return api.undo(attempt, step === RESTART);
  return api.play(attempt, step);
}

/**
 * Release 1.0.0 saved a step in flight and a queue of taps beside the redo line. Only a move in
 * flight is sure to have been drawn, so the rest is dropped.
 * @param {string} id
 */
function upgradeSavedGame(id) {
  const { version, step, line } = load(`game.${id}`) ?? {};
  if (!step || !me()) return;
  save(`game.${id}`, { line });
  if (![UNDO, RESTART, FINISH].includes(step)) add({ id, version }, step, null);
}
