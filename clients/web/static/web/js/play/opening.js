/** Finding or starting a game: on the server or, while that is out of reach, on this device. */

/** @import {SavedGame} from "./saved.js" */
import * as api from "../core/api.js";
import { ApiError, codeOf, connection } from "../core/http.js";
import { takeKey } from "../core/idempotency.js";
import { isSharedComputer, me, wasSignedOut } from "../core/identity.js";
import { restorePlayer } from "../core/remembering.js";
import { replay } from "../rules/game.js";
import { lastSeen } from "../today/snapshot.js";
import { keptRuleset } from "./device.js";
import { LAST_OFFLINE_NUMBER, numberedDeck } from "./numbered.js";
import * as outbox from "./outbox.js";
import * as saved from "./saved.js";

/** @param {string} id An attempt's, or a draft's. */
export async function resume(id) {
  // A shared computer learns from the server who is playing.
  if (!saved.findAttempt(id)) await restorePlayer();
  await outbox.upgrade();
  const game = saved.findAttempt(id);
  if (game?.isDraft || game?.refusal) return game;
  const { id: known = id, version } = game?.attempt ?? {};
  return askOr(api.attempt(known), () => saved.findAttempt(id), version);
}

/** @param {string} id A challenge's. */
export async function enter(id) {
  await outbox.upgrade();
  const underWay = () =>
    saved.myGames().find(({ attempt }) => attempt.challenge === id && !attempt.finished);
  const game = underWay();
  if (game && saved.isUnsent(game)) return resume(game.key);
  return askOr(api.enter(id), () => underWay() ?? draftChallenge(id)).catch(sayWhyNot);
}

/** @param {string} ruleset @param {number} number */
export const practise = (ruleset, number) =>
  askOr(api.practise(ruleset, number), () => draftNumbered(ruleset, number)).catch(sayWhyNot);

/**
 * The server's answer, unless it fails or is slow and this device can do without it.
 * @param {Promise<Api.Attempt>} asked
 * @param {() => SavedGame | null | undefined} here
 * @param {number} [version] As saved when it was asked for.
 * @returns {Promise<SavedGame>}
 */
async function askOr(asked, here, version) {
  const player = me();
  const hasLeft = () => player !== null && player.id !== me()?.id;
  const attempt = await unlessLost(asked).catch((error) => {
    if (!(error instanceof ApiError && error.isOutcomeUnknown)) throw error;
  });
  const game = !attempt && !hasLeft() && here();
  if (game) return game;
  const answer = await asked;
  // Saved now, it would be shown to the next player, and replace its own player's unsent steps.
  if (hasLeft()) throw new ApiError({ code: "signed_out", status: 401 });
  return outbox.receive(answer, version);
}

/**
 * Resolves with nothing as soon as any request finds the league slow or out of reach.
 * @template Answer
 * @param {Promise<Answer> | undefined} asked
 * @returns {Promise<Answer | void>}
 */
export function unlessLost(asked) {
  const over = new AbortController();
  const lost = new Promise((resolve) =>
    connection.addEventListener("lost", () => resolve(undefined), { signal: over.signal }),
  );
  return Promise.race([asked, lost]).finally(() => over.abort());
}

/** @param {unknown} error @returns {never} */
function sayWhyNot(error) {
  throw codeOf(error) === "offline" ? new ApiError({ code: "needs_network" }) : error;
}

/** @param {string} id */
function draftChallenge(id) {
  const { challenges = [], results = [] } = lastSeen() ?? {};
  const challenge = challenges.find((each) => each.id === id);
  if (!challenge?.deck) return null;
  const { deck, date, ends_at, void: isVoid } = challenge;
  // Until its start has arrived, a game's deadline is the end of its day.
  const facts = { challenge: id, date, closes_at: ends_at, void: isVoid };
  const known = [...results, ...saved.myGames().map(({ result }) => result)];
  const ranked = !known.some((result) => result?.challenge === id);
  return draft(challenge, deck, { ...facts, ranked });
}

/** @param {string} ruleset @param {number} number */
function draftNumbered(ruleset, number) {
  if (number < 1 || number > LAST_OFFLINE_NUMBER) return null;
  const unsolved = { par: null, par_proven: false, difficulty: null, winnable: null };
  const deal = { ruleset, par_uses_hindsight: false, ...unsolved };
  return draft(deal, numberedDeck(number), { number });
}

/** @param {Api.DealFacts} deal @param {string[]} deck @param {Partial<Api.Attempt>} facts */
function draft(deal, deck, facts) {
  const ruleset = keptRuleset(deal.ruleset);
  // With nobody known to be playing, the game would go to whoever signs in next.
  const isOwnerUnknown = !me() && (isSharedComputer() || wasSignedOut());
  if (!ruleset || ruleset.hidden_cards || isOwnerUnknown) return null;
  const game = saved.fresh(draftAttempt(deal, deck, facts));
  const { number } = facts;
  const startKey = number ? takeKey("/attempts", { ruleset: deal.ruleset, number }) : undefined;
  outbox.add({ ...game, isDraft: true, startKey });
  return saved.find(game.key);
}

/** Shaped as an attempt's, so that it has an address like any game, but never one of the server's. */
function draftId() {
  const digits = crypto.getRandomValues(new Uint8Array(12));
  return `00000000-0000-0000-0000-${[...digits].map((digit) => digit % 10).join("")}`;
}

/**
 * An untouched game, as the server would describe it.
 * @param {Api.DealFacts} deal
 * @param {string[]} deck
 * @param {Partial<Api.Attempt>} facts
 * @returns {Api.Attempt}
 */
export function draftAttempt(deal, deck, facts) {
  const { ruleset, par, par_proven, par_uses_hindsight, difficulty, winnable } = deal;
  const { position, score, legalMoves, effects } = replay({ ruleset, deck });
  return {
    ...{ ruleset, par, par_proven, par_uses_hindsight, difficulty, winnable, deck },
    ...{ challenge: null, date: null, event: null, round: null, number: null, closes_at: null },
    ...{ void: false, ranked: false, finished: false, in_duel: false, target: null, puzzle: null },
    ...{ daily_date: null, version: 0, undos: 0, moves: [], start_ply: 0, can_undo: false },
    ...{ position, score, best_score: score, legal_moves: legalMoves, effects },
    id: draftId(),
    ...facts,
  };
}
