/** Changes as they happen: over one WebSocket for all topics, and by polling when there is none. */

import * as api from "./api.js";
import { withBase } from "./base.js";
import { ApiError, apiUrl } from "./http.js";
import { me } from "./identity.js";
import { retry } from "./waiting.js";

const POLL_MS = 5000;
const EVENT_POLL_MS = 2000;
const SILENCE_MS = 30_000; // the server sends a heartbeat every 20 seconds
const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 20_000;

/**
 * @typedef {object} Subscriber
 * @property {string} topic
 * @property {(state: any) => void} receive
 * @property {() => void} poll
 */

/** @type {Set<Subscriber>} */
const subscribers = new Set();
/** The topics that the open socket is sending. All others are polled. */
const pushed = new Set();
/** @type {WebSocket | null} */
let socket = null;
let retryMs = FIRST_RETRY_MS;
/** For the next attempt to connect or, while there is a socket, for giving it up as dead. */
let timer = 0;

/**
 * Follow an event's progress, which changes with every move.
 * @param {string} id
 * @param {(state: Api.Progress) => void} receive Called with the first state too.
 * @param {AbortSignal} signal
 * @param {() => void} [refused] As when the player has been removed.
 */
export function followEvent(id, receive, signal, refused) {
  const topic = `events/${id}`;
  const receiveChange = whenChanged(receive);
  let isAsking = false;
  async function poll() {
    if (isAsking) return;
    isAsking = true;
    try {
      const state = await retry(() => api.eventProgress(id), signal);
      // What the socket has sent meanwhile may be newer.
      if (!pushed.has(topic)) receiveChange(state);
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof ApiError) refused?.();
      else reportError(error);
    }
    isAsking = false;
  }
  subscribe({ topic, receive: receiveChange, poll }, EVENT_POLL_MS, signal);
}

/**
 * Be told whenever what a topic stands for may have changed.
 * @param {string} topic
 * @param {() => void} changed
 * @param {AbortSignal} signal
 */
export function onChange(topic, changed, signal, pollMs = POLL_MS) {
  // An event's topic also sends every move, which changes nothing that a route would give.
  const receive = whenChanged(changed, (state) => ({ ...state, progress: null }));
  subscribe({ topic, receive, poll: changed }, pollMs, signal);
}

/**
 * @param {(state: any) => void} receive
 * @param {(state: any) => unknown} [partOf] The part that matters, if not all of it.
 * @returns {(state: any) => void}
 */
function whenChanged(receive, partOf = (state) => state) {
  let last = "";
  return (state) => {
    const before = last;
    last = JSON.stringify(partOf(state));
    if (last !== before) receive(state);
  };
}

/** @param {Subscriber} subscriber @param {number} pollMs @param {AbortSignal} signal */
function subscribe(subscriber, pollMs, signal) {
  if (signal.aborted) return;
  const { topic, poll } = subscriber;
  subscribers.add(subscriber);
  const polling = setInterval(() => pushed.has(topic) || document.hidden || poll(), pollMs);
  signal.addEventListener("abort", () => {
    clearInterval(polling);
    unsubscribe(subscriber);
  });
  if (subscribers.size > 1) return ask(topic);
  addEventListener("online", reconnect);
  addEventListener("offline", connectionLost);
  document.addEventListener("visibilitychange", reconnect);
  connect();
}

/** @param {Subscriber} subscriber */
function unsubscribe(subscriber) {
  const { topic } = subscriber;
  subscribers.delete(subscriber);
  if (!subscribers.size) return disconnect();
  if (subscribersTo(topic).length) return;
  pushed.delete(topic);
  send({ unsubscribe: topic });
}

/** @param {string} topic */
const subscribersTo = (topic) => [...subscribers].filter((each) => each.topic === topic);

/** @param {string} topic */
const ask = (topic) => send({ subscribe: topic, token: me()?.token });

/** @param {object} message */
function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function connect() {
  disconnect();
  socket = new WebSocket(location.origin.replace("http", "ws") + withBase(apiUrl("/live")));
  socket.onopen = () => new Set([...subscribers].map(({ topic }) => topic)).forEach(ask);
  socket.onmessage = ({ data }) => receiveMessage(JSON.parse(data));
  socket.onclose = connectionLost;
  setTimer(connectionLost, SILENCE_MS);
}

/** @param {{topic?: string, code?: string}} message */
function receiveMessage(message) {
  const { topic = "", code } = message;
  setTimer(connectionLost, SILENCE_MS);
  const concerned = subscribersTo(topic);
  if (code) {
    pushed.delete(topic);
    for (const { poll } of concerned) poll(); // the route's refusal says more
  } else if (concerned.length) {
    pushed.add(topic);
    retryMs = FIRST_RETRY_MS;
    for (const { receive } of concerned) receive(message);
  }
}

/** A socket can look open for long after a sleep or a change of network. */
function reconnect() {
  if (document.hidden || !subscribers.size) return;
  retryMs = FIRST_RETRY_MS;
  connect();
}

function connectionLost() {
  if (!socket) return;
  disconnect();
  // At random, or a restarted server would meet everybody at once.
  setTimer(connect, retryMs * (0.5 + Math.random()));
  retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
}

function disconnect() {
  clearTimeout(timer);
  pushed.clear();
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
}

/** @param {() => void} action @param {number} ms */
function setTimer(action, ms) {
  clearTimeout(timer);
  timer = window.setTimeout(action, ms);
}
