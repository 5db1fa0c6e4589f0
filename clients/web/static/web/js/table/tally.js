/** For tables with a waste: its top card in words, and how many of each rank are not yet in it. */

import { h, update } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { RANKS } from "../rules/deck.js";
import { cardName, rankLetter, rankName } from "./cards.js";

const SUITS = 4;

export function rankTally() {
  const element = h("div");

  /** @param {Api.Position} position */
  function show(position) {
    if (!("waste" in position)) return;
    const { waste } = position;
    const top = waste.at(-1);
    const name = top ? cardName(top) : t("spot.unseen");
    const ranks = RANKS.map((rank) => {
      const left = SUITS - waste.filter((card) => card?.[0] === rank).length;
      return h(
        "li",
        `${left ? "" : "gone"} ${top?.[0] === rank ? "current" : ""}`,
        h("b", { "aria-hidden": true }, rankLetter(rank)),
        h("span", "unseen", `${rankName(rank)}: `),
        h("span", {}, left),
      );
    });
    update(
      element,
      h("p", "unseen", waste.length ? t("waste.top", { card: name }) : t("waste.empty")),
      h("ul", { class: "tally", "aria-label": t("tally"), title: t("tally") }, ranks),
    );
  }

  return { element, show };
}
