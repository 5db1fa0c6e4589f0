/**
 * Draws a position. Each card is one element for as long as it is in view, and is only ever given
 * new coordinates, so CSS transitions do all of the animation.
 */

/** @import {Position} from "../core/shapes.js" */
/** @import {Arrangement, Point, Spot} from "./layouts/shapes.js" */
import { fill, h, setStyle, svg } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { cardBack, cardFace, cardsOfMove } from "./cards.js";
import { layoutOf } from "./layouts/index.js";
import { STOCK, UNSEEN } from "./layouts/keys.js";
import { markings } from "./markings.js";

/** @typedef {Record<string, (string | null | undefined)[]>} Marks Each class, with its cards. */

const FULL_DECK = 52;
const GLIDE_MS = 300;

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
  /** @type {{position: Position, marks: Marks} | undefined} */
  #shown;
  #felt = svg("svg", { class: "markings", "aria-hidden": true });
  #capacity;
  #live;

  /** @param {{live?: boolean, capacity?: number}} [options] A live table's cards are buttons. */
  constructor({ live = false, capacity = FULL_DECK } = {}) {
    this.#live = live;
    this.#capacity = capacity;
    const attributes = {
      class: `table ${live ? "live" : ""}`,
      role: "group",
      "aria-label": t("table"),
    };
    this.element = h("div", attributes, this.#felt);
    new ResizeObserver(() => this.#draw()).observe(this.element);
  }

  /** @param {Position} position @param {Marks} [marks] */
  show(position, marks = {}) {
    this.#shown = { position, marks };
    this.#draw();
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

  #draw() {
    const box = { width: this.element.clientWidth, height: this.element.clientHeight };
    if (!this.#shown || !box.width || !box.height) return;
    const { position, marks } = this.#shown;
    const before = this.arrangement;
    const hadFocus = this.element.contains(document.activeElement);
    const arrangement = layoutOf(position).arrange(position, box, this.#capacity, before);
    const { card, spots } = (this.arrangement = arrangement);

    setStyle(this.element, {
      "--card-width": `${card.width}px`,
      "--card-height": `${card.height}px`,
    });
    this.element.dataset.layout = position.layout;
    fill(this.#felt, markings(arrangement));
    for (const spot of spots) if (!this.#cards.has(spot.key)) this.#bringIn(spot, before);
    for (const key of this.#cards.keys())
      if (!spots.some((spot) => spot.key === key)) this.#takeOut(key);
    this.#putInReadingOrder();
    void this.element.offsetWidth; // fixes where new and reordered cards glide from
    for (const spot of spots) this.#update(spot, marks);
    this.onDraw?.(hadFocus);
  }

  /** @param {Spot} spot @param {Arrangement} [before] */
  #bringIn(spot, before) {
    const { key } = spot;
    const turned = key === STOCK ? undefined : this.#cards.get(UNSEEN);
    const element =
      turned ?? (this.#live ? h("button", { type: "button" }) : h("div", { role: "img" }));
    const face = key === STOCK || key === UNSEEN ? cardBack() : cardFace(key);
    element.dataset.card = key;
    element.classList.add("card");
    element.replaceChildren(face);
    this.#cards.set(key, element);
    if (turned) {
      this.#cards.delete(UNSEEN);
      face.classList.add("turning");
      return;
    }
    const stock = key === UNSEEN ? before?.spots.find((each) => each.key === STOCK) : undefined;
    place(element, stock ?? spot);
    this.element.append(element);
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

  /** Moves as few elements as it can, because a moved one stops gliding. */
  #putInReadingOrder() {
    const wanted = this.spots.map(({ key }) => /** @type {Element} */ (this.card(key)));
    const present = [...this.element.children].filter((child) => wanted.includes(child));
    wanted.forEach((element, index) => {
      if (present[index] === element) return;
      present[index].before(element);
      present.splice(index, 0, ...present.splice(present.indexOf(element), 1));
    });
  }

  /** @param {Spot} spot @param {Marks} marks */
  #update(spot, marks) {
    const element = /** @type {HTMLElement} */ (this.#cards.get(spot.key));
    const classes = Object.keys(marks).filter((mark) => marks[mark].includes(spot.key));
    element.className = ["card", ...classes, ...(spot.covered ? ["covered"] : [])].join(" ");
    element.ariaLabel = spot.label;
    element.inert = Boolean(spot.spent);
    if (spot.count) element.dataset.count = `${spot.count}`;
    else delete element.dataset.count;
    setStyle(element, { "--layer": spot.layer ?? 1 });
    place(element, spot);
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
  setStyle(element, { "--x": `${Math.round(x)}px`, "--y": `${Math.round(y)}px` });
}
