/** What releases before 2.0 left in this browser: unsent steps, and moves to redo. */

/** @import {SavedGame} from "./saved.js" */
import * as api from "../core/api.js";
import { nullOn } from "../core/http.js";
import { me } from "../core/identity.js";
import { load, namesAfter, save } from "../core/storage.js";
import { replay, RESTART, UNDO } from "../rules/game.js";
import * as saved from "./saved.js";

const FINISH = "finish";

/** @param {(game: SavedGame) => void} send */
export async function readReleasedGames(send) {
  for (const id of new Set([...namesAfter("outbox."), ...namesAfter("game.")])) {
    const unsent = load(`outbox.${id}`) ?? moveInFlight(id);
    if (unsent && unsent.player !== me()?.id) continue;
    const attempt = await api.attempt(id).catch(nullOn("not_found"));
    // The first release did not say whose a game was, so its player may yet sign in.
    if (!attempt && moveInFlight(id)) continue;
    const newer = saved.findAttempt(id);
    if (newer && saved.isUnsent(newer)) continue;
    const redo = load(`game.${id}`)?.line ?? [];
    save(`outbox.${id}`, null);
    save(`game.${id}`, null);
    if (attempt && (unsent || !attempt.finished))
      send({ ...saved.fresh(attempt), redo, ...(unsent && unsentPart(attempt, unsent)) });
  }
}

/**
 * Release 1.0.0 saved a step in flight and a queue of taps. Only a move in flight is sure to have
 * been drawn, so the rest is dropped.
 * @param {string} id
 */
function moveInFlight(id) {
  const { version, step } = load(`game.${id}`) ?? {};
  const isMove = step && ![UNDO, RESTART, FINISH].includes(step);
  return isMove ? { player: me()?.id, version, steps: [step], view: null } : null;
}

/**
 * @param {Api.Attempt} attempt
 * @param {{version: number, steps: string[], view: saved.Line | null}} unsent
 */
function unsentPart(attempt, { version, steps: all, view }) {
  const steps = all.filter((step) => step !== FINISH);
  const toCome = steps.slice(attempt.version - version);
  const { moves, score } =
    view ?? toCome.reduce((game, step) => game.after(step) ?? game, replay(attempt));
  return {
    attempt: { ...attempt, version, finished: false },
    steps,
    sent: Math.min(1, steps.length), // they went one at a time
    drawn: { moves, score },
    best: score < attempt.best_score ? { moves, score } : null,
    ending: all.includes(FINISH) ? { best: false, score } : null,
  };
}
