/**
 * A game on screen. Its rules are here, so every action is drawn at once or refused with a reason,
 * and the outbox tells the server later. Only a secret card has to be waited for.
 */

/** @import {Game} from "../rules/game.js" */
/** @import {Gesture} from "./choices.js" */
/** @import {Ending, SavedGame} from "./saved.js" */
import * as api from "../core/api.js";
import { ApiError, codeOf } from "../core/http.js";
import { retry } from "../core/waiting.js";
import { DEAL } from "../rules/deck.js";
import { replay, RESTART, UNDO } from "../rules/game.js";
import { choose } from "./choices.js";
import { unlessLost } from "./opening.js";
import * as outbox from "./outbox.js";
import * as saved from "./saved.js";

/**
 * @typedef {Gesture
 *   | {type: "move", move: string}
 *   | {type: "finish"} & Ending
 *   | {type: "undo" | "redo" | "restart" | "deselect"}} Intent
 */
/**
 * @typedef {"noMove" | "noUndo" | "noRedo" | "dealing" | "finished" | "changed" | "undecided"
 *   | "timeUp"} Reason
 */
/**
 * @typedef {object} Listener
 * @property {() => void} changed
 * @property {(step: string) => void} stepped Once it is drawn: a deal, once its card is known.
 * @property {(submission: Api.Submission) => void} finished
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
  /** For an exercise that has the server judge each move. */
  sendsAtOnce = false;
  #hasLapsed = false;
  #game;
  #listener;
  #signal;

  /** @param {SavedGame} game @param {Listener} listener @param {AbortSignal} signal */
  constructor(game, listener, signal) {
    this.saved = game;
    this.#game = gameOf(game);
    this.#listener = listener;
    this.#signal = signal;
  }

  start() {
    outbox.watch(this.saved.key, this.#signal);
    saved.onChange(() => this.#read(), this.#signal);
    this.#listener.changed();
    if (this.saved.result) this.#listener.finished(this.saved.result);
  }

  /** @param {Intent} intent */
  act(intent) {
    const seen = this.#game;
    // A tab that was asleep may have missed another's steps.
    this.#take(saved.find(this.saved.key));
    this.refusal = null;
    const step =
      `${this.#game.moves}` === `${seen.moves}` ? this.#carryOut(intent) : this.#refuse("changed");
    if (step && step !== DEAL) this.#listener.stepped(step);
    if (!step) this.#listener.changed();
  }

  /** Take in what was played elsewhere, a par that has just been found, or the deal's closing. */
  async refresh() {
    const { key, isDraft, attempt } = this.saved;
    if (isDraft) return attempt;
    const latest = await api.attempt(attempt.id);
    this.#signal.throwIfAborted();
    outbox.receive(latest, attempt.version);
    if (latest.finished) outbox.send(key);
    return latest;
  }

  /**
   * Wait until the server has answered every step, those made meanwhile too.
   * @returns {Promise<boolean>} False if it has refused some, which the player must decide on.
   */
  async settle() {
    let sending;
    while ((sending = outbox.send(this.saved.key))) {
      await unlessLost(sending);
      this.#signal.throwIfAborted();
      if (!this.isSettled && outbox.isOutOfReach()) throw new ApiError({ code: "offline" });
    }
    this.refusal = null;
    return this.isSettled;
  }

  /**
   * For a request's `catch`: a game that has moved on elsewhere is fetched, as its error says.
   * @param {unknown} error
   * @returns {Promise<never>}
   */
  catchUp = async (error) => {
    if (codeOf(error) === "stale_version") await this.refresh();
    throw error;
  };

  /** Get a round's result, unless the server says that time has been added. */
  async finishAtTimeUp() {
    this.selected = null;
    this.#listener.changed();
    // Not the saved attempt, which lacks any steps whose reply was lost.
    const latest = await retry(() => this.refresh(), this.#signal);
    const { finished, ranked, version, best_score: score } = latest;
    if (!this.isTimeUp || finished || this.attempt.finished) return;
    if (ranked && version) outbox.add({ ...this.saved, ending: { best: true, score } });
    else this.#listener.lapsed();
  }

  /** As the server last confirmed it. */
  get attempt() {
    return this.saved.attempt;
  }

  get isTimeUp() {
    return this.#hasLapsed || outbox.isTimeUp(this.attempt);
  }

  /** @returns {Game} The table as it is drawn. */
  get view() {
    return this.isTimeUp ? replay(this.attempt) : this.#game;
  }

  /** Over every position so far, drawn ones included. */
  get bestScore() {
    return this.isTimeUp ? this.attempt.best_score : saved.bestScoreOf(this.saved);
  }

  /** The server has confirmed all that is drawn. */
  get isSettled() {
    return !saved.isUnsent(this.saved);
  }

  get isOver() {
    const { attempt, ending } = this.saved;
    return attempt.finished || Boolean(ending) || this.isTimeUp || this.#endsAt(this.#game);
  }

  /** @returns {string | undefined} */
  get redoMove() {
    const [{ redo }, { moves }] = [this.saved, this.view];
    return moves.every((move, ply) => move === redo[ply]) ? redo[moves.length] : undefined;
  }

  /** @param {Game} game Where the server ends it, since nothing better exists. */
  #endsAt({ won, score, moves }) {
    const { target, event, ranked, par, par_proven, start_ply } = this.attempt;
    const madePar = Boolean(event) && ranked && par_proven && score === par;
    return moves.length > start_ply && (won || score === target || madePar);
  }

  /** @param {Intent} intent @returns {string | undefined} The step, if it led to one. */
  #carryOut(intent) {
    const { selected, view } = this;
    this.selected = null;
    if (intent.type === "deselect") return;
    if (this.saved.refusal) return this.#refuse("undecided");
    if (this.isOver) return this.#refuse(this.isTimeUp ? "timeUp" : "finished");
    if (intent.type === "finish") return this.#finish(intent);
    if (view.awaitsCard) return this.#refuse("dealing", "key" in intent ? intent.key : undefined);

    switch (intent.type) {
      case "tap":
      case "drop": {
        const { move, select = null, refuse } = choose(intent, view.effects, selected);
        this.selected = select;
        if (refuse) this.#refuse("noMove", refuse);
        return move && this.#step(move, "noMove");
      }
      case "move":
        return this.#step(intent.move, "noMove");
      case "redo":
        return this.#step(this.redoMove ?? "", "noRedo");
      case "undo":
        return this.#step(UNDO, "noUndo");
      case "restart":
        return this.#step(RESTART, "noUndo");
    }
  }

  /** @param {string} step @param {Reason} ifRefused */
  #step(step, ifRefused) {
    const next = this.#game.after(step);
    if (!next) return this.#refuse(ifRefused);
    const { moves, score } = next;
    const { steps, redo, best, attempt } = this.saved;
    this.#game = next;
    const change = {
      steps: [...steps, step],
      drawn: { moves, score },
      best: score < this.bestScore ? { moves, score } : best,
      redo: longerLine(moves, longerLine(saved.lineOf(this.saved).moves, redo)),
      // A puzzle has no result to fetch.
      ending: this.#endsAt(next) && !attempt.puzzle ? { best: false, score } : null,
    };
    outbox.add({ ...this.saved, ...change }, this.sendsAtOnce);
    return step;
  }

  /** @param {Ending} ending @returns {undefined} */
  #finish({ best, score }) {
    if (score !== (best ? this.bestScore : this.#game.score)) return this.#refuse("changed");
    outbox.add({ ...this.saved, ending: { best, score } });
  }

  /** @param {Reason} reason @param {string} [key] @returns {undefined} */
  #refuse(reason, key) {
    this.refusal = { reason, key };
  }

  #read() {
    this.#take(saved.find(this.saved.key));
    this.#listener.changed();
  }

  /** @param {SavedGame | null} game As this tab, another or the outbox has saved it. */
  #take(game) {
    const before = this.saved;
    // The server takes a late first move as practice. In a round it must not seem to count.
    const { event, ranked, version } = before.attempt;
    if (event && ranked && !version && game?.attempt.ranked === false) this.#hasLapsed = true;
    if (!game || this.#hasLapsed) return;
    this.saved = game;
    const isElsewhere = `${saved.lineOf(game).moves}` !== `${this.#game.moves}`;
    const isTurned = this.#game.awaitsCard && game.attempt.deck.length > before.attempt.deck.length;
    if (isElsewhere || game.attempt.deck.length !== before.attempt.deck.length) {
      this.#game = gameOf(game);
      this.selected = this.refusal = null;
    }
    if (isTurned && !isElsewhere) this.#listener.stepped(DEAL);
    if (game.result && !before.result) this.#listener.finished(game.result);
  }
}

/** @param {SavedGame} game */
const gameOf = (game) => replay({ ...game.attempt, moves: saved.lineOf(game).moves });

/** @param {string[]} moves @param {string[]} line It is kept if it goes on from the moves. */
const longerLine = (moves, line) => (moves.every((move, ply) => move === line[ply]) ? line : moves);
