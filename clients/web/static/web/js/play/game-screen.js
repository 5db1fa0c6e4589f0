/** A game being played: ties a session to the table, the score and the buttons. */

/** @import {Exercise, ExerciseMaker} from "./exercise.js" */
/** @import {Round} from "./round.js" */
/** @import {SavedGame} from "./saved.js" */
import { serverNow } from "../core/clock.js";
import { h, update } from "../core/dom.js";
import { connection } from "../core/http.js";
import { lookUp, t } from "../core/i18n.js";
import { go } from "../core/router.js";
import { replayViewer } from "../review/viewer.js";
import { afterFrame } from "../table/after-frame.js";
import { STOCK } from "../table/layouts/keys.js";
import { marksOf } from "../table/table.js";
import { rankTally } from "../table/tally.js";
import { button, enable, iconButton, linkButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialogs.js";
import { announce, showError, toast } from "../ui/notices.js";
import { waitingNote } from "../ui/components.js";
import { openSettings } from "../ui/settings-dialog.js";
import { dealName, difficultyWords, hasTutorial, rulesetBlurb, rulesetName } from "../ui/words.js";
import { askHowToFinish } from "./finish-dialog.js";
import { adviceOn, keyList, rulesOf } from "./help.js";
import { consultSolver, hintInWords } from "./hints.js";
import { LiveTable } from "./live-table.js";
import * as messages from "./messages.js";
import { narrate } from "./narration.js";
import { noticeText } from "./news.js";
import * as outbox from "./outbox.js";
import { askAboutRefusal } from "./refused-dialog.js";
import * as saved from "./saved.js";
import { openingScore, scoreboard } from "./scoreboard.js";
import { playScreen } from "./screen.js";
import { Session } from "./session.js";
import { listenForShortcuts } from "./shortcuts.js";

export class GameScreen {
  #table = new LiveTable((intent) => this.#session.act(intent));
  #tally = rankTally();
  #message = messages.messageLine();
  #subtitle = h("span");
  /** @type {Session["refusal"]} */
  #lastRefusal = null;
  /** @type {{version: number, hint: Api.Hint | null} | null} The hint is null until it arrives. */
  #advice = null;
  /** @type {string | null} The moves to a dead end where a hint was asked for. */
  #hintlessLine = null;
  /** @type {HTMLDialogElement | null} About steps that the server has refused. */
  #question = null;
  #score;
  #tools;
  #session;
  #ruleset;
  #round;
  /** @type {Exercise | undefined} */
  #exercise;
  #signal;

  /**
   * @param {SavedGame} game
   * @param {Api.Ruleset} ruleset
   * @param {boolean} hasHints
   * @param {AbortSignal} signal
   * @param {object} setting
   * @param {Round | null} setting.round If the game belongs to an event or a race.
   * @param {ExerciseMaker | null} setting.exercise If it is a puzzle, or a question from a review.
   */
  constructor(game, ruleset, hasHints, signal, { round, exercise }) {
    const { attempt } = game;
    this.#ruleset = ruleset;
    this.#round = round;
    this.#signal = signal;
    const ownMoves = attempt.moves.slice(attempt.start_ply);
    this.#score = scoreboard(openingScore({ ...attempt, moves: ownMoves }));
    this.#session = new Session(game, this.#sessionListener(), signal);
    this.#session.sendsAtOnce = Boolean(exercise);
    this.#exercise = exercise?.({ session: this.#session, signal, redraw: () => this.#draw() });
    this.#tools = this.#makeTools(hasHints);
    const keys = keyList(
      [!hasHints && "hint", !ruleset.hidden_cards && "deal"],
      this.#exercise?.tools,
    );
    this.element = playScreen({
      title: rulesetName(ruleset.id),
      subtitle: this.#subtitle,
      back: round?.exit ?? this.#exercise?.exit ?? (attempt.challenge ? "/" : "/practice"),
      help: iconButton(t("rules"), "help", () => this.#showRules()),
      score: this.#score.element,
      rivals: round?.rivals,
      table: [this.#table.element, this.#tally.element, round?.timeUpNotice],
      rest: [
        this.#message.element,
        h("div", "tools actions", Object.values(this.#tools)),
        this.#table.moveList,
        keys,
      ],
    });
    this.element.classList.toggle("with-exercise", Boolean(exercise));
    this.#listenToKeys();
    this.#session.start();
    for (const state of ["lost", "alive"])
      connection.addEventListener(state, () => this.#showMessage(), { signal });
    for (const state of ["offline", "online"])
      addEventListener(state, () => this.#showMessage(), { signal });
    round?.follow(this.#session, () => this.#draw());
  }

  /** @returns {import("./session.js").Listener} */
  #sessionListener() {
    return {
      changed: () => {
        this.#draw();
        // It saves too, so not in the midst of a change.
        queueMicrotask(() => afterFrame(this.tellNews));
      },
      stepped: (step) => {
        const { view } = this.#session;
        afterFrame(() => announce(narrate(step, view)));
      },
      lapsed: () => this.#round?.showTimeUp(null),
      finished: (submission) => {
        if (this.#round && this.#session.isTimeUp) return this.#round.showTimeUp(submission);
        this.#table.celebration.then(() => this.#showResult(submission));
      },
    };
  }

  /** @param {boolean} hasHints */
  #makeTools(hasHints) {
    /** @param {"undo" | "redo" | "restart" | "hint" | "finish"} name @param {() => unknown} action */
    const tool = (name, action) => {
      const own = this.#exercise?.tools?.[name];
      return button(own?.label ?? t(`game.${name}`), own?.action ?? action, {
        kind: `tool ${name}`,
        symbol: own?.symbol ?? name,
        repeats: name === "undo" || name === "redo",
      });
    };
    /** @param {"undo" | "redo" | "restart"} type */
    const stepper = (type) => tool(type, () => this.#session.act({ type }));
    return {
      undo: stepper("undo"),
      redo: stepper("redo"),
      restart: this.#ruleset.hidden_cards ? null : stepper("restart"),
      hint: hasHints ? tool("hint", () => this.#askForHint()) : null,
      finish: tool("finish", () => this.#finish()),
    };
  }

  #listenToKeys() {
    const { hint, finish } = this.#tools;
    const actions = {
      z: (/** @type {KeyboardEvent} */ event) =>
        this.#session.act({ type: event.shiftKey ? "redo" : "undo" }),
      n: (/** @type {KeyboardEvent} */ event) => this.#table.nextChoice(event.shiftKey),
      y: () => this.#session.act({ type: "redo" }),
      h: () => hint?.click(),
      f: () => finish.click(),
      d: () => this.#ruleset.hidden_cards && this.#session.act({ type: "tap", key: STOCK }),
      escape: () => this.#session.act({ type: "deselect" }),
    };
    listenForShortcuts(actions, this.#signal);
  }

  get attempt() {
    return this.#session.attempt;
  }

  /** For the game to be started, for par to be found, or for a closed game to be finished. */
  get isWaiting() {
    const { target, par, ranked, finished } = this.attempt;
    const isOverdue = ranked && !finished && !this.#round && hasClosed(this.attempt);
    return this.#session.saved.isDraft || (target ?? par) === null || isOverdue;
  }

  async refresh() {
    this.#draw(); // the clock alone changes some of it, even offline
    this.tellNews();
    await this.#session.refresh().catch((error) => error.isTransient || showError(error));
  }

  /** What the outbox has found out about this game. */
  tellNews = () => {
    const { key, refusal } = this.#session.saved;
    const game = saved.find(key);
    if (this.#signal.aborted || document.hidden || !this.element.isConnected) return;
    if (game?.notice) {
      toast(noticeText(game));
      saved.put({ ...game, notice: null });
    }
    if (!refusal) {
      this.#question?.close();
      this.#question = null;
    } else if (!this.#question) this.#askAboutRefusal();
  };

  #askAboutRefusal() {
    const game = this.#session.saved;
    this.#question = askAboutRefusal(game, (outcome, copy) => {
      if (outcome) outbox.add(outcome, true);
      else saved.remove(game);
      if (copy) outbox.add(copy);
      if (copy || !outcome) go(copy ? `/game/${copy.key}` : "/", { replace: true });
    });
  }

  #draw() {
    const { attempt, view, selected, refusal, isSettled, isOver, redoMove } = this.#session;
    if (!isSettled || this.#advice?.version !== attempt.version) this.#advice = null;
    this.#exercise?.changed?.();
    const better = this.#advice?.hint?.move ?? this.#exercise?.shownMove();
    const marks = marksOf("better", better);
    const won = view.won && !this.#exercise;
    this.#table.show({ position: view.position, effects: view.effects, selected, marks, won });
    this.element.classList.toggle("dealing", view.awaitsCard);
    this.element.dataset.version = isSettled ? `${attempt.version}` : "";

    const { undo, redo, restart, hint } = this.#tools;
    for (const tool of [undo, restart]) if (tool) enable(tool, view.canUndo && !isOver);
    enable(redo, Boolean(redoMove) && !isOver);
    if (hint) enable(hint, !isOver);
    if (refusal && refusal !== this.#lastRefusal)
      this.#table.shake(refusal.key, messages.refusalText(refusal));
    this.#lastRefusal = refusal;
    if (this.element.isConnected) afterFrame(this.#drawSurroundings);
    else this.#drawSurroundings();
  }

  #drawSurroundings = () => {
    const { attempt, view, bestScore } = this.#session;
    this.#score.show(view.score, attempt, this.#exercise ? view.score : bestScore);
    this.#tally.show(view.position);
    update(this.#subtitle, this.#round?.name ?? this.#exercise?.name ?? subtitleOf(attempt));
    this.#round?.showMyScore(bestScore);
    this.#showMessage();
  };

  #showMessage() {
    this.#message.show(this.#currentMessage());
  }

  #currentMessage() {
    const { view, refusal, saved: game, isOver, isSettled, isTimeUp } = this.#session;
    if (game.refusal) return messages.undecidedMessage(() => this.#askAboutRefusal());
    const isAway = outbox.isOutOfReach() && !isTimeUp && !game.attempt.finished;
    const isHeldUp = view.awaitsCard || isOver || (this.#exercise && !isSettled);
    if (isAway && (isHeldUp || saved.isAtRisk(game))) return messages.awayMessage(this.#session);
    const isStuck = !view.legalMoves.length && !view.awaitsCard && !isOver;
    const verdict = !this.#advice && this.#exercise?.message();
    // A dead end says best why no card moves, and a stray tap must not hide a verdict's button.
    const isExplained = refusal?.key && (isStuck || verdict);
    if (refusal && !isExplained) return messages.refusalMessage(messages.refusalText(refusal));
    if (verdict) return verdict;
    if (this.#advice) return this.#hintMessage(this.#advice.hint);
    if (isStuck)
      return messages.deadEnd(this.#session, this.#tools, this.#hintlessLine === `${view.moves}`);
    if (isAway) return messages.awayMessage(this.#session);
    return messages.tip(this.#session, this.#ruleset);
  }

  /** @param {Api.Hint | null} hint */
  #hintMessage(hint) {
    if (!hint) return waitingNote(t("hint.thinking"));
    const showLine = () => {
      const cut = hint.line_cut && h("p", "muted", t("hint.cut"));
      openDialog(t("solution"), [cut, replayViewer(hint.line).element], "wide");
    };
    const hasLine = hint.line.moves.length > 0;
    return h(
      "div",
      "prompt",
      hintInWords(hint),
      hasLine && button(t("hint.line"), showLine, { kind: "small" }),
    );
  }

  async #askForHint() {
    const { moves, legalMoves, awaitsCard } = this.#session.view;
    if (!legalMoves.length && !awaitsCard) {
      this.#hintlessLine = `${moves}`;
      this.#session.refusal = null;
      return this.#showMessage();
    }
    if (!(await this.#session.settle())) return;
    const { attempt } = this.#session;
    this.#advice = { version: attempt.version, hint: null };
    const advice = this.#advice;
    this.#draw();
    try {
      advice.hint = await consultSolver(attempt, this.#signal).catch(this.#session.catchUp);
    } finally {
      if (!advice.hint) this.#advice = null;
      this.#draw();
    }
  }

  async #finish() {
    const { attempt, view, isOver, saved: game } = this.#session;
    // With no score to confirm, the session refuses and says why.
    const ending =
      isOver || game.refusal
        ? { best: false, score: view.score }
        : await askHowToFinish(this.#session, statusOf(attempt) === "game.ranked");
    if (ending) this.#session.act({ type: "finish", ...ending });
  }

  /** @param {Api.Submission} submission */
  #showResult({ id }) {
    if (!this.#signal.aborted) go(this.#round?.raceAddress ?? `/result/${id}`, { replace: true });
  }

  #showRules() {
    const { id, game } = this.#ruleset;
    // A lesson teaches its game's ordinary rules.
    const hasLesson = hasTutorial(game) && (id === game || !lookUp(`rules.${id}`));
    openDialog(rulesetName(id), [
      rulesOf(game, id),
      id !== game && h("p", "callout", rulesetBlurb(id)),
      h("h3", {}, t("advice")),
      adviceOn(game, id),
      keyList([], this.#exercise?.tools),
      h(
        "div",
        "actions",
        hasLesson && linkButton(t("tutorial"), `/tutorial/${game}`),
        button(t("settings"), openSettings),
      ),
    ]);
  }
}

/** @param {Api.Attempt} attempt Away from the league there is only the device's clock, which may be wrong. */
const hasClosed = ({ closes_at }) =>
  closes_at !== null && !outbox.isOutOfReach() && serverNow() >= Date.parse(closes_at);

/** @param {Api.Attempt} attempt A challenge's difficulty was shown on the way to it. */
function subtitleOf(attempt) {
  const { level, unwinnable } = difficultyWords(attempt);
  const outlook = !attempt.challenge && (unwinnable || (!attempt.start_ply && level));
  const name = dealName(attempt);
  return [name, name !== t("deal.practice") && t(statusOf(attempt)), outlook]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Api.Attempt} attempt */
function statusOf(attempt) {
  if (attempt.void) return "game.void";
  if (!attempt.ranked) return "status.practice";
  if (!hasClosed(attempt)) return "game.ranked";
  return attempt.version ? "game.closed" : "status.practice";
}
