/** The last reply of `GET /today`, so that the front page need not wait for the next. */

/** @import {Today} from "../core/shapes.js" */
import { get } from "../core/api.js";
import { msUntil } from "../core/clock.js";
import { isSharedComputer, me } from "../core/identity.js";
import { load, save } from "../core/storage.js";

/** @type {{player: number | null, today: Today} | null} A shared computer has only this. */
let inMemory = null;

const playerId = () => me()?.id ?? null;

/** @returns {Promise<Today>} */
export async function fetchToday() {
  const player = playerId();
  const today = await get("/today");
  if (player === playerId()) {
    inMemory = { player, today };
    save("today", isSharedComputer() ? null : inMemory);
  }
  return today;
}

/** @returns {Today | null} What this player saw last, of whatever day. */
export function lastSeen() {
  const seen = load("today") ?? inMemory;
  // A visitor's copy holds nothing private, and their first game makes them a guest.
  return seen && [null, playerId()].includes(seen.player) ? seen.today : null;
}

/** @param {Today} today */
export const isCurrent = ({ challenges }) =>
  challenges.length > 0 && msUntil(challenges[0].ends_at) > 0;
