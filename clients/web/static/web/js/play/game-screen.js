/** A game being played: ties a session to the table, the score and the buttons. */

/** @import {Attempt, Hint, Ruleset, Submission} from "../core/shapes.js" */
import * as api from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { go } from "../core/router.js";
import { poll, retry } from "../core/waiting.js";
import { replayViewer } from "../review/viewer.js";
import { STOCK } from "../table/layouts/keys.js";
import { marksOf } from "../table/table.js";
import { rankTally } from "../table/tally.js";
import { button, enable, iconButton, linkButton } from "../ui/controls.js";
import { confirmed, openDialog } from "../ui/dialogs.js";
import { announce, showError } from "../ui/notices.js";
import { waitingNote } from "../ui/pieces.js";
import { openSettings } from "../ui/settings-dialog.js";
import { dealName, parText, rulesetBlurb, rulesetName } from "../ui/words.js";
import { adviceOn, keyList, rulesOf, tipsFor } from "./help.js";
import { consultSolver, hintInWords } from "./hints.js";
import { LiveTable } from "./live-table.js";
import { narrate } from "./narration.js";
import { scoreboard } from "./scoreboard.js";
import { playScreen } from "./screen.js";
import { Session } from "./session.js";
import { listenForShortcuts } from "./shortcuts.js";

const LAST_CARD_LANDS_MS = 450;
const MOVES_PER_TIP = 10;

export class GameScreen {
  #table = new LiveTable((intent) => this.#session.act(intent));
  #score = scoreboard();
  #tally = rankTally();
  #message = h("div", { class: "message", "aria-live": "polite" });
  #messageShown = "";
  /** @type {{version: number, hint: Hint | null} | null} The hint is null until it arrives. */
  #advice = null;
  #otherTabs;
  #tools;
  #session;
  #ruleset;
  #signal;

  /**
   * @param {Attempt} attempt
   * @param {Ruleset} ruleset
   * @param {boolean} hasHints
   * @param {AbortSignal} signal
   */
  constructor(attempt, ruleset, hasHints, signal) {
    this.#ruleset = ruleset;
    this.#signal = signal;
    this.#otherTabs = new BroadcastChannel(`game.${attempt.id}`);
    this.#session = new Session(attempt, api, this.#sessionListener(), signal);
    this.#tools = this.#makeTools(hasHints);
    const keys = keyList([!hasHints && "hint", !ruleset.hidden_cards && "deal"]);
    this.element = playScreen({
      title: rulesetName(ruleset.id),
      subtitle: `${dealName(attempt)} · ${t(attempt.ranked ? "game.ranked" : "status.practice")}`,
      back: attempt.challenge ? "/" : "/practice",
      help: iconButton(t("rules"), "help", () => this.#showRules()),
      score: this.#score.element,
      table: [this.#table.element, this.#tally.element],
      rest: [
        this.#message,
        h("div", "tools", Object.values(this.#tools)),
        this.#table.moveList,
        keys,
      ],
    });
    this.#listenToKeys();
    this.#keepUpToDate();
    this.#session.start();
  }

  /** @returns {import("./session.js").Listener} */
  #sessionListener() {
    return {
      changed: () => this.#draw(),
      refused: (key) => this.#table.shake(key),
      failed: showError,
      confirmed: (step) => {
        announce(narrate(step, this.#session.attempt));
        this.#otherTabs.postMessage(step);
      },
      finished: (submission) => {
        this.#otherTabs.postMessage(submission.id);
        setTimeout(() => this.#showResult(submission), submission.won ? LAST_CARD_LANDS_MS : 0);
      },
    };
  }

  /** @param {boolean} hasHints */
  #makeTools(hasHints) {
    /** @param {"undo" | "redo" | "restart" | "hint" | "finish"} name @param {() => unknown} deed */
    const tool = (name, deed) =>
      button(t(`game.${name}`), deed, { kind: `tool ${name}`, symbol: name });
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
    const { undo, redo, hint, finish } = this.#tools;
    const actions = {
      z: (/** @type {KeyboardEvent} */ event) => (event.shiftKey ? redo : undo).click(),
      n: (/** @type {KeyboardEvent} */ event) => this.#table.nextChoice(event.shiftKey),
      y: () => redo.click(),
      h: () => hint?.click(),
      f: () => finish.click(),
      d: () => this.#ruleset.hidden_cards && this.#session.act({ type: "tap", key: STOCK }),
      escape: () => this.#session.act({ type: "deselect" }),
    };
    listenForShortcuts(actions, this.#signal);
  }

  #keepUpToDate() {
    const signal = this.#signal;
    const refresh = () => this.#session.refresh();
    const hasPar = () => this.#session.attempt.par !== null;
    const catchUp = () => document.hidden || retry(refresh, signal).catch(showError);
    this.#otherTabs.addEventListener("message", catchUp);
    document.addEventListener("visibilitychange", catchUp, { signal });
    signal.addEventListener("abort", () => this.#otherTabs.close());
    if (!hasPar()) poll(refresh, signal, hasPar).catch(showError);
  }

  #draw() {
    const { attempt, view, selected, waiting, isSettled, canUndo, canRedo } = this.#session;
    if (!isSettled || this.#advice?.version !== attempt.version) this.#advice = null;
    const hinted = marksOf("better", this.#advice?.hint?.move);
    this.#table.show({ ...view, selected, marks: { waiting, ...hinted } });
    this.#score.show(view.score, attempt);
    this.#tally.show(view.position);
    this.element.dataset.version = isSettled ? `${attempt.version}` : "";

    const { undo, redo, restart } = this.#tools;
    for (const tool of [undo, restart]) if (tool) enable(tool, canUndo);
    enable(redo, canRedo);
    if (isSettled) this.#drawMessage();
  }

  #drawMessage() {
    const { attempt } = this.#session;
    const isStuck = !attempt.legal_moves.length && !attempt.finished;
    const message = isStuck
      ? this.#deadEnd()
      : this.#advice
        ? this.#hintMessage(this.#advice.hint)
        : this.#tip();
    // Drawn again only when it differs, or a screen reader would say it after every move.
    const identity = `${message.className} ${message.textContent}`;
    if (identity !== this.#messageShown) fill(this.#message, message);
    this.#messageShown = identity;
  }

  #tip() {
    const { game, id } = this.#ruleset;
    const made = this.#session.attempt.moves.length;
    const tips = [rulesetBlurb(id), ...tipsFor(game)];
    const text = made
      ? tips[Math.floor(made / MOVES_PER_TIP) % tips.length]
      : `${rulesetBlurb(id)} ${t(`game.begin.${game}`)}`;
    return h("p", { class: "tip", "aria-hidden": made > 0 }, text);
  }

  #deadEnd() {
    const { attempt } = this.#session;
    const isAtPar = attempt.par !== null && attempt.score <= attempt.par;
    const { undo, finish } = this.#tools;
    const actions = [
      attempt.can_undo && !isAtPar && button(t("game.undo"), () => undo.click(), { kind: "small" }),
      button(t("game.finish"), () => finish.click(), { kind: "small primary" }),
    ];
    const title = h("strong", {}, t(isAtPar ? "game.atPar" : "game.stuck"));
    return h("div", "prompt dead-end", title, h("div", "actions", actions));
  }

  /** @param {Hint | null} hint */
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
    await poll(async () => this.#session.isSettled, this.#signal, Boolean);
    const { attempt } = this.#session;
    this.#advice = { version: attempt.version, hint: null };
    const advice = this.#advice;
    this.#draw();
    try {
      advice.hint = await consultSolver(attempt, this.#signal);
    } finally {
      if (!advice.hint) this.#advice = null;
      this.#draw();
    }
  }

  async #finish() {
    const { attempt, view } = this.#session;
    const text = t("finish.text", { score: view.score, par: parText(attempt) });
    const question = { title: t("finish.title"), text, action: t("game.finish") };
    if (!attempt.ranked || (await confirmed(question))) this.#session.act({ type: "finish" });
  }

  /** @param {Submission} submission */
  #showResult({ id }) {
    if (!this.#signal.aborted) go(`/result/${id}`, { replace: true });
  }

  #showRules() {
    const { id, game } = this.#ruleset;
    openDialog(rulesetName(id), [
      rulesOf(game),
      id !== game && h("p", "callout", rulesetBlurb(id)),
      h("h3", {}, t("advice")),
      adviceOn(game),
      keyList(),
      h(
        "div",
        "actions",
        linkButton(t("tutorial"), `/tutorial/${game}`),
        button(t("settings"), openSettings),
      ),
    ]);
  }
}
