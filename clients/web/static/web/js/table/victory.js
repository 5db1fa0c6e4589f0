/** A win: the whole deck springs from the last card into a wheel, in order. */

/** @import {Table} from "./table.js" */
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { RANKS } from "../rules/deck.js";
import { cardFace } from "./cards.js";

const HOLD_MS = 450;
const DECK = [..."SHCD"].flatMap((suit) => RANKS.map((rank) => rank + suit));

/**
 * Over once it has been seen, or the table is tapped. It stands still where motion is unwanted.
 * @param {Table} table
 */
export async function showVictory({ element, arrangement }) {
  const { x = 0, y = 0 } = arrangement?.waste ?? arrangement?.spots[0] ?? {};
  const cards = DECK.map((card, index) =>
    h("span", { style: { "--share": index / DECK.length } }, cardFace(card)),
  );
  const style = { "--from-x": `${x}px`, "--from-y": `${y}px` };
  const wheel = h("div", { class: "victory", style }, cards, h("strong", {}, t("game.won")));
  element.append(wheel);
  element.classList.add("won");
  await new Promise((resolve) => {
    const motions = wheel.getAnimations({ subtree: true }).map(({ finished }) => finished);
    Promise.allSettled(motions).then(() => setTimeout(resolve, HOLD_MS));
    element.addEventListener("pointerdown", resolve, { once: true });
  });
}
