/** The numbered deals that can be made with no network. `cardrules.numbered` has them all. */

import { RANKS } from "../rules/deck.js";

/** Up to here PySolFC shuffles as Microsoft's FreeCell did. */
export const LAST_OFFLINE_NUMBER = 32_000;

/** @param {number} number For a game with no secret cards, which has the ace of spades last. */
export function numberedDeck(number) {
  const cards = RANKS.flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
  let seed = number;
  for (let last = cards.length - 1; last > 0; last--) {
    seed = (seed * 214_013 + 2_531_011) % 2 ** 31;
    const chosen = (seed >> 16) % (last + 1);
    [cards[last], cards[chosen]] = [cards[chosen], cards[last]];
  }
  return [...cards.reverse().filter((card) => card !== "AS"), "AS"];
}
