/** A cup's bracket. A large one is cut into parts of 16 players, which fit a screen or a page. */

import { formatDay } from "../core/dates.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { isMySide } from "../core/identity.js";
import { playerLink } from "../ui/components.js";
import { roundName } from "./words.js";

const ROUNDS_IN_A_PART = 4;

/**
 * Its rounds count from 0, and lead to the match at `place` in the last of them.
 * @typedef {{title: string, first: number, last: number, place: number}} Part
 */

/** @param {Api.Cup} cup @returns {Part[]} */
export function partsOf({ days }) {
  const last = days.length - 1;
  if (last < ROUNDS_IN_A_PART) return [{ title: "", first: 0, last, place: 0 }];
  const early = Array.from({ length: 2 ** (days.length - ROUNDS_IN_A_PART) }, (_, place) => {
    return { title: t("cup.part", { n: place + 1 }), first: 0, last: ROUNDS_IN_A_PART - 1, place };
  });
  return [...early, { title: t("cup.finals"), first: ROUNDS_IN_A_PART, last, place: 0 }];
}

/**
 * Whether it has the round that is being played.
 * @param {Api.Cup} cup
 * @param {Part} part
 */
export const isCurrent = ({ rounds }, { first, last }) =>
  first < rounds.length && rounds.length <= last + 1;

/** @param {Part} part @param {number} round */
function placesIn({ last, place }, round) {
  const length = 2 ** (last - round);
  return Array.from({ length }, (_, index) => place * length + index);
}

/** @param {Api.Cup} cup @param {Part} part */
export const hasMe = (cup, part) =>
  placesIn(part, part.first).some((place) => cup.rounds[part.first]?.[place].sides.some(isMySide));

/** @param {Api.Cup} cup @param {Part} part @param {string} [kind] */
export function bracket(cup, part, kind = "") {
  const rounds = cup.days.slice(part.first, part.last + 1).map((day, index) => {
    const round = part.first + index;
    const name = roundName(round + 1, cup.days.length - round);
    const slots = placesIn(part, round).map((place) => h("li", {}, match(cup, round, place)));
    const heading = h("h3", {}, name, " ", h("span", {}, formatDay(day, "short")));
    return h("div", "round-column", heading, h("ol", {}, slots));
  });
  const title = h("h2", part.title ? "" : "unseen", part.title || t("cup.bracket"));
  const style = { "--matches": `${placesIn(part, part.first).length}` };
  const columns = h("div", "round-columns", rounds);
  return h("section", { class: `bracket ${kind}`, style }, title, columns);
}

/** @param {Api.Cup} cup @param {number} round @param {number} place */
function match({ rounds, seeds }, round, place) {
  if (!rounds[round]) return h("div", "cup-match undrawn", h("p", "muted", t("cup.undrawn")));
  const { sides, status } = rounds[round][place];
  const pair = seeds[round][place];
  const next = seeds[round + 1]?.[Math.floor(place / 2)];
  const isBye = pair.length === 1;
  // After a void, whoever went on may no longer be the winner.
  const through = pair.findIndex((seed, index) => (next ? next.includes(seed) : sides[index].won));

  const lines = pair.map((seed, index) => {
    const { player, points, played, forfeit } = sides[index];
    const state = isBye || through < 0 ? "" : through === index ? "through" : "out";
    const figure = isBye ? t("cup.bye") : forfeit ? t("cup.forfeit") : played ? points : "–";
    return h(
      "p",
      `${state} ${isMySide(sides[index]) ? "my-side" : ""}`,
      h("span", "seed", h("span", "unseen", `${t("cup.seed")} `), seed),
      player && playerLink(player),
      h(isBye || forfeit ? "small" : "b", {}, figure),
      state === "through" && h("span", "unseen", t("cup.through")),
    );
  });
  const stands = next && !isBye && (status === "void" || !sides[through]?.won);
  return h("div", "cup-match", lines, stands && h("small", {}, t("cup.stands")));
}
