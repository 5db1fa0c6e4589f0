/** How a card looks, and how cards and moves are said. */

import { h, symbol } from "../core/dom.js";
import { lookUp, t } from "../core/i18n.js";
import { DEAL, RANKS } from "../rules/deck.js";

/**
 * As printed on a card, which differs by language.
 * @param {string} rank
 */
export const rankLetter = (rank) => t("card.letters").split(" ")[RANKS.indexOf(rank)];

/** @param {string} rank */
export const rankName = (rank) => t("card.ranks").split(" ")[RANKS.indexOf(rank)];

/** @param {string} card As "TD". */
export const cardName = ([rank, suit]) =>
  t("card.name", { rank: rankName(rank), suit: lookUp(`suit.${suit}`) ?? suit });

/** @param {string} card */
export function cardFace([rank, suit]) {
  const isCourt = "JQK".includes(rank);
  return h(
    "span",
    { class: `face suit-${suit} ${isCourt ? "court" : ""}`, "aria-hidden": true },
    h("b", { "data-rank": rankLetter(rank) }),
    symbol(`suit-${suit}`, "index"),
    isCourt && symbol(`crown-${rank}`, "crown"),
    symbol(`suit-${suit}`, "pip"),
  );
}

export const cardBack = () => h("span", "face back");

/**
 * A hand of cards for decoration.
 * @param {(string | null)[]} cards Null for one that lies face down.
 */
export function cardFan(cards) {
  const middle = (cards.length - 1) / 2;
  const hand = cards.map((card, index) =>
    h("span", { style: { "--turn": index - middle } }, card ? cardFace(card) : cardBack()),
  );
  return h("span", "fan", hand);
}

/**
 * The card that moves, then the one it lands on, as far as the move names them.
 * @param {string} move
 */
export const cardsOfMove = (move) => (move === DEAL ? [] : move.split("-"));

/** @param {string} move */
export function moveName(move) {
  const [card, target] = cardsOfMove(move).map(cardName);
  if (!card) return t("move.deal");
  return target ? t("move.onto", { card, target }) : card;
}

/**
 * A move in a line of text, with coloured suits.
 * @param {string} move
 */
export function moveLabel(move) {
  const [card, target] = cardsOfMove(move).map(([rank, suit]) =>
    h("span", `mini suit-${suit}`, rankLetter(rank), symbol(`suit-${suit}`, "")),
  );
  if (!card) return h("span", "move", t("move.deal"));
  return h(
    "span",
    { class: "move", role: "img", "aria-label": moveName(move) },
    card,
    target && ["→", target],
  );
}
