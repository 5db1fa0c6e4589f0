/** The list of cups, and one cup: on a page, which also prints, and on a projector. */

import { csvButton, embedButton } from "../boards/tools.js";
import { calendar, upTo } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { isMySide } from "../core/identity.js";
import { useFeature } from "../core/resources.js";
import { go, setQuery } from "../core/router.js";
import * as api from "../cups/api.js";
import { bracket, hasMe, isCurrent, partsOf } from "../cups/bracket.js";
import { cupRow } from "../cups/lists.js";
import { myMatchWords } from "../cups/my-match.js";
import { cupFacts } from "../cups/words.js";
import {
  actionRow,
  emptyNote,
  linkRow,
  pageHead,
  playerName,
  titledView,
} from "../ui/components.js";
import { button, dropdown, linkButton } from "../ui/controls.js";
import { guardedButton } from "../ui/dialogs.js";
import { printButton, screenView, whoseTurn } from "../ui/displays.js";

const LISTED = 50;
const TURN_MS = 10_000;

/** @type {Page} */
export async function cupsPage({ query: { group, rows }, redrawEachMinute }) {
  redrawEachMinute();
  const length = Math.max(Number.parseInt(rows ?? "") || 0, LISTED);
  const [{ results, next }] = await Promise.all([
    upTo((page) => api.cups({ ...page, group }), length),
    useFeature("cups"),
  ]);
  const lengthen = () => setQuery({ group, rows: length + LISTED });
  const cups = h("ul", "rows", results.map(cupRow));
  const list = results.length ? h("section", "panel", cups) : emptyNote(t("cups.none"));
  return titledView(t("cups"), t("cups.about"), [list, next && button(t("cups.older"), lengthen)]);
}

/** @param {Visit} visit */
async function followedCup({ params, follow, redrawEachMinute }) {
  follow("standings"); // the points so far
  redrawEachMinute(); // no topic announces that a day is decided
  const [cup] = await Promise.all([api.cup(params.cup), useFeature("cups")]);
  return cup;
}

/** @type {Page} */
export async function cupPage(visit) {
  const [cup, { today }] = await Promise.all([followedCup(visit), calendar()]);
  const { name } = cup;
  const mine = cup.rounds
    .at(-1)
    ?.find(({ status, sides }) => status === "open" && sides.some(isMySide));
  const words = mine && myMatchWords(mine, today);
  const content = [
    pageHead(h("bdi", {}, name), cupFacts(cup)),
    words && h("section", "panel my-cups", h("ul", "rows", linkRow("/", words.title, words.state))),
    brackets(cup, visit.query.part),
    h("p", "muted small-print", t("cup.rules")),
    tools(cup),
  ];
  return { title: name, content, shape: "wide" };
}

/**
 * A screen shows one part, and paper all.
 * @param {Api.Cup} cup
 * @param {string | undefined} asked
 */
function brackets(cup, asked) {
  const parts = partsOf(cup);
  const current = parts.filter((part) => isCurrent(cup, part));
  const chosen = parts[Number(asked) - 1] ?? current.find((part) => hasMe(cup, part)) ?? current[0];
  const picker = dropdown({
    id: "part",
    label: t("cup.bracket"),
    options: parts.map(({ title }, index) => [`${index + 1}`, title]),
    chosen: `${parts.indexOf(chosen) + 1}`,
    onPick: (part) => setQuery({ part }),
  });
  return h(
    "div",
    "panel brackets",
    parts.length > 1 && actionRow(picker),
    parts.map((part) => bracket(cup, part, part === chosen ? "" : "paper-only")),
  );
}

/** @param {Api.Cup} cup */
function tools({ id, name, group, public: isPublic, winner, can_cancel }) {
  async function cancel() {
    await api.cancelCup(id);
    await go(`/groups/${group}`, { replace: true });
  }
  return actionRow(
    winner && linkButton(t("certificate"), `/certificates?cup=${id}`, { kind: "small primary" }),
    linkButton(t("cup.screen"), `/cups/${id}/screen`, { kind: "small" }),
    printButton("small"),
    csvButton(`/cups/${id}/matches.csv`, {}, name),
    isPublic && embedButton([t("cup.bracket"), `/cups/${id}`]),
    can_cancel && guardedButton(t("cup.cancel"), t("cup.cancelWarning"), cancel, "small warning"),
  );
}

/** The parts with the current round take turns. @type {Page} */
export async function cupScreenPage(visit) {
  const cup = await followedCup(visit);
  const parts = partsOf(cup).filter((part) => isCurrent(cup, part));
  return screenView(
    cup.name,
    [t("cup.back"), `/cups/${cup.id}`],
    cup.champion &&
      h("p", "champion", `${t("trophy.cup")}: `, h("bdi", {}, playerName(cup.champion))),
    h("div", "brackets", bracket(cup, parts[whoseTurn(visit, parts.length, TURN_MS)])),
  );
}
