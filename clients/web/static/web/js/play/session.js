/**
 * A game on screen: what the server has confirmed, with the outbox's steps drawn on top.
 *
 * Every action is drawn, or refused with a reason. Only the server knows what is legal in a new
 * position, so a tap there is marked and waits for the reply. If that is delayed, it is refused.
 */

/** @import {Attempt, Effects, Position, Ruleset, Submission} from "../core/shapes.js" */
/** @import {Gesture} from "./choices.js" */
import * as api from "../core/api.js";
import { msUntil } from "../core/clock.js";
import { codeOf } from "../core/http.js";
import { load, save } from "../core/storage.js";
import { retry } from "../core/waiting.js";
import { layoutOf } from "../table/layouts/index.js";
import { STOCK } from "../table/layouts/keys.js";
import { choose } from "./choices.js";
import * as outbox from "./outbox.js";

/** @typedef {{best: boolean, score: number}} Ending Which position counts, and its score. */
/**
 * @typedef {Gesture
 *   | {type: "move", move: string}
 *   | {type: "finish"} & Ending
 *   | {type: "undo" | "redo" | "restart" | "deselect"}} Intent
 */
/**
 * @typedef {object} View
 * @property {string[]} moves
 * @property {Position} position
 * @property {number} score
 * @property {number} [best_score]
 * @property {boolean} can_undo
 * @property {Effects | null} effects Null until the server has said what is legal here.
 */
/**
 * @typedef {"noMove" | "noUndo" | "noRedo" | "waiting" | "unreachable" | "finished" | "changed"
 *   | "timeUp"} Reason
 */
/**
 * @typedef {object} Listener
 * @property {() => void} changed
 * @property {(step: string) => void} confirmed
 * @property {(error: unknown) => void} failed
 * @property {(submission: Submission) => void} finished
 * @property {() => void} lapsed A round's time ran out before any move, so it has no result.
 */

export class Session {
  /** @type {string | null} */
  selected = null;
  /**
   * Why the last action was refused, and the card that it was for.
   * @type {{reason: Reason, key?: string} | null}
   */
  refusal = null;
  /** @type {Gesture[]} */
  #waiting = [];
  /** @type {outbox.Unsent | null} */
  #unsent = null;
  /**
   * The moves made, and beyond them those undone.
   * @type {string[]}
   */
  #line = [];
  /**
   * Positions by the moves that led to them, so that undo and redo need no reply.
   * @type {Map<string, View>}
   */
  #seen = new Map();
  #hasLapsed = false;
  #ruleset;
  #listener;
  #signal;

  /**
   * @param {Attempt} attempt
   * @param {Ruleset} ruleset
   * @param {Listener} listener
   * @param {AbortSignal} signal
   */
  constructor(attempt, ruleset, listener, signal) {
    this.attempt = attempt;
    this.#ruleset = ruleset;
    this.#listener = listener;
    this.#signal = signal;
  }

  start() {
    const { id } = this.attempt;
    this.#line = load(`game.${id}`)?.line ?? [];
    outbox.watch(id, this.#outboxWatcher(), this.#signal);
    this.#accept(this.attempt);
  }

  /** @param {Intent} intent */
  act(intent) {
    this.refusal = null;
    this.#readOutbox(); // a tab that was asleep may have missed another's steps
    if (this.#canWait(intent)) this.#waiting.push(intent);
    // Undo takes back the latest action, which is a waiting tap if there is one.
    else if (this.#waiting.length && intent.type === "undo") this.#waiting.pop();
    else this.#carryOut(intent);
    outbox.send(this.attempt.id); // in case the tab that made the last step has been closed
    this.#update();
  }

  /** Take in what was played elsewhere, a par that has just been found, or the deal's closing. */
  async refresh() {
    const latest = await retry(() => api.attempt(this.attempt.id), this.#signal);
    if (latest.version > this.attempt.version && !outbox.unsent(latest.id)) {
      this.selected = null;
      this.#refuseWaiting("changed");
    }
    this.#accept(latest);
  }

  /** Get a round's result, unless the server says that time has been added. */
  async finishAtTimeUp() {
    this.selected = null;
    this.#waiting = [];
    this.#update();
    await this.refresh();
    if (!this.isTimeUp || this.attempt.finished) return;
    if (this.attempt.version) await this.#fetchResult();
    else this.#listener.lapsed();
  }

  /** In a round of an event, after which no step counts. */
  get isTimeUp() {
    const { event, ranked, closes_at } = this.attempt;
    return this.#hasLapsed || Boolean(event && ranked && closes_at && msUntil(closes_at) <= 0);
  }

  /** @returns {View} The table as it is drawn. */
  get view() {
    if (!this.#unsent || this.isTimeUp) return this.attempt;
    return this.#viewAfterUnsent ?? { ...this.attempt, can_undo: false, effects: null };
  }

  /** Over every position so far, drawn ones included. */
  get bestScore() {
    const unsent = this.isTimeUp ? null : this.#unsent?.view;
    return Math.min(this.attempt.best_score, this.view.score, unsent?.best_score ?? Infinity);
  }

  /** What the game will count as, once it `isOver`. */
  get finalScore() {
    return this.#unsent?.steps.at(-1) === outbox.FINISH ? this.view.score : this.bestScore;
  }

  /** The server has confirmed all that is drawn. */
  get isSettled() {
    return !this.#unsent;
  }

  get isDelayed() {
    return outbox.isDelayed(this.attempt.id);
  }

  /** A step leads to a position that this page has never had, as an undo after a reload does. */
  get isOutdated() {
    return !this.isSettled && !this.#viewAfterUnsent;
  }

  get isOver() {
    return (
      this.attempt.finished ||
      this.isTimeUp ||
      this.view.score === this.#ruleset.winning_score ||
      [outbox.FINISH, outbox.FINISH_AT_BEST].includes(this.#unsent?.steps.at(-1) ?? "")
    );
  }

  /** The cards whose taps are waiting. */
  get waiting() {
    return this.#waiting.map(({ key }) => key);
  }

  /** @returns {string | undefined} */
  get redoMove() {
    return this.#line[this.view.moves.length];
  }

  get #viewAfterUnsent() {
    const view = this.#unsent?.view;
    return view && (this.#seen.get(`${view.moves}`) ?? view);
  }

  /** Steps that another tab has sent stay drawn until the game is fetched again. */
  #readOutbox() {
    this.#unsent = outbox.unsent(this.attempt.id) ?? this.#unsent;
  }

  /** @returns {outbox.Watcher} */
  #outboxWatcher() {
    return {
      confirmed: (step, attempt) => {
        this.#accept(attempt);
        this.#listener.confirmed(step);
      },
      delayed: () => {
        this.#refuseWaiting("unreachable");
        this.#update();
      },
      rejected: (error) => this.#recover(error).catch(this.#listener.failed),
      finished: (submission) => this.#finish(submission),
      changedInAnotherTab: () => {
        this.#readOutbox();
        this.selected = null;
        this.#update();
        this.refresh().catch(this.#listener.failed);
      },
    };
  }

  /** @param {Intent} intent @returns {intent is Gesture} */
  #canWait(intent) {
    if (!("key" in intent) || this.view.effects) return false;
    // A deal cannot be undone, so none waits behind a card that the player has not yet seen.
    const isDealing = !this.view.can_undo || this.waiting.includes(STOCK);
    if (intent.key === STOCK && isDealing) return false;
    return !(this.isDelayed || this.isOutdated || this.isOver);
  }

  /** @param {Intent} intent */
  #carryOut(intent) {
    const { selected, view } = this;
    this.selected = null;
    if (intent.type === "deselect") return void (this.#waiting = []);
    if (this.isOver) return this.#refuse(this.isTimeUp ? "timeUp" : "finished");
    // Steps that another tab has sent leave the version unknown until the game is fetched again.
    if (this.isOutdated || (this.#unsent && !outbox.unsent(this.attempt.id)))
      return this.#refuseUntilReply();

    switch (intent.type) {
      case "tap":
      case "drop": {
        if (!view.effects) return this.#refuseUntilReply(intent.key);
        const { move, select = null, refuse } = choose(intent, view.effects, selected);
        this.selected = select;
        if (refuse) this.#refuse("noMove", refuse);
        return move && this.#play(move);
      }
      case "move":
        return this.#play(intent.move);
      case "redo":
        return this.redoMove ? this.#play(this.redoMove) : this.#refuse("noRedo");
      case "undo":
        return this.#goBack(outbox.UNDO, view.moves.slice(0, -1));
      case "restart":
        return this.#goBack(outbox.RESTART, view.moves.slice(0, this.attempt.start_ply));
      case "finish": {
        const score = intent.best ? this.bestScore : view.score;
        if (intent.score !== score || this.#waiting.length) return this.#refuse("changed");
        return this.#add(intent.best ? outbox.FINISH_AT_BEST : outbox.FINISH, view);
      }
    }
  }

  /** @param {string} move */
  #play(move) {
    const { effects, moves, position } = this.view;
    if (!effects) return this.#refuseUntilReply();
    const effect = effects[move];
    if (!effect) return this.#refuse("noMove");
    this.#add(move, {
      moves: [...moves, move],
      position: layoutOf(position).apply(position, effect),
      score: effect.score,
      can_undo: effect.card !== null,
      effects: null,
    });
  }

  /** @param {string} step @param {string[]} moves That stand after it. */
  #goBack(step, moves) {
    if (!this.view.can_undo) return this.#refuse("noUndo");
    const earlier = this.#seen.get(`${moves}`) ?? null;
    if (!earlier && (this.isDelayed || navigator.onLine === false))
      return this.#refuse("unreachable");
    this.#waiting = [];
    this.#add(step, earlier);
  }

  /** @param {string} step @param {View | null} view */
  #add(step, view) {
    outbox.add(this.attempt, step, view && { ...view, best_score: this.bestScore });
    this.#unsent = outbox.unsent(this.attempt.id);
  }

  /**
   * Any waiting taps go too, since they were meant to come in order.
   * @param {Reason} reason
   * @param {string} [key]
   */
  #refuse(reason, key) {
    this.refusal = { reason, key };
    this.#waiting = [];
  }

  /** @param {Reason} reason */
  #refuseWaiting(reason) {
    if (this.#waiting.length) this.#refuse(reason, this.#waiting[0].key);
  }

  /** @param {string} [key] */
  #refuseUntilReply(key) {
    this.#refuse(this.isDelayed ? "unreachable" : "waiting", key);
  }

  /** @param {Attempt} attempt From the server. Replies can overtake one another. */
  #accept(attempt) {
    // The server takes a late first move as practice. In a round it must not seem to count.
    const { event, ranked, version } = this.attempt;
    if (event && ranked && !version && !attempt.ranked) this.#hasLapsed = true;
    if (this.#hasLapsed) return this.#update();
    if (attempt.version >= this.attempt.version) this.attempt = attempt;
    this.#seen.set(`${attempt.moves}`, attempt);
    this.#unsent = outbox.unsent(attempt.id);
    while (this.#waiting.length && this.view.effects)
      this.#carryOut(/** @type {Gesture} */ (this.#waiting.shift()));
    this.#update();
    if (attempt.finished && !attempt.puzzle) this.#fetchResult().catch(this.#listener.failed);
  }

  /** @param {unknown} error Why the server refused a step. */
  async #recover(error) {
    this.#waiting = [];
    this.#listener.failed(error);
    this.#accept(this.attempt);
    await this.refresh();
    const { ranked, finished } = this.attempt;
    // The game counts at its best position, whatever the player does.
    if (codeOf(error) === "challenge_closed" && ranked && !finished) await this.#fetchResult();
  }

  async #fetchResult() {
    this.#finish(await retry(() => api.finish(this.attempt), this.#signal));
  }

  /** @param {Submission} submission */
  #finish(submission) {
    save(`game.${this.attempt.id}`, null);
    this.#listener.finished(submission);
  }

  #update() {
    const { moves } = this.view;
    if (moves.some((move, ply) => move !== this.#line[ply])) this.#line = moves;
    const mayRedo = (this.redoMove || this.isOutdated) && !this.isOver;
    save(`game.${this.attempt.id}`, mayRedo ? { line: this.#line } : null);
    this.#listener.changed();
  }
}
