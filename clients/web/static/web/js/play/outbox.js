/**
 * Sends the saved games' starts, steps and endings, in that order and from whichever page is open.
 *
 * A batch names the version that it was made on, so the server ignores a repeat, and refuses steps
 * that were meant for another position. Refused steps are kept for the player to decide.
 */

/** @import {SavedGame} from "./saved.js" */
import * as api from "../core/api.js";
import { msUntil } from "../core/clock.js";
import { connection, isRefusal } from "../core/http.js";
import { me } from "../core/identity.js";
import { namesAfter } from "../core/storage.js";
import { retry } from "../core/waiting.js";
import { DEAL } from "../rules/deck.js";
import * as saved from "./saved.js";

const BATCH_STEPS = 25;
const BATCH_MS = 60_000;
const LONGEST_BATCH = 200;
const LAST_MINUTES_MS = 5 * 60_000;
const NEVER_ABORTED = new AbortController().signal;

/** @type {Map<string, ReturnType<typeof setTimeout>>} */
const timers = new Map();
/** @type {Map<string, number>} The version that each game is to be sent up to. */
const dueVersions = new Map();
/** @type {Map<string, Promise<void>>} */
const sending = new Map();
/** @type {Set<string>} */
const onScreen = new Set();
/** @type {(result: Api.Submission) => void} */
let finishedOffScreen = () => {};
/** @type {Promise<void> | null} */
let upgrading = null;
let isLost = false;
let isLeaving = false;

connection.addEventListener("lost", () => (isLost = true));
connection.addEventListener("alive", () => (isLost = false));

export const isOutOfReach = () => isLost || globalThis.navigator?.onLine === false;

/** @param {Api.Attempt} attempt In a round of an event, after which no step counts. */
export const isTimeUp = ({ event, ranked, closes_at }) =>
  Boolean(event && ranked && closes_at && msUntil(closes_at) <= 0);

export const hasUnsent = () => saved.myGames().some(saved.isUnsent);

/** @param {typeof finishedOffScreen} onFinished Hears of the games that are not on screen. */
export function start(onFinished) {
  finishedOffScreen = onFinished;
  const sendOnLeaving = () => {
    isLeaving = true;
    sendAll();
    isLeaving = false;
  };
  document.addEventListener("visibilitychange", () => document.hidden && sendOnLeaving());
  addEventListener("pagehide", sendOnLeaving);
  addEventListener("online", () => {
    isLost = false;
    sendAll();
  });
  addEventListener("beforeunload", (event) => {
    if (saved.myGames().some(saved.isAtRisk)) event.preventDefault();
  });
  sendAll();
}

/** @param {string} key On screen until the signal, and then sent. @param {AbortSignal} signal */
export function watch(key, signal) {
  onScreen.add(key);
  signal.addEventListener("abort", () => {
    onScreen.delete(key);
    send(key);
  });
}

/** @param {SavedGame} game With more to send. @param {boolean} [atOnce] */
export function add(game, atOnce = false) {
  saved.put(game);
  if (atOnce || cannotWait(game)) send(game.key);
  // In a task of its own, so that the step is drawn first.
  else if (game.steps.length - game.sent >= BATCH_STEPS) setTimeout(send, 0, game.key);
  else if (!timers.has(game.key)) timers.set(game.key, setTimeout(send, BATCH_MS, game.key));
}

/** @param {SavedGame} game */
function cannotWait(game) {
  const { attempt, isDraft, steps, ending } = game;
  const { event, puzzle, ranked, closes_at } = attempt;
  return (
    Boolean(event || puzzle || ending || isDraft) ||
    steps.at(-1) === DEAL ||
    (ranked && closes_at !== null && msUntil(closes_at) < LAST_MINUTES_MS) ||
    saved.isAtRisk(game) ||
    isOutOfReach() // so that it goes with the first request that gets through
  );
}

export function sendAll() {
  for (const { key } of saved.myGames().filter(saved.isUnsent)) send(key);
  upgrade();
}

/** Take over what earlier releases left unsent. If the server is away, the next call tries again. */
export function upgrade() {
  if (me() && [...namesAfter("outbox."), ...namesAfter("game.")].length)
    upgrading ??= import("./released.js")
      .then(({ readReleasedGames }) => readReleasedGames((game) => add(game, true)))
      .catch(() => {})
      .finally(() => (upgrading = null));
  return upgrading;
}

/** @param {string} key Resolves when all that it holds now has been answered. */
export function send(key) {
  clearTimeout(timers.get(key));
  timers.delete(key);
  const game = saved.find(key);
  if (game) dueVersions.set(key, game.attempt.version + game.steps.length);
  if (!sending.has(key) && dueGame(key)) sending.set(key, sendWhileDue(key));
  return sending.get(key);
}

/** @param {string} key */
function dueGame(key) {
  const game = saved.find(key);
  if (!game || game.refusal || game.result) return null;
  const { isDraft, attempt, steps, ending } = game;
  const isDue = steps.length
    ? attempt.version < (dueVersions.get(key) ?? 0)
    : ending || (attempt.finished && !attempt.puzzle);
  return isDraft || isDue ? game : null;
}

/** @param {string} key */
async function sendWhileDue(key) {
  try {
    do await retry(() => sendNext(key), NEVER_ABORTED);
    while (dueGame(key));
  } finally {
    sending.delete(key);
  }
}

/** @param {string} key */
async function sendNext(key) {
  const game = dueGame(key);
  if (!game) return;
  try {
    await (game.isDraft ? sendStart : game.steps.length ? sendBatch : sendEnding)(game);
  } catch (error) {
    if (!isRefusal(error)) throw error;
    if (error.code === "invalid_token") return; // it goes again with its player's next token
    const latest = game.isDraft ? null : await api.attempt(game.attempt.id).catch(nullIfRefused);
    const now = unanswered(game);
    if (now) reconcile(now, { code: error.code, detail: error.message, latest });
  }
}

/** @param {unknown} error */
function nullIfRefused(error) {
  if (isRefusal(error)) return null;
  throw error;
}

/**
 * The game as it is now, with any steps made since, unless another tab has had the answer first.
 * @param {SavedGame} asked
 */
function unanswered({ key, attempt: { id, version } }) {
  const now = saved.find(key);
  return now?.attempt.id === id && now.attempt.version === version && !now.result ? now : null;
}

/** @param {SavedGame} draft */
async function sendStart(draft) {
  const { challenge, ruleset, number } = draft.attempt;
  const attempt = await (challenge
    ? api.enter(challenge)
    : api.practise(ruleset, Number(number), draft.startKey));
  const now = unanswered(draft);
  if (!now) return;
  const begun = confirmed({ ...now, isDraft: false }, attempt, now.steps);
  if (!attempt.version) return void saved.put(begun);
  // It was under way on another device.
  const opening = { ...now.attempt, id: attempt.id, ranked: attempt.ranked };
  reconcile({ ...begun, attempt: opening }, { code: "stale_version", detail: "", latest: attempt });
}

/** @param {SavedGame} game */
async function sendBatch(game) {
  const { attempt, steps } = game;
  // The server knows a repeat only if it is the very same batch.
  const sent = game.sent || Math.min(steps.indexOf(DEAL) + 1 || steps.length, LONGEST_BATCH);
  if (!game.sent) saved.put({ ...game, sent });
  const keepalive = isLeaving || globalThis.document?.hidden;
  const reply = await api.takeSteps(attempt, steps.slice(0, sent), keepalive);
  const now = unanswered(game);
  if (now) saved.put(confirmed(now, reply, now.steps.slice(sent)));
}

/** @param {SavedGame} game */
async function sendEnding(game) {
  const { key, attempt, ending } = game;
  const result = await api.finish(attempt, ending?.best);
  const now = unanswered(game);
  if (!now) return;
  let { notice } = now;
  if (attempt.ranked && !result.ranked) notice = "late";
  else if (ending && ending.score !== result.score) notice ??= "otherScore";
  const isOnScreen = onScreen.has(key); // asked first, since the result takes its screen away
  saved.put({ ...now, attempt: { ...attempt, finished: true }, ending: null, result, notice });
  if (!isOnScreen) finishedOffScreen(result);
}

/**
 * @param {SavedGame} game
 * @param {Api.Attempt} attempt From the server.
 * @param {string[]} steps Those that it does not include.
 * @returns {SavedGame}
 */
function confirmed(game, attempt, steps) {
  const isLate = game.attempt.ranked && !attempt.ranked;
  const notice = isLate ? "late" : game.notice;
  if (!steps.length)
    return { ...game, ...saved.NOTHING_UNSENT, ending: game.ending, attempt, notice };
  // A game that is played over as practice has shown cards that its new attempt has not.
  const deck = attempt.deck.length < game.attempt.deck.length ? game.attempt.deck : attempt.deck;
  return { ...game, attempt: { ...attempt, deck }, steps, sent: 0, notice };
}

/**
 * One who is out of an event cannot open its game to decide on its steps.
 * @param {SavedGame} game
 * @param {string | null} [code] Of a request about the game or its event.
 */
export function dropIfOut(game, code) {
  const isOut = game.attempt.event && (code === "removed" || code === "not_found");
  return isOut ? saved.put({ ...game, ...saved.NOTHING_UNSENT, notice: "timeUp" }) : null;
}

/**
 * Follow the server where that loses nothing, or where there is no choice. Otherwise ask.
 * @param {SavedGame} game
 * @param {NonNullable<SavedGame["refusal"]>} refusal
 */
function reconcile(game, refusal) {
  const { code, latest } = refusal;
  const hasEnded = code === "challenge_closed" || latest?.finished || (latest && isTimeUp(latest));
  if (!latest || !(hasEnded || code === "stale_version"))
    return dropIfOut(game, code) ?? saved.put({ ...game, refusal });

  const { moves } = saved.lineOf(game);
  const best = saved.bestScoreOf(game);
  const hasMine =
    moves.every((move, ply) => move === latest.moves[ply]) && latest.best_score <= best;
  const isSame = hasMine && moves.length === latest.moves.length && latest.best_score === best;
  const followed = confirmed(game, latest, []);
  if (hasEnded && (hasMine || latest.event || latest.puzzle)) {
    const asItStands = { best: true, score: latest.finished ? latest.score : latest.best_score };
    const ending = latest.puzzle ? null : (game.ending ?? asItStands);
    return saved.put({ ...followed, ending, notice: latest.event && !hasMine ? "timeUp" : null });
  }
  if (isSame) return saved.put(followed);
  if (!hasMine || game.ending) return saved.put({ ...game, refusal });
  return saved.put({ ...followed, notice: onScreen.has(game.key) ? "movedOn" : followed.notice });
}

/**
 * Save a game as a page has fetched it. If it has moved on under unsent steps, sending finds out how.
 * @param {Api.Attempt} attempt
 * @param {number} [askedAt] Its saved version then. If that still holds, no reply has overtaken this.
 */
export function receive(attempt, askedAt) {
  const game = saved.findAttempt(attempt.id);
  if (!game) return saved.put(saved.fresh(attempt));
  const { steps, sent, refusal } = game;
  const { version } = game.attempt;
  if (attempt.version < version && askedAt !== version) return game;
  if (!saved.isUnsent(game)) return saved.put({ ...game, attempt });
  // Once a round is over, its player has nothing left to decide.
  if (refusal && attempt.event && (attempt.finished || isTimeUp(attempt)))
    return reconcile(game, { ...refusal, latest: attempt });
  if (attempt.version === version && !attempt.finished)
    return saved.put({ ...confirmed(game, attempt, steps), sent, refusal });
  // Time may have been added, and the table must not wait for the steps' answer to know it.
  const kept = saved.put({ ...game, attempt: { ...game.attempt, closes_at: attempt.closes_at } });
  send(game.key);
  return kept;
}
