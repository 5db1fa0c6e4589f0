/** A table that can be played on: by tap, drag, keyboard or screen reader. */

import { fill, h, isRepeatClick } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { afterFrame } from "../table/after-frame.js";
import { cardName, moveName } from "../table/cards.js";
import { Cursor } from "../table/cursor.js";
import { celebrate, cue } from "../table/flourishes.js";
import { STOCK, WASTE } from "../table/layouts/keys.js";
import { followPointer } from "../table/pointer.js";
import { Table } from "../table/table.js";
import { announce } from "../ui/notices.js";
import { sourceOf, targetsOf } from "./choices.js";

/**
 * @typedef {object} Scene
 * @property {Api.Position} position
 * @property {Api.Effects} effects
 * @property {string | null} selected
 * @property {boolean} [won]
 * @property {import("../table/table.js").Marks} [marks]
 */

export class LiveTable {
  /** Until a win has been shown. */
  celebration = Promise.resolve();
  /** @type {Scene | undefined} */
  #scene;
  /** @type {string | null} */
  #held = null;
  #byKeyboard = false;
  #listed = "";
  #table;
  #cursor;
  #act;

  /** @param {(intent: import("./session.js").Intent) => void} act @param {number} [capacity] */
  constructor(act, capacity) {
    this.#act = act;
    this.#table = new Table({ live: true, capacity });
    this.#cursor = new Cursor(this.#table);
    this.element = this.#table.element;
    /** Every legal move as a button: quicker with a screen reader than searching the table. */
    this.moveList = h("div", {
      class: "move-list cluster shown-on-focus",
      role: "group",
      "aria-label": t("game.moveList"),
      tabindex: -1,
    });

    // A held Enter would click whichever card or move takes the focus next.
    for (const element of [this.element, this.moveList])
      element.addEventListener("keydown", (event) => {
        if (event.repeat && event.key === "Enter") event.preventDefault();
      });
    this.#table.onDraw = (hadFocus) => {
      this.#describeCards();
      this.#cursor.settle(hadFocus);
    };
    followPointer(this.#table, {
      tap: (key, byKeyboard) => {
        this.#byKeyboard = byKeyboard;
        act({ type: "tap", key });
      },
      drop: (key, to) => act({ type: "drop", key, to }),
      lift: (key) => {
        this.#held = key;
        this.#draw();
      },
    });
  }

  /** @param {Scene} scene */
  show(scene) {
    const before = this.#scene;
    this.#scene = scene;
    const change = this.#draw();
    if (change) cue(scene.won ? "win" : change.kind);
    if (scene.won !== before?.won) this.celebration = celebrate(this.#table, Boolean(scene.won));
    afterFrame(this.#listMoves);
    if (scene.selected && scene.selected !== before?.selected) {
      cue("select");
      const card = cardName(scene.selected);
      afterFrame(() => announce(t("say.selected", { card })));
      if (this.#byKeyboard) this.#cursor.cycle(targetsOf(scene.effects, scene.selected), true);
    }
  }

  /**
   * Go to the next card that can move or, once one is selected, its next target.
   * @param {boolean} backwards
   */
  nextChoice(backwards) {
    const { effects = {}, selected = null } = this.#scene ?? {};
    const keys = selected ? targetsOf(effects, selected) : Object.values(effects).map(sourceOf);
    this.#cursor.cycle(keys, backwards);
  }

  /** @param {string | undefined} key @param {string} why */
  shake(key, why) {
    announce(why);
    cue("refusal");
    this.#table.animate(key, { translate: ["0", "-8%", "8%", "-4%", "0"] });
  }

  #draw() {
    if (!this.#scene) return null;
    const { position, effects, selected, marks } = this.#scene;
    const active = this.#held ?? selected;
    const targets = targetsOf(effects, active);
    this.element.classList.toggle("to-waste", targets.includes(WASTE));
    return this.#table.show(position, {
      movable: Object.values(effects).map(sourceOf),
      selected: [active],
      target: targets,
      ...marks,
    });
  }

  #describeCards() {
    const { effects = {}, selected = null } = this.#scene ?? {};
    const targets = targetsOf(effects, selected);
    for (const { key, label } of this.#table.spots) {
      const options = targetsOf(effects, key).map((to) =>
        key === STOCK || to === WASTE
          ? t("spot.playable")
          : t("spot.goesOn", { card: cardName(to) }),
      );
      if (key === selected) options.unshift(t("spot.selected"));
      if (targets.includes(key)) options.unshift(t("spot.target"));
      this.#table.card(key)?.setAttribute("aria-label", [label?.(), ...options].join(", "));
    }
  }

  #listMoves = () => {
    const moves = Object.keys(this.#scene?.effects ?? {});
    if (`${moves}` === this.#listed) return;
    this.#listed = `${moves}`;
    const hadFocus = this.moveList.contains(document.activeElement);
    const buttons = moves.map((move) => {
      // The second click of a double click would fall on one of the next position's moves.
      const onclick = (/** @type {MouseEvent} */ event) =>
        !isRepeatClick(event) && this.#act({ type: "move", move });
      return h("button", { class: "button small", onclick }, moveName(move));
    });
    fill(this.moveList, buttons);
    if (hadFocus) (buttons[0] ?? this.moveList).focus();
  };
}
