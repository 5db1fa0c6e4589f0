/**
 * Draws a position. Each card is one element for as long as it is in view, and is only ever given
 * new coordinates, so CSS transitions carry it there.
 */

/** @import {Position} from "../core/shapes.js" */
/** @import {Change} from "./change.js" */
/** @import {Arrangement, Point, Size, Spot} from "./layouts/shapes.js" */
import { fill, h, setStyle, svg } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { DECK_SIZE } from "../rules/deck.js";
import { cardBack, cardFace, cardsOfMove } from "./cards.js";
import { changeBetween } from "./change.js";
import { layoutOf } from "./layouts/index.js";
import { STOCK, UNSEEN } from "./layouts/keys.js";
import { markings } from "./markings.js";

/** @typedef {Record<string, (string | null | undefined)[]>} Marks Each class, with its cards. */

const GLIDE_MS = 300;
const HEAD_START_MS = 120;
const LIFT = { scale: [1, 1.2, 1], rotate: ["0deg", "-5deg", "0deg"] };

const wantsMotion = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

export class Table {
  /** @type {Arrangement | undefined} */
  arrangement;
  /**
   * Called after each drawing.
   * @type {((hadFocus: boolean) => void) | undefined}
   */
  onDraw;

  /** @type {Map<string, HTMLElement>} */
  #cards = new Map();
  /** @type {Position | undefined} */
  #position;
  /** @type {Marks} */
  #marks = {};
  /** @type {Change | null} What led to this position. */
  #change = null;
  /** @type {Size | undefined} Kept, since asking for it would lay the page out at every tap. */
  #box;
  #felt = svg("svg", { class: "markings", "aria-hidden": true });
  #following = 0;
  #capacity;
  #live;

  /** @param {{live?: boolean, capacity?: number}} [options] A live table's cards are buttons. */
  constructor({ live = false, capacity = DECK_SIZE } = {}) {
    this.#live = live;
    this.#capacity = capacity;
    const attributes = {
      class: `table ${live ? "live" : ""}`,
      role: "group",
      "aria-label": t("table"),
    };
    this.element = h("div", attributes, this.#felt);
    new ResizeObserver(([{ contentRect }]) => {
      this.#box = contentRect;
      this.#draw(true);
    }).observe(this.element);
  }

  /**
   * @param {Position} position
   * @param {Marks} [marks]
   * @returns {Change | null} If one step has led here from the position shown before.
   */
  show(position, marks = {}) {
    const before = this.#position;
    const isNew = JSON.stringify(position) !== JSON.stringify(before);
    const change = before && isNew ? changeBetween(before, position) : null;
    if (isNew) this.#change = change;
    this.#position = position;
    this.#marks = marks;
    this.#draw(isNew);
    if (change?.card && change.kind !== "deal") this.animate(change.card, LIFT);
    return change;
  }

  /** @param {string | undefined} key @param {PropertyIndexedKeyframes} frames For its face. */
  animate(key, frames) {
    if (!wantsMotion()) return;
    this.card(key)?.firstElementChild?.animate(frames, { duration: GLIDE_MS, easing: "ease-out" });
  }

  /** The cards in play, in reading order. */
  get spots() {
    return this.arrangement?.spots.filter((spot) => !spot.spent) ?? [];
  }

  /** @param {string | undefined} key */
  card(key) {
    return this.#cards.get(key ?? "");
  }

  /**
   * The card in play that an event is for.
   * @param {Event} event
   */
  spotOf({ target }) {
    return this.spots.find(({ key }) => target instanceof Node && this.card(key)?.contains(target));
  }

  /** @param {boolean} cardsMove Otherwise only their marks change. */
  #draw(cardsMove) {
    if (!this.#position || !this.#box?.width || !this.#box.height) return;
    const hadFocus = this.element.contains(document.activeElement);
    if (cardsMove) this.#arrange(this.#position, this.#box);
    const marks = Object.entries({ ...this.#marks, travelling: [this.#change?.card] });
    for (const { key, covered } of this.arrangement?.spots ?? []) {
      const names = marks.filter(([, keys]) => keys.includes(key)).map(([name]) => name);
      const className = ["card", ...names, ...(covered ? ["covered"] : [])].join(" ");
      const element = /** @type {HTMLElement} */ (this.card(key));
      if (element.className !== className) element.className = className;
    }
    this.onDraw?.(hadFocus);
  }

  /** @param {Position} position @param {Size} box */
  #arrange(position, box) {
    const before = this.arrangement;
    const arrangement = layoutOf(position).arrange(position, box, this.#capacity, before);
    const { card, spots } = (this.arrangement = arrangement);
    setStyle(this.element, {
      "--card-width": `${card.width}px`,
      "--card-height": `${card.height}px`,
    });
    this.element.dataset.layout = position.layout;

    const added = spots
      .filter(({ key }) => !this.card(key))
      .map((spot) => this.#bringIn(spot, before));
    for (const key of this.#cards.keys())
      if (!spots.some((spot) => spot.key === key)) this.#takeOut(key);
    // Reading a style fixes where a new or reordered card glides from.
    for (const element of [...added, ...this.#putInReadingOrder()])
      void getComputedStyle(element).translate;
    for (const spot of spots) this.#update(spot);

    // The card that was played sets off first, and the others then close up or make room.
    const played = spots.filter(({ key }) => key === this.#change?.card);
    const follow = () => {
      fill(this.#felt, markings(arrangement));
      this.#place(spots);
    };
    this.#place(played);
    clearTimeout(this.#following);
    if (played.length && wantsMotion()) this.#following = setTimeout(follow, HEAD_START_MS);
    else follow();
  }

  /** @param {Spot[]} spots */
  #place(spots) {
    for (const spot of spots) place(/** @type {HTMLElement} */ (this.card(spot.key)), spot);
  }

  /** @param {Spot} spot @param {Arrangement} [before] */
  #bringIn(spot, before) {
    const { key } = spot;
    const unseen = key === STOCK ? undefined : this.#cards.get(UNSEEN);
    const element =
      unseen ?? (this.#live ? h("button", { type: "button" }) : h("div", { role: "img" }));
    const face = key === STOCK || key === UNSEEN ? cardBack() : cardFace(key);
    const isDealt = this.#change?.kind === "deal" && key === (this.#change.card ?? UNSEEN);
    face.classList.toggle("turning", Boolean(unseen) || (isDealt && key !== UNSEEN));
    element.dataset.card = key;
    element.classList.add("card");
    element.replaceChildren(face);
    if (unseen) this.#cards.delete(UNSEEN);
    this.#cards.set(key, element);
    if (!unseen) {
      place(element, (isDealt && before?.spots.find((each) => each.key === STOCK)) || spot);
      this.element.append(element);
    }
    return element;
  }

  /**
   * It stays a moment, for the card that covers it to arrive.
   * @param {string} key
   */
  #takeOut(key) {
    const element = /** @type {HTMLElement} */ (this.#cards.get(key));
    this.#cards.delete(key);
    element.className = "card leaving";
    element.inert = true;
    delete element.dataset.card;
    setTimeout(() => element.remove(), GLIDE_MS);
  }

  /** Moves as few elements as it can, because a moved one stops gliding, and gives those. */
  #putInReadingOrder() {
    const wanted = this.spots.map(({ key }) => /** @type {Element} */ (this.card(key)));
    const present = [...this.element.children].filter((child) => wanted.includes(child));
    return wanted.filter((element, index) => {
      if (present[index] === element) return false;
      present[index].before(element);
      present.splice(index, 0, ...present.splice(present.indexOf(element), 1));
      return true;
    });
  }

  /** @param {Spot} spot */
  #update(spot) {
    const element = /** @type {HTMLElement} */ (this.#cards.get(spot.key));
    // Whoever makes a table live labels the cards in play, with their moves.
    if (!this.#live || spot.spent) element.ariaLabel = spot.label;
    if (element.inert !== Boolean(spot.spent)) element.inert = !element.inert;
    if (!spot.count) delete element.dataset.count;
    else if (element.dataset.count !== `${spot.count}`) element.dataset.count = `${spot.count}`;
    setStyle(element, { "--layer": spot.layer ?? 1 });
  }
}

/**
 * Marks for both ends of a move.
 * @param {string} name
 * @param {string | null | undefined} move
 * @returns {Marks}
 */
export function marksOf(name, move) {
  const [from = STOCK, to] = move ? cardsOfMove(move) : [null];
  return { [name]: [from], [`${name}-target`]: [to] };
}

/** @param {HTMLElement} element @param {Point} point */
function place(element, { x, y }) {
  // Not through a variable, which every part of the card would inherit and be styled again for.
  element.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
}
