/** The API's routes for cups and trophies. */

import { get, list } from "../core/api.js";
import { request } from "../core/http.js";
import { create } from "../core/idempotency.js";

/** @type {(query: Query) => Promise<Api.Listed<Api.CupSummary>>} */
export const cups = (query) => get("/cups", query);
/** @type {(id: string) => Promise<Api.Cup>} */
export const cup = (id) => get(`/cups/${id}`);
/** @type {(wanted: object) => Promise<Api.Cup>} */
export const startCup = (wanted) => create("/cups", wanted);
/** @type {(id: string) => Promise<void>} */
export const cancelCup = (id) => request("DELETE", `/cups/${id}`);

/** @type {(query: Query) => Promise<Api.Trophy[]>} */
export const trophies = (query) => list("/trophies", query);
/** @type {(player: string) => Promise<Api.Trophy[]>} */
export const trophiesOf = (player) => list(`/players/${player}/trophies`);
