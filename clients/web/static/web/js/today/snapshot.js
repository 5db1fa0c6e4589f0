/** The last reply of `GET /today`, so that the front page need not wait for the next. */

import { get } from "../core/api.js";
import { msUntil } from "../core/clock.js";
import { isSharedComputer, me } from "../core/identity.js";
import { load, save } from "../core/storage.js";

/** @type {{player: number | null, today: Api.Today} | null} A shared computer has only this. */
let inMemory = null;

const playerId = () => me()?.id ?? null;

/** @returns {Promise<Api.Today>} */
export async function fetchToday() {
  const player = playerId();
  const today = await get("/today");
  if (player === playerId()) store(today);
  return today;
}

/** @param {Api.Today} today */
function store(today) {
  inMemory = { player: playerId(), today };
  save("today", isSharedComputer() ? null : inMemory);
}

const stored = () => load("today") ?? inMemory;

/**
 * My copy with a game that was finished here, which spares the league its costliest reply.
 * @param {Api.Submission} result
 * @returns {Api.Today | null} Null if there is no copy of mine for this day.
 */
export function todayWith(result) {
  const seen = stored();
  if (seen?.player !== result.player_id || !isCurrent(seen.today)) return null;
  /** @type {Api.Today} */
  const today = { ...seen.today };
  today.games = today.games.filter(({ id }) => id !== result.attempt);
  if (result.ranked && today.challenges.some(({ id }) => id === result.challenge)) {
    today.results = [result, ...today.results.filter(({ id }) => id !== result.id)];
    today.has_played = true;
  }
  store(today);
  return today;
}

/** @returns {Api.Today | null} What this player saw last, of whatever day. */
export function lastSeen() {
  const seen = stored();
  // A visitor's copy holds nothing private, and their first game makes them a guest.
  return seen && [null, playerId()].includes(seen.player) ? seen.today : null;
}

/** @param {Api.Today} today */
export const isCurrent = ({ challenges }) =>
  challenges.length > 0 && msUntil(challenges[0].ends_at) > 0;
