/** A player's streaks, record and past results. */

import * as api from "../core/api.js";
import { addDays, formatDay } from "../core/dates.js";
import { h } from "../core/dom.js";
import { locale, t, usePart } from "../core/i18n.js";
import { me } from "../core/identity.js";
import { setQuery } from "../core/router.js";
import { trophiesPanel } from "../cups/trophies.js";
import { playedEventRow } from "../events/lists.js";
import { ratingsSection } from "../races/ratings-section.js";
import { barList } from "../ui/bar-chart.js";
import { standing } from "../ui/challenge-list.js";
import { button, linkButton } from "../ui/controls.js";
import { actionRow, emptyNote, figures, linkRow, pageHead, panel } from "../ui/components.js";
import { parText, rulesetName } from "../ui/words.js";

const PAGE_SIZE = 15;
/** Distances from par that share a bar. */
const BANDS = [
  [0, 0],
  [1, 1],
  [2, 3],
  [4, 6],
  [7, 10],
  [11, 20],
  [21, Infinity],
];

/** @type {Page} */
export async function profilePage({ params: { player }, query, redrawEachMinute }) {
  redrawEachMinute();
  const [profile, history, { today }, events, ratings, trophies] = await Promise.all([
    api.profile(player),
    api.upTo((page) => api.history(player, page), lengthOf(query.rows)),
    api.calendar(),
    api.upTo((page) => api.playedEvents(player, page), lengthOf(query.events)),
    ratingsSection(player),
    trophiesPanel(player),
    usePart("training"),
  ]);
  const isMine = profile.id === me()?.id;
  // Yesterday's challenges stay open through the grace period.
  const yesterdays = isMine ? [] : await api.challenges(addDays(today, -1));
  const joined = t("profile.joined", { date: formatDay(profile.joined_at, "long") });
  const record = figures([
    [t("profile.streak"), profile.current_streak],
    [t("profile.bestStreak"), profile.best_streak],
    [t("points"), profile.points],
    [t("games"), profile.games],
    [t("profile.wins"), profile.wins],
    [t("profile.atPar"), percent(profile.share_at_par)],
  ]);

  /**
   * Another player's moves are shown only once the challenge has closed.
   * @param {Api.Result} result
   */
  function historyRow(result) {
    const { id, date, challenge, ruleset } = result;
    const isOpen =
      date === today || yesterdays.some((each) => each.id === challenge && !each.closed);
    const href = isMine ? `/result/${id}` : isOpen ? `/board/${challenge}` : `/replay/${id}`;
    const detail = `${formatDay(date ?? today, "short")} · ${parText(result)}`;
    return linkRow(href, rulesetName(ruleset), detail, standing(result));
  }

  /**
   * The address keeps the length of a list, so that Back finds it as it was left.
   * @param {"rows" | "events"} id
   * @param {HTMLElement[]} rows
   * @param {string | null} more The label of the button that lengthens it.
   */
  function list(id, rows, more) {
    async function lengthen() {
      await setQuery({ ...query, [id]: rows.length + PAGE_SIZE });
      document.getElementById(id)?.querySelectorAll("a")[rows.length]?.focus();
    }
    return [h("ul", { id, class: "rows" }, rows), more && button(more, lengthen)];
  }

  const eventRows = events.results.map(playedEventRow);
  const rows = history.results.map(historyRow);
  const content = [
    pageHead(
      h("bdi", {}, profile.name),
      profile.bot ? `${t("profile.bot")} · ${joined}` : joined,
      isMine &&
        actionRow(
          linkButton(t("progress.mine"), "/progress"),
          linkButton(t("account"), "/account"),
        ),
    ),
    h("section", "panel", record),
    trophies,
    profile.games > 0 && [
      panel(t("profile.spread"), spreadChart(profile.spread)),
      panel(t("profile.byRuleset"), rulesetTable(profile)),
    ],
    ratings,
    eventRows.length > 0 &&
      panel(t("events"), list("events", eventRows, events.next && t("events.older"))),
    panel(
      t("profile.history"),
      rows.length
        ? list("rows", rows, history.next && t("profile.more"))
        : emptyNote(t("profile.none")),
    ),
  ];
  return { title: profile.name, content };
}

/** @param {string | undefined} asked */
const lengthOf = (asked) => Number(asked?.match(/^[1-9]\d*$/)) || PAGE_SIZE;

/** @param {number} share */
const percent = (share) => share.toLocaleString(locale(), { style: "percent" });

/** @param {Api.Histogram} spread */
function spreadChart(spread) {
  return barList(
    BANDS.map(([from, to]) => {
      const within = Object.entries(spread).filter(([over]) => from <= +over && +over <= to);
      const range = from === to ? `+${from}` : to === Infinity ? `+${from}…` : `+${from}–${to}`;
      return [to ? range : t("par"), within.reduce((sum, [, games]) => sum + games, 0)];
    }),
  );
}

/** @param {Api.Profile} profile */
function rulesetTable({ rulesets }) {
  const headings = [t("ruleset"), t("games"), t("profile.atPar"), t("points")].map((heading) =>
    h("th", { scope: "col" }, heading),
  );
  const rows = Object.entries(rulesets).map(([id, { games, share_at_par, points }]) => {
    const cells = [games, percent(share_at_par), points].map((value) =>
      h("td", {}, value.toLocaleString(locale())),
    );
    return h("tr", {}, h("th", { scope: "row" }, rulesetName(id)), cells);
  });
  return h("table", "record", h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows));
}
