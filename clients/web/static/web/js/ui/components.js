/** Small parts that many pages are made of. */

import { clock, formatClock } from "../core/clock.js";
import { h, icon } from "../core/dom.js";
import { locale, t } from "../core/i18n.js";
import { difficultyWords, overPar, parText } from "./words.js";

export const LEVELS = /** @type {const} */ (["easy", "medium", "hard", "expert"]);

/** Those that are there, on one line. @param {unknown[]} facts */
export const joinFacts = (...facts) => facts.filter(Boolean).join(" · ");

/** @param {Child} title @param {Child} [subtitle] @param {Child} [aside] */
export function pageHead(title, subtitle, aside) {
  const words = h("div", {}, h("h1", {}, title), subtitle && h("p", "muted", subtitle));
  return h("div", "page-head", words, aside);
}

/** @param {string} title @param {Child} about @param {Exclude<Child, Leaf>} parts */
export function titledView(title, about, parts) {
  return { title, content: [pageHead(title, about), ...parts] };
}

/** In place of a page. @param {string} title @param {Child} text @param {Child[]} below */
export function noticeView(title, text, ...below) {
  return { title, content: h("div", "empty", h("h1", {}, title), h("p", {}, text), ...below) };
}

/** @param {Child[]} content */
export const plainPanel = (...content) => h("section", "panel stack", ...content);

/** @param {Child} title @param {Child[]} content */
export const panel = (title, ...content) => plainPanel(h("h2", {}, title), ...content);

/** @param {Child[]} buttons */
export const actionRow = (...buttons) => h("div", "actions", ...buttons);

/** @param {Child} title @param {Child} about @param {Child[]} buttons */
export const actionPanel = (title, about, ...buttons) =>
  panel(title, h("p", "muted", about), actionRow(...buttons));

/**
 * With no rows it says what the list is for or, given no `about`, is left out.
 * @param {string} title
 * @param {Element[]} rows
 * @param {string} [about]
 * @param {Child[]} buttons
 */
export function listPanel(title, rows, about, ...buttons) {
  const list = rows.length ? h("ul", "rows", rows) : about && h("p", "muted", about);
  return list && panel(title, list, buttons.some(Boolean) && actionRow(...buttons));
}

/** @param {string} kind @param {Child[]} content */
export const feltBanner = (kind, ...content) =>
  h("section", `banner stack felt ${kind}`, ...content);

/** @param {string} text */
export const emptyNote = (text) => h("p", "empty muted", text);

/** @param {string} text */
export const waitingNote = (text) => h("p", "waiting-note beside muted", text);

/** @param {Api.NamedOrDeleted} player */
export const playerName = ({ name }) => name ?? t("deletedAccount");

/**
 * In `bdi`, so that a right-to-left name cannot reorder what is around it.
 * @param {Api.NamedOrDeleted} player
 */
export const playerLink = ({ id, name }) =>
  id === null
    ? h("span", "name muted", t("deletedAccount"))
    : h("a", { href: `/players/${id}`, class: "name" }, h("bdi", {}, name));

/** @param {[label: string, value: string | number][]} pairs */
export function figures(pairs) {
  const items = pairs.map(([label, value]) =>
    h("div", {}, h("dt", {}, label), h("dd", {}, value.toLocaleString(locale()))),
  );
  return h("dl", "figures", items);
}

/**
 * Par and difficulty.
 * @param {Api.DealFacts} deal
 */
export function dealFacts(deal) {
  const level = LEVELS.findIndex((each) => each === deal.difficulty);
  const bars = LEVELS.map((_, index) => h("i", index <= level ? "lit" : ""));
  const words = difficultyWords(deal);
  return h(
    "span",
    "facts",
    h("span", {}, parText(deal)),
    words.level && h("span", {}, h("span", "level", bars), words.level),
    words.unwinnable && h("span", {}, words.unwinnable),
  );
}

/**
 * The colour that a distance from par has everywhere.
 * @param {number} over
 */
export const gradeOfDistance = (over) =>
  over === 0 ? "at-par" : over <= 3 ? "near-par" : "off-par";

/** @param {Api.Result} result */
export const gradeOf = (result) => gradeOfDistance(overPar(result) ?? Infinity);

/** @param {Api.Result} result */
export function scoreChip(result) {
  return h("span", `chip ${gradeOf(result)}`, h("span", "unseen", `${t("score")} `), result.score);
}

/**
 * As "00:04:05". It can outlast its moment while the league is out of reach.
 * @param {string} moment
 */
export function countdown(moment) {
  /** @param {number} ms */
  const format = (ms) => (ms > 0 ? formatClock(ms).padStart(8, "00:00") : t("today.soon"));
  return clock(moment, format, { class: "countdown" });
}

/** @param {Child} title @param {Child} detail */
export const rowWords = (title, detail) =>
  h("span", "words", h("strong", {}, title), h("span", "muted", detail));

/** @param {Child} title @param {Child} detail @param {Child} end */
export const plainRow = (title, detail, end) => h("li", "row", rowWords(title, detail), end);

/**
 * A row of a list that leads somewhere.
 * @param {string} href
 * @param {Child} title
 * @param {Child} detail
 * @param {Child} [end]
 */
export const linkRow = (href, title, detail, end = icon("next")) =>
  h("li", {}, h("a", { href, class: "row" }, rowWords(title, detail), end));
