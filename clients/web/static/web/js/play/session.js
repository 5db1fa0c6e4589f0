/**
 * A game in step with the server.
 *
 * One step (a move, an undo or the finish) is in flight at a time, and is shown at once. Whatever
 * the player does meanwhile waits in a queue, because only the reply says what is legal next. The
 * step and the queue are saved before anything is sent, and the server takes a repeated step as a
 * no-op, so after any interruption the step is simply sent again.
 */

/** @import {Attempt, Effects, Position, Submission} from "../core/shapes.js" */
import { codeOf } from "../core/http.js";
import { load, save } from "../core/storage.js";
import { retry } from "../core/waiting.js";
import { layoutOf } from "../table/layouts/index.js";
import { choose } from "./choices.js";

/**
 * @typedef {import("./choices.js").Gesture
 *   | {type: "move", move: string}
 *   | {type: "undo" | "redo" | "restart" | "finish" | "deselect"}} Intent
 */
/** @typedef {Pick<typeof import("../core/api.js"), "attempt" | "play" | "undo" | "finish">} Server */
/**
 * @typedef {object} Listener
 * @property {() => void} changed
 * @property {(step: string) => void} confirmed
 * @property {(key: string) => void} refused A card was tapped that cannot move.
 * @property {(error: unknown) => void} failed
 * @property {(submission: Submission) => void} finished
 */

export const UNDO = "undo";
export const RESTART = "restart";
const FINISH = "finish";

export class Session {
  /** @type {string | null} */
  selected = null;
  /** @type {string | null} */
  #step = null;
  /** @type {Intent[]} */
  #queue = [];
  /**
   * The moves made, and beyond them those undone.
   * @type {string[]}
   */
  #line = [];
  /**
   * Positions by the moves that led to them, so that an undo too shows at once.
   * @type {Map<string, Attempt>}
   */
  #seen = new Map();
  #server;
  #listener;
  #signal;

  /**
   * @param {Attempt} attempt
   * @param {Server} server
   * @param {Listener} listener
   * @param {AbortSignal} signal
   */
  constructor(attempt, server, listener, signal) {
    this.attempt = attempt;
    this.#server = server;
    this.#listener = listener;
    this.#signal = signal;
  }

  /** Carry on from whatever an earlier visit left unsent. */
  start() {
    const saved = load(this.#storageName);
    const { version, moves } = this.attempt;
    this.#line = saved?.line ?? [];
    this.#accept(this.attempt);
    const neverArrived = saved?.step && version === saved.version;
    const arrived =
      version === saved?.version + 1 && [UNDO, RESTART, moves.at(-1)].includes(saved.step);
    if (neverArrived || arrived) this.#queue = saved.queue;
    if (neverArrived) this.#send(saved.step);
    this.#advance();
  }

  /** @param {Intent} intent */
  act(intent) {
    this.#queue.push(intent);
    this.#advance();
  }

  /** Take in what another tab has played, or a par that has just been found. */
  async refresh() {
    const latest = await this.#server.attempt(this.attempt.id);
    if (this.#step || latest.version < this.attempt.version) return;
    if (latest.version > this.attempt.version) this.selected = null;
    this.#accept(latest);
    if (latest.finished) this.#advance();
    else this.#listener.changed();
  }

  get isSettled() {
    return this.#step === null;
  }

  /**
   * The table as it will be once the step in flight is confirmed.
   * @returns {{position: Position, score: number, effects: Effects}}
   */
  get view() {
    const { position, score, effects, moves } = this.attempt;
    if (!this.#step) return { position, score, effects };
    const effect = effects[this.#step];
    if (effect)
      return {
        position: layoutOf(position).apply(position, effect),
        score: effect.score,
        effects: {},
      };
    const earlier = this.#step === UNDO && this.#seen.get(`${moves.slice(0, -1)}`);
    return { ...(earlier || this.attempt), effects: {} };
  }

  /** The cards whose taps are waiting. */
  get waiting() {
    return this.#queue.flatMap((intent) => ("key" in intent ? [intent.key] : []));
  }

  get canUndo() {
    return this.attempt.can_undo || Boolean(this.attempt.effects[this.#step ?? ""]?.card);
  }

  get canRedo() {
    return this.#step === UNDO || Boolean(this.#redoMove);
  }

  /** @returns {string | undefined} */
  get #redoMove() {
    return this.#line[this.attempt.moves.length];
  }

  get #storageName() {
    return `game.${this.attempt.id}`;
  }

  #advance() {
    if (this.attempt.finished && !this.#step) this.#send(FINISH); // which fetches its result
    while (!this.#step && this.#queue.length)
      this.#carryOut(/** @type {Intent} */ (this.#queue.shift()));
    const worthSaving = this.#step || this.#redoMove;
    const { version } = this.attempt;
    save(
      this.#storageName,
      worthSaving ? { version, step: this.#step, queue: this.#queue, line: this.#line } : null,
    );
    this.#listener.changed();
  }

  /** @param {Intent} intent */
  #carryOut(intent) {
    const { effects, can_undo } = this.attempt;
    const { selected } = this;
    this.selected = null;
    switch (intent.type) {
      case "tap":
      case "drop": {
        const { move, select = null, refuse } = choose(intent, effects, selected);
        this.selected = select;
        if (refuse) this.#listener.refused(refuse);
        return this.#play(move);
      }
      case "move":
        return this.#play(intent.move);
      case "redo":
        return this.#play(this.#redoMove);
      case "restart":
        return can_undo && this.#send(RESTART);
      case "undo":
        return can_undo && this.#send(UNDO);
      case "finish":
        return this.#send(FINISH);
    }
  }

  /** @param {string | undefined} move */
  #play(move) {
    if (move && move in this.attempt.effects) this.#send(move);
  }

  /** @param {string} step */
  async #send(step) {
    this.#step = step;
    const [server, attempt] = [this.#server, this.attempt];
    try {
      if (step === FINISH) {
        const submission = await retry(() => server.finish(attempt), this.#signal);
        save(this.#storageName, null);
        return this.#listener.finished(submission);
      }
      const ask = () =>
        [UNDO, RESTART].includes(step)
          ? server.undo(attempt, step === RESTART)
          : server.play(attempt, step);
      this.#accept(await retry(ask, this.#signal));
    } catch (error) {
      return this.#recover(error);
    }
    this.#step = null;
    this.#listener.confirmed(step);
    this.#advance();
  }

  /**
   * The step was refused, so what waits behind it was meant for a table that never came.
   * @param {unknown} error
   */
  async #recover(error) {
    if (this.#signal.aborted) return;
    this.#listener.failed(error);
    const known = this.attempt;
    const latest = await retry(() => this.#server.attempt(known.id), this.#signal).catch(
      () => known,
    );
    // A finished game whose result was refused must not ask for it in a loop.
    if (this.#signal.aborted || known.finished) return;
    this.#accept(latest);
    this.#queue = codeOf(error) === "challenge_closed" ? [{ type: "finish" }] : [];
    this.#step = null;
    this.#advance();
  }

  /** @param {Attempt} attempt */
  #accept(attempt) {
    this.attempt = attempt;
    this.#seen.set(`${attempt.moves}`, attempt);
    if (attempt.moves.some((move, ply) => move !== this.#line[ply])) this.#line = attempt.moves;
  }
}
