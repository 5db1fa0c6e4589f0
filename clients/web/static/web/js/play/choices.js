/** What a tap or a drop means. It is read off a game's `effects`, so no rule is known here. */

import { STOCK, WASTE } from "../table/layouts/keys.js";

/** @typedef {{type: "tap", key: string} | {type: "drop", key: string, to: string}} Gesture */
/** @typedef {{move?: string, select?: string, refuse?: string}} Choice Empty: put the card down. */

/**
 * The card that a move is made with.
 * @param {Api.Effect} effect
 */
export const sourceOf = (effect) => effect.card ?? STOCK;

/** @param {Api.Effects} effects @param {string | null} key */
export const movesFrom = (effects, key) =>
  Object.keys(effects).filter((move) => sourceOf(effects[move]) === key);

/** @param {Api.Effects} effects @param {string | null} key */
export const targetsOf = (effects, key) => movesFrom(effects, key).map((move) => effects[move].to);

/**
 * @param {Gesture} gesture
 * @param {Api.Effects} effects
 * @param {string | null} selected
 * @returns {Choice}
 */
export function choose(gesture, effects, selected) {
  const { key } = gesture;
  /** @param {string | null} from @param {string} to */
  const between = (from, to) => movesFrom(effects, from).find((move) => effects[move].to === to);

  const completed = gesture.type === "drop" ? between(key, gesture.to) : between(selected, key);
  if (completed) return { move: completed };
  const moves = movesFrom(effects, key);
  if (gesture.type === "drop" || !moves.length) return { refuse: key };
  if (key === STOCK || effects[moves[0]].to === WASTE) return { move: moves[0] };
  if (key !== selected) return { select: key };
  return moves.length === 1 ? { move: moves[0] } : {};
}
