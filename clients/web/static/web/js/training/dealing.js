/** A new practice deal, of the kind that the player last asked for. */

import { go } from "../core/router.js";
import { load, save } from "../core/storage.js";
import { practise } from "./api.js";

/** The kinds of deal that are not a difficulty. */
export const [LIKE_DAILY, ANY_SHUFFLE] = ["daily", "shuffle"];

/** @returns {string} */
export const chosenKind = () => load("practice.kind") ?? LIKE_DAILY;

/** @param {string} kind */
export const chooseKind = (kind) => save("practice.kind", kind);

/** @param {string} ruleset @param {number | null} number @param {AbortSignal} signal */
export async function dealPractice(ruleset, number, signal, kind = chosenKind()) {
  const wish =
    number || kind === ANY_SHUFFLE
      ? { number }
      : { like_daily: true, difficulty: kind === LIKE_DAILY ? undefined : kind };
  await go(`/game/${(await practise({ ruleset, ...wish }, signal)).id}`);
}
