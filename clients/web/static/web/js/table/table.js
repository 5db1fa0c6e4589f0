/**
 * Draws a position. Each card is one element for as long as it is in view, and is only ever given
 * new coordinates, so CSS transitions carry it there.
 */

/** @import {Change} from "./change.js" */
/** @import {Arrangement, Size, Spot} from "./layouts/shapes.js" */
import { fill, h, setStyle, svg } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { DECK_SIZE } from "../rules/deck.js";
import { afterFrame } from "./after-frame.js";
import { cardBack, cardFace, cardsOfMove } from "./cards.js";
import { changeBetween } from "./change.js";
import { layoutOf } from "./layouts/index.js";
import { STOCK, UNSEEN } from "./layouts/keys.js";
import { markings } from "./markings.js";

/** @typedef {Record<string, (string | null | undefined)[]>} Marks Each class, with its cards. */

const GLIDE_MS = 300;
const HEAD_START_MS = 120;
const LIFT = { scale: [1, 1.2, 1], rotate: ["0deg", "-5deg", "0deg"] };

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Table {
  /** @type {Arrangement | undefined} */
  arrangement;
  /**
   * Called once each drawing has been painted.
   * @type {((hadFocus: boolean) => void) | undefined}
   */
  onDraw;

  /** @type {Map<string, HTMLElement>} */
  #cards = new Map();
  /** @type {Api.Position | undefined} */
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
   * @param {Api.Position} position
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
    if (change?.card && change.kind !== "deal") afterFrame(() => this.animate(change.card, LIFT));
    return change;
  }

  /** @param {string | null | undefined} key @param {PropertyIndexedKeyframes} frames For its face. */
  animate(key, frames) {
    if (reducedMotion.matches) return;
    this.card(key)?.firstElementChild?.animate(frames, { duration: GLIDE_MS, easing: "ease-out" });
  }

  /** The cards in play, in reading order. */
  get spots() {
    return this.arrangement?.spots.filter((spot) => !spot.spent) ?? [];
  }

  /** @param {string | null | undefined} key */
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
    if (cardsMove) this.#arrange(this.#position, this.#box);
    const marks = Object.entries({ ...this.#marks, travelling: [this.#change?.card] });
    for (const { key, covered, spent } of this.arrangement?.spots ?? []) {
      let className = `card${covered ? " covered" : ""}${spent ? " spent" : ""}`;
      for (const [name, keys] of marks) if (keys.includes(key)) className += ` ${name}`;
      const element = this.#elementOf({ key });
      if (element.className !== className) element.className = className;
    }
    afterFrame(this.#describe);
  }

  /** For the keyboard and screen readers. A card that has left holds the focus until now. */
  #describe = () => {
    const hadFocus = this.element.contains(document.activeElement);
    for (const card of this.element.querySelectorAll(".card"))
      card.toggleAttribute("inert", card.matches(".spent, .leaving"));
    // Whoever makes a table live labels the cards in play, with their moves.
    if (!this.#live)
      for (const spot of this.spots) this.#elementOf(spot).ariaLabel = spot.label?.() ?? null;
    this.onDraw?.(hadFocus);
  };

  /** @param {{key: string}} spot */
  #elementOf({ key }) {
    return /** @type {HTMLElement} */ (this.#cards.get(key));
  }

  /** @param {Api.Position} position @param {Size} box */
  #arrange(position, box) {
    const before = this.arrangement;
    const arrangement = layoutOf(position).arrange(position, box, this.#capacity, before);
    const { card, spots } = (this.arrangement = arrangement);
    setStyle(this.element, {
      "--card-width": `${card.width}px`,
      "--card-height": `${card.height}px`,
    });
    this.element.dataset.layout = position.layout;

    for (const spot of spots) if (!this.card(spot.key)) this.#bringIn(spot, before);
    const keys = new Set(spots.map(({ key }) => key));
    for (const key of this.#cards.keys()) if (!keys.has(key)) this.#takeOut(key);

    // The card that was played sets off first, and the others then close up or make room.
    const follow = () => {
      this.#putInReadingOrder();
      fill(this.#felt, markings(arrangement));
      for (const spot of spots) {
        place(this.#elementOf(spot), spot);
        showCount(this.#elementOf(spot), spot);
      }
    };
    const played = spots.find(({ key }) => key === this.#change?.card);
    if (played) place(this.#elementOf(played), played);
    clearTimeout(this.#following);
    if (played && !reducedMotion.matches) this.#following = setTimeout(follow, HEAD_START_MS);
    else follow();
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
    // Not left until after the frame: a screen reader would meet a card with no name.
    element.ariaLabel = spot.label?.() ?? null;
    element.inert = Boolean(spot.spent);
    if (unseen) this.#cards.delete(UNSEEN);
    this.#cards.set(key, element);
    if (unseen) return;
    const stock = isDealt && before?.spots.find((each) => each.key === STOCK);
    place(element, stock || spot);
    showCount(element, spot);
    this.element.append(element);
    if (stock) fixStart(element);
  }

  /**
   * It stays a moment, for the card that covers it to arrive.
   * @param {string} key
   */
  #takeOut(key) {
    const element = this.#elementOf({ key });
    this.#cards.delete(key);
    element.className = "card leaving";
    delete element.dataset.card;
    setTimeout(() => element.remove(), GLIDE_MS);
  }

  /** Around the played card, or else the focused one: a moved element loses its glide and focus. */
  #putInReadingOrder() {
    const cards = this.spots.map((spot) => this.#elementOf(spot));
    const focused = document.activeElement;
    const fixed = cards.findIndex((card) => card === (this.card(this.#change?.card) ?? focused));
    const moved = [];
    for (let index = fixed - 1; index >= 0; index--) {
      if (precedes(cards[index], cards[index + 1])) continue;
      cards[index + 1].before(cards[index]);
      moved.push(cards[index]);
    }
    for (let index = Math.max(1, fixed + 1); index < cards.length; index++) {
      if (precedes(cards[index - 1], cards[index])) continue;
      cards[index - 1].after(cards[index]);
      moved.push(cards[index]);
    }
    moved.forEach(fixStart);
    moved.find((card) => card === focused)?.focus({ preventScroll: true });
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

/** @param {HTMLElement} element @param {Spot} spot */
function place(element, { x, y, layer = 1 }) {
  // Not through a variable, which every part of the card would inherit and be styled again for.
  setStyle(element, { translate: `${Math.round(x)}px ${Math.round(y)}px`, "--layer": layer });
}

/** @param {HTMLElement} element @param {Spot} spot */
function showCount({ dataset }, { count }) {
  if (!count) delete dataset.count;
  else if (dataset.count !== `${count}`) dataset.count = `${count}`;
}

/** @param {Element} element Reading its style fixes where a new or reordered card glides from. */
const fixStart = (element) => getComputedStyle(element).translate;

/** @param {Node} one @param {Node} other */
const precedes = (one, other) =>
  one.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING;
