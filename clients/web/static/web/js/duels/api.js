/** The API's routes for duels. */

import { ensurePlayer, get, post } from "../core/api.js";
import { me } from "../core/identity.js";

/** @type {(submission: number) => Promise<Api.DuelLink>} */
export const makeLink = (submission) => post("/duels", { submission });
/** @type {(code: string) => Promise<Api.DuelPreview>} */
export const preview = (code) => post("/duels/preview", { code });
/** @type {(code: string) => Promise<Api.DuelTurn>} */
export const join = (code) => ensurePlayer().then(() => post("/duels/join", { code }));
/** @type {(match: number | string) => Promise<Api.Duel>} */
export const duel = (match) => get(`/matches/${match}/duel`);
/** @type {(match: number) => Promise<Api.DuelTurn>} */
export const takeTurn = (match) => post(`/matches/${match}/turn`);
/** @type {(match: number) => Promise<Api.DuelTurn>} */
export const rematch = (match) => post(`/matches/${match}/rematch`);
/** @type {(query: Query) => Promise<Api.Listed<Api.Duel>>} */
export const myDuels = async (query) =>
  me() ? get("/me/duels", query) : { results: [], next: null };
