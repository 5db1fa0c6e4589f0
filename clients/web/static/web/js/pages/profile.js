/** A player's streaks, record and past results. */

/** @import {Histogram, Listed, PlayedEvent, Profile, Result} from "../core/shapes.js" */
import * as api from "../core/api.js";
import { addDays, formatDay } from "../core/dates.js";
import { h } from "../core/dom.js";
import { locale, t, usePart } from "../core/i18n.js";
import { me } from "../core/identity.js";
import { setAddress } from "../core/router.js";
import { playedEventRow } from "../events/lists.js";
import { ratingsSection } from "../races/ratings-section.js";
import { barList } from "../ui/bar-chart.js";
import { standing } from "../ui/challenge-list.js";
import { button, linkButton } from "../ui/controls.js";
import { emptyNote, figures, linkRow, pageHead, panel } from "../ui/components.js";
import { parText, rulesetName } from "../ui/words.js";

const PAGE_SIZE = 15;
const LONGEST_PAGE = 200;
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

/** @type {import("../core/router.js").Page} */
export async function profilePage({ params, query }) {
  // The address keeps the length of the list, so that Back finds it as it was left.
  const limit = Math.min(Number(query.rows?.match(/^[1-9]\d*$/)) || PAGE_SIZE, LONGEST_PAGE);
  const [profile, firstPage, { today }, events, ratings] = await Promise.all([
    api.profile(params.player),
    api.history(params.player, { limit }),
    api.calendar(),
    api.playedEvents(params.player, { limit: PAGE_SIZE }),
    ratingsSection(params.player),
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
   * @param {Result} result
   */
  function historyRow(result) {
    const { id, date, challenge, ruleset } = result;
    const isOpen =
      date === today || yesterdays.some((each) => each.id === challenge && !each.closed);
    const href = isMine ? `/result/${id}` : isOpen ? `/board/${challenge}` : `/replay/${id}`;
    return linkRow(
      href,
      rulesetName(ruleset),
      `${formatDay(date ?? today, "short")} · ${parText(result)}`,
      standing(result),
    );
  }
  const rows = h("ul", "rows", firstPage.results.map(historyRow));
  let before = firstPage.results.at(-1)?.id;
  const more = button(t("profile.more"), async () => {
    const { results, next } = await api.history(profile.id, { limit: PAGE_SIZE, before });
    const added = results.map(historyRow);
    rows.append(...added);
    if (rows.isConnected) setAddress(`?rows=${rows.children.length}`);
    added[0]?.querySelector("a")?.focus();
    before = results.at(-1)?.id;
    if (!next) more.remove();
  });

  const content = [
    pageHead(
      h("bdi", {}, profile.name),
      profile.bot ? `${t("profile.bot")} · ${joined}` : joined,
      isMine &&
        h(
          "div",
          "actions",
          linkButton(t("progress.mine"), "/progress"),
          linkButton(t("account"), "/account"),
        ),
    ),
    h("section", "panel", record),
    profile.games > 0 && [
      panel(t("profile.spread"), spreadChart(profile.spread)),
      panel(t("profile.byRuleset"), rulesetTable(profile)),
    ],
    ratings,
    events.results.length > 0 && eventsPlayed(profile.id, events),
    panel(
      t("profile.history"),
      before ? rows : emptyNote(t("profile.none")),
      firstPage.next && more,
    ),
  ].flat();
  return { title: profile.name, content };
}

/** @param {number} player @param {Listed<PlayedEvent>} firstPage */
function eventsPlayed(player, { results, next }) {
  const rows = h("ul", "rows", results.map(playedEventRow));
  const more = button(t("events.older"), async () => {
    const page = await api.playedEvents(player, api.queryOf(next ?? ""));
    const added = page.results.map(playedEventRow);
    rows.append(...added);
    added[0]?.querySelector("a")?.focus();
    next = page.next;
    if (!next) more.remove();
  });
  return panel(t("events"), rows, next && more);
}

/** @param {number} share */
const percent = (share) => share.toLocaleString(locale(), { style: "percent" });

/** @param {Histogram} spread */
function spreadChart(spread) {
  return barList(
    BANDS.map(([from, to]) => {
      const within = Object.entries(spread).filter(([over]) => from <= +over && +over <= to);
      const range = from === to ? `+${from}` : to === Infinity ? `+${from}…` : `+${from}–${to}`;
      return [to ? range : t("par"), within.reduce((sum, [, games]) => sum + games, 0)];
    }),
  );
}

/** @param {Profile} profile */
function rulesetTable({ rulesets }) {
  const headings = [t("ruleset"), t("games"), t("profile.atPar"), t("points")];
  const rows = Object.entries(rulesets).map(([id, { games, share_at_par, points }]) => {
    const cells = [games, percent(share_at_par), points].map((value) =>
      h("td", {}, value.toLocaleString(locale())),
    );
    return h("tr", {}, h("th", { scope: "row" }, rulesetName(id)), cells);
  });
  const head = h(
    "tr",
    {},
    headings.map((heading) => h("th", { scope: "col" }, heading)),
  );
  return h("table", "record", h("thead", {}, head), h("tbody", {}, rows));
}
