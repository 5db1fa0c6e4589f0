/** Keeping a page of an event in step with the server, and with its clock. */

/** @import {Child} from "../core/dom.js" */
/** @import {GameProgress, LeagueEvent} from "../core/shapes.js" */
import * as api from "../core/api.js";
import { everyTick, formatClock, msUntil } from "../core/clock.js";
import { h, update } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { followEvent, throttled } from "../core/live.js";
import { redraw } from "../core/router.js";
import { keepFresh, pause } from "../core/waiting.js";
import { announce } from "../ui/notices.js";
import { formatMinutes, MINUTES_IN } from "./words.js";

/** Each entrant's page rests this long for each entrant, so together they ask at a steady rate. */
const REST_MS = 40;
const LONGEST_REST_MS = 20_000;
const FRAME_MS = 1000;
/** Everybody needs to learn of a change to these at once. */
const TURNING = /** @type {const} */ (["status", "opens_at", "closes_at", "final"]);

/**
 * @template Details
 * @typedef {object} Watched
 * @property {(event: LeagueEvent) => Promise<Details>} load What the page needs besides the event.
 * @property {(event: LeagueEvent, details: Details, live: Live) => Child} draw
 * @property {boolean} [eager] Follows every change, however large the event is.
 * @property {boolean} [animated] What it draws depends on the time, and on the games under way.
 */
/** @typedef {{games: GameProgress[], refresh: () => Promise<void>}} Live */

/**
 * @template Details
 * @param {LeagueEvent} event
 * @param {Watched<Details>} page
 * @param {AbortSignal} signal
 */
export async function watchEvent(event, { load, draw, eager, animated }, signal) {
  const element = h("div", "parts");
  let details = await load(event);
  let revision = "";
  /** @type {Live} */
  const live = { games: [], refresh: throttled(reload, signal, redraw) };
  const refreshInTurn = throttled(async () => {
    live.refresh();
    await pause(Math.min(event.entrants * REST_MS, LONGEST_REST_MS), signal);
  }, signal);

  async function reload() {
    const fresh = await api.event(event.id);
    details = await load(fresh);
    if (fresh.status !== event.status && fresh.status === "open") announce(t("event.opened"));
    if (fresh.status !== event.status && fresh.status === "closed") announce(t("event.closed"));
    event = fresh;
    show();
  }
  function show() {
    setClocks(element);
    update(element, draw(event, details, live));
  }

  show();
  if (animated) keepFresh(async () => show(), FRAME_MS, signal);
  everyTick(() => {
    setClocks(element);
    if (isOutOfDate(event)) live.refresh();
  }, signal);
  /** @param {import("../core/shapes.js").Progress} state */
  function receive(state) {
    const turned = TURNING.some((name) => state[name] !== event[name]);
    if (state.revision !== revision || turned) (eager || turned ? live.refresh : refreshInTurn)();
    [revision, live.games] = [state.revision, state.progress];
  }
  followEvent(event.id, receive, signal, redraw);
  return element;
}

/** @param {LeagueEvent} event Whether a moment has passed that was ahead when it was fetched. */
function isOutOfDate({ status, now, opens_at, closes_at, me }) {
  const moments = [opens_at, closes_at, me?.closes_at].flatMap((moment) => moment ?? []);
  const due = moments.some((at) => Date.parse(at) > Date.parse(now) && msUntil(at) <= 0);
  return due && status !== "cancelled";
}

/**
 * The time until a moment. It runs inside `watchEvent`.
 * @param {string} label
 * @param {string} moment
 */
export function clockTo(label, moment) {
  const time = h("time", { role: "timer", datetime: moment }, timeUntil(moment));
  return h("p", "event-clock", h("span", "muted", label), time);
}

/** @param {Element} parent */
function setClocks(parent) {
  for (const time of parent.querySelectorAll("time")) {
    const text = timeUntil(time.dateTime);
    if (time.textContent !== text) time.textContent = text;
  }
}

/** @param {string} moment */
function timeUntil(moment) {
  const minutes = msUntil(moment) / 60_000;
  if (minutes < MINUTES_IN.day) return formatClock(msUntil(moment));
  return formatMinutes(minutes - (minutes % MINUTES_IN.hour));
}
