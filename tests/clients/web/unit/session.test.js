import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { afterEach, beforeEach, mock, test } from "node:test";

import {
  create,
  forgetOthersRequests,
} from "../../../../clients/web/static/web/js/core/idempotency.js";
import { connection } from "../../../../clients/web/static/web/js/core/http.js";
import { become } from "../../../../clients/web/static/web/js/core/identity.js";
import { namesAfter, save } from "../../../../clients/web/static/web/js/core/storage.js";
import { withGamesHere } from "../../../../clients/web/static/web/js/play/device.js";
import * as numbered from "../../../../clients/web/static/web/js/play/numbered.js";
import { practise, resume } from "../../../../clients/web/static/web/js/play/opening.js";
import * as outbox from "../../../../clients/web/static/web/js/play/outbox.js";
import { dilemmaOf } from "../../../../clients/web/static/web/js/play/refused.js";
import * as saved from "../../../../clients/web/static/web/js/play/saved.js";
import { Session } from "../../../../clients/web/static/web/js/play/session.js";
import { replay } from "../../../../clients/web/static/web/js/rules/game.js";

const ANN = { id: 1, token: "ann" };
const stored = new Map();
let isStoreFull, leaving;
let games = 0;

globalThis.addEventListener = () => {};
globalThis.localStorage = new Proxy(
  {
    getItem: (key) => stored.get(key) ?? null,
    removeItem: (key) => stored.delete(key),
    setItem(key, value) {
      if (isStoreFull) throw new Error("QuotaExceededError");
      stored.set(key, value);
    },
  },
  {
    ownKeys: () => [...stored.keys()],
    getOwnPropertyDescriptor: () => ({ enumerable: true, configurable: true }),
  },
);

beforeEach(() => {
  [isStoreFull, leaving] = [false, new AbortController()];
  mock.timers.enable({ apis: ["setTimeout"] });
  become(ANN);
});
afterEach(() => {
  for (const key of namesAfter("saved.")) save(`saved.${key}`, null);
  leaving.abort();
  mock.timers.reset();
});

/** Let this much time pass, and whatever it sets off run to its end. */
async function after(ms) {
  mock.timers.tick(ms);
  for (let turn = 0; turn < 20; turn++) await new Promise(setImmediate);
}

/** One game's routes. `fault` is "lost request", "lost reply" or the code of a refusal. */
class Server {
  batches = [];
  #last = "";

  constructor(facts) {
    const deal = { ruleset: "accordion", deck: numbered.numberedDeck(1), start_ply: 0 };
    const state = { moves: [], score: 52, best_score: 52, version: 0, finished: false };
    const kind = { challenge: "daily", ranked: true, closes_at: null };
    this.attempt = { id: `game-${++games}`, ...deal, ...state, ...kind, ...facts };
    globalThis.fetch = async (url, { body }) => {
      if (this.fault === "lost request") throw new TypeError("Failed to fetch");
      const reply = body ? this[url.split("/").at(-1)](JSON.parse(body)) : this.attempt;
      if (this.fault === "lost reply") throw new TypeError("Failed to fetch");
      return Response.json(reply, { status: reply.code ? 409 : 200 });
    };
  }

  steps({ version, steps }) {
    this.batches.push(steps);
    if (`${version} ${steps}` === this.#last) return this.attempt;
    if (version !== this.attempt.version) return { code: "stale_version" };
    if (this.fault?.includes("_")) return { code: this.fault };
    this.#last = `${version} ${steps}`;
    for (const step of steps) {
      const { moves, score } = replay(this.attempt).after(step);
      const best_score = Math.min(score, this.attempt.best_score);
      this.attempt = { ...this.attempt, moves, score, best_score, version: ++version };
    }
    return this.attempt;
  }

  finish({ version, best }) {
    if (version !== this.attempt.version) return { code: "stale_version" };
    return { score: best ? this.attempt.best_score : this.attempt.score, ranked: true };
  }

  /** As another device: the last legal move each time, where `play` makes the first. */
  playElsewhere(moves, pick = -1) {
    for (let made = 0; made < moves; made++) {
      const move = replay(this.attempt).legalMoves.at(pick);
      this.steps({ version: this.attempt.version, steps: [move] });
    }
  }
}

function sitDown(facts) {
  const server = new Server(facts);
  const ignore = () => {};
  const listener = { changed: ignore, stepped: ignore, finished: ignore, lapsed: mock.fn() };
  const session = new Session(outbox.receive(server.attempt), listener, leaving.signal);
  session.start();
  const play = (moves) => {
    for (let made = 0; made < moves; made++)
      session.act({ type: "move", move: session.view.legalMoves[0] });
  };
  return { server, session, play, listener };
}

const sizes = (server) => server.batches.map((batch) => batch.length);

test("a deal made offline is the server's deal of that number", () => {
  const vectors = readFileSync(new URL("../../../vectors/decks.txt", import.meta.url), "utf8");
  const decks = vectors
    .trim()
    .split("\n")
    .map((line) => line.split(": "));
  const offline = decks.filter(([number]) => number <= numbered.LAST_OFFLINE_NUMBER);
  assert.equal(offline.length, 5);
  for (const [number, deck] of offline)
    assert.equal(numbered.numberedDeck(Number(number)).join(" "), deck);
});

test("steps go after 25 of them, or a minute after the first", async () => {
  const { server, session, play } = sitDown();
  play(24);
  await after(59_000);
  assert.deepEqual([session.view.score, sizes(server)], [28, []]);
  play(1);
  await after(0);
  session.act({ type: "undo" });
  await after(59_000);
  session.act({ type: "redo" });
  assert.deepEqual(sizes(server), [25]);
  await after(1000);
  assert.deepEqual([sizes(server), session.isSettled], [[25, 2], true]);
});

for (const [when, facts] of Object.entries({
  "in a round": { event: "club-night" },
  "in a puzzle": { puzzle: {} },
  "just before closing": { closes_at: new Date(Date.now() + 4 * 60_000).toISOString() },
})) {
  test(`a step goes at once ${when}`, () => {
    const { server, play } = sitDown(facts);
    play(1);
    assert.deepEqual(sizes(server), [1]);
  });
}

test("after a lost reply the very same batch goes again, and then the rest", async () => {
  const { server, session, play } = sitDown();
  server.fault = "lost reply";
  play(2);
  outbox.sendAll();
  await after(0);
  play(3);
  server.fault = null;
  await after(5000);
  assert.deepEqual([sizes(server), server.attempt.moves], [[2, 2, 3], session.view.moves]);
});

test("a long game offline goes in batches that the server takes", async () => {
  const { server, session, play } = sitDown();
  server.fault = "lost request";
  for (let round = 0; round < 150; round++) {
    play(1);
    session.act({ type: "undo" });
  }
  await after(0);
  session.act({ type: "finish", best: true, score: 51 });
  server.fault = null;
  await after(5000);
  assert.deepEqual([sizes(server), session.saved.result.score], [[200, 100], 51]);
});

test("a score other than the one confirmed is not finished", () => {
  const { session, play } = sitDown();
  play(1);
  session.act({ type: "finish", best: false, score: 52 });
  assert.deepEqual([session.refusal.reason, session.isOver], ["changed", false]);
});

test("a batch that arrived unanswered, and was played on from elsewhere, asks nothing", async () => {
  const { server, session, play } = sitDown();
  server.fault = "lost reply";
  play(2);
  outbox.sendAll();
  await after(0);
  server.fault = null;
  server.playElsewhere(3);
  await after(5000);
  assert.deepEqual([session.saved.refusal, session.view.moves], [null, server.attempt.moves]);
});

test("keeping this device's game over another's keeps its best position and its ending", async () => {
  const { server, session, play } = sitDown();
  server.playElsewhere(2);
  play(5);
  session.act({ type: "undo" });
  const { moves } = session.view;
  session.act({ type: "finish", best: true, score: 47 });
  await after(0);
  assert.equal(session.saved.result, null);
  outbox.add(dilemmaOf(session.saved).options.here, true);
  await after(0);
  assert.deepEqual([server.attempt.moves, session.saved.result.score], [moves, 47]);
});

test("an ending is asked for again if the other device's best would count instead", async () => {
  const { server, session, play } = sitDown();
  server.playElsewhere(4);
  play(2);
  session.act({ type: "undo" });
  session.act({ type: "finish", best: true, score: 50 });
  await after(0);
  outbox.add(dilemmaOf(session.saved).options.here, true);
  await after(0);
  assert.deepEqual([session.isOver, session.view.score, session.bestScore], [false, 51, 48]);
});

test("a card that another device has dealt leaves only its game", () => {
  const deal = { ruleset: "golf", deck: numbered.numberedDeck(1), start_ply: 0, best_score: 35 };
  const latest = { ...deal, moves: ["deal"] };
  const drawn = { moves: ["7S"], score: 34 };
  const refusal = { code: "stale_version", latest };
  const { kind, options } = dilemmaOf({ ...saved.fresh({ ...deal, moves: [] }), drawn, refusal });
  assert.deepEqual([kind, Object.keys(options)], ["dealt", ["there"]]);
});

test("steps that miss closing can go on as practice, or give way to the result", async () => {
  const { server, session, play } = sitDown();
  play(1);
  await after(60_000);
  server.fault = "challenge_closed";
  play(2);
  await after(60_000);
  const { practice, result } = dilemmaOf(session.saved).options;
  assert.deepEqual([practice.steps, practice.attempt.ranked], [session.view.moves, false]);
  outbox.add(result);
  await after(0);
  assert.equal(session.saved.result.score, 51);
});

test("with the browser's store full, each step goes at once", async () => {
  const { server, session, play } = sitDown();
  isStoreFull = true;
  play(1);
  assert.deepEqual([sizes(server), saved.isAtRisk(session.saved)], [[1], true]);
  await after(0);
  assert.deepEqual([session.view.score, saved.isAtRisk(session.saved)], [51, false]);
});

test("a player who leaves keeps only unsent steps here, which nobody else sees or sends", async () => {
  sitDown();
  const { server, session, play } = sitDown();
  play(2);
  become({ id: 2, token: "bo" });
  saved.forgetOthersGames();
  outbox.sendAll();
  await after(60_000);
  assert.deepEqual([saved.myGames(), sizes(server)], [[], []]);
  assert.deepEqual(namesAfter("saved."), [session.attempt.id]);
  become(ANN);
  outbox.sendAll();
  assert.deepEqual(sizes(server), [2]);
});

test("a hint waits for a move made meanwhile, and blames the network only if it is lost", async () => {
  const { server, session, play } = sitDown();
  play(1);
  const settling = session.settle();
  play(1);
  assert.deepEqual([await settling, sizes(server)], [true, [1, 1]]);
  server.playElsewhere(1);
  play(2);
  assert.equal(await session.settle(), false);
  outbox.add(dilemmaOf(session.saved).options.here);
  server.fault = "lost request";
  await assert.rejects(session.settle(), { code: "offline" });
  server.fault = null;
  await after(5000);
});

const inMinutes = (minutes) => new Date(Date.now() + minutes * 60_000).toISOString();

/** A round whose time runs out here, while the reply to its last step is lost. */
async function timeUpUnanswered(confirmedMoves) {
  const table = sitDown({ event: "club-night", par_proven: false, closes_at: inMinutes(1) });
  const { server, session, play } = table;
  play(confirmedMoves);
  await after(0);
  server.fault = "lost reply";
  play(1);
  await after(0);
  server.fault = null;
  server.attempt = { ...server.attempt, closes_at: inMinutes(-1) };
  saved.put({ ...session.saved, attempt: { ...session.attempt, closes_at: inMinutes(-1) } });
  return table;
}

test("a round that was given more time is not finished, though a reply was lost", async () => {
  const { server, session } = await timeUpUnanswered(1);
  server.attempt = { ...server.attempt, closes_at: inMinutes(5) };
  await session.finishAtTimeUp();
  await after(5000);
  assert.deepEqual([session.saved.result, session.isOver, session.view.score], [null, false, 50]);
});

test("a round's only move counts at time up, though its reply was lost", async () => {
  const { session, listener } = await timeUpUnanswered(0);
  await session.finishAtTimeUp();
  await after(5000);
  const { result, notice } = session.saved;
  assert.deepEqual([listener.lapsed.mock.callCount(), result?.score, notice], [0, 51, null]);
});

for (const when of ["before", "after"])
  test(`a round that is found to have diverged ${when} its time is up gets its result`, async () => {
    const { server, session, play } = sitDown({ event: "club-night", closes_at: inMinutes(1) });
    server.playElsewhere(2);
    if (when === "after") server.fault = "lost request";
    play(1);
    await after(0);
    assert.equal(Boolean(session.saved.refusal), when === "before");
    server.fault = null;
    server.attempt = { ...server.attempt, closes_at: inMinutes(-1) };
    saved.put({ ...session.saved, attempt: { ...session.attempt, closes_at: inMinutes(-1) } });
    await session.finishAtTimeUp();
    await after(5000);
    const { result, refusal, notice } = session.saved;
    assert.deepEqual([result?.score, refusal, notice], [50, null, "timeUp"]);
  });

test("a game that arrives after its player has left is not saved for the next", async () => {
  const { server, session, play } = sitDown();
  play(2);
  let reply;
  globalThis.fetch = () => new Promise((resolve) => (reply = resolve));
  const opening = resume(session.attempt.id);
  await after(0);
  become({ id: 2, token: "bo" });
  reply(Response.json(server.attempt));
  await assert.rejects(opening, { code: "signed_out" });
  assert.deepEqual(saved.myGames(), []);
  become(ANN);
  assert.equal(saved.find(session.attempt.id).steps.length, 2);
});

test("each game begun offline on one deal starts one game, even if its start got through", async () => {
  save("today", { player: ANN.id, today: { rulesets: [{ id: "accordion" }] } });
  const keys = [];
  globalThis.fetch = async (url, { headers }) => {
    keys.push(headers.get("Idempotency-Key"));
    throw new TypeError("Failed to fetch");
  };
  await practise("accordion", 1);
  await practise("accordion", 1);
  await after(0);
  await after(5000);
  assert.ok(keys.length > 4);
  assert.deepEqual([saved.myGames().length, new Set(keys).size], [2, 2]);
});

test("offline, a ranked game is not offered once Today has shown that it is over", () => {
  const [yesterday, date] = ["2030-01-01", "2030-01-02"];
  save("today", { player: ANN.id, today: { date, results: [{ challenge: "won elsewhere" }] } });
  sitDown({ challenge: "closed", date: yesterday });
  sitDown({ challenge: "won elsewhere", date });
  sitDown({ challenge: "begun since", date });
  sitDown({ challenge: "from the archive", date: yesterday, ranked: false });
  sitDown({ challenge: "unsent", date: yesterday }).play(1);
  const { attempt: listed } = sitDown({ challenge: "in its grace", date: yesterday }).session;
  connection.dispatchEvent(new Event("lost"));
  const offered = withGamesHere([listed]).map(({ challenge }) => challenge);
  connection.dispatchEvent(new Event("alive"));
  assert.deepEqual(offered.sort(), ["begun since", "from the archive", "in its grace", "unsent"]);
});

test("what a player typed into an unanswered request leaves with them", async () => {
  new Server().fault = "lost request";
  await assert.rejects(create("/groups", { name: "Ann's family" }));
  const isStored = () => [...stored.keys()].some((name) => name.includes("family"));
  forgetOthersRequests();
  assert.ok(isStored());
  become(null);
  forgetOthersRequests();
  assert.ok(!isStored());
});

test("a computer that is marked as shared keeps no copy of its player's Today", () => {
  save("today", { player: ANN.id, today: {} });
  become(ANN);
  assert.ok(stored.has("patience.today"));
  become(ANN, true);
  assert.ok(!stored.has("patience.today"));
  become(null, false);
});
