/** A page of ranked players. Each kind of board supplies the columns after the rank and name. */

import { h } from "../core/dom.js";
import { locale, t } from "../core/i18n.js";
import { me } from "../core/identity.js";
import { emptyNote, playerLink, playerName } from "../ui/components.js";
import { linkButton } from "../ui/controls.js";

const MEDALS = 3;

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} heading
 * @property {(row: Row) => Child} cell
 * @property {boolean} [secondary] Left out on a phone, where names need the room.
 */
/**
 * @template Row
 * @typedef {object} Extras
 * @property {(row: Row) => Child} [tags] Beside the name.
 * @property {(row: Row) => Child} [detail] Under it.
 */

/** @returns {Column<{points: number}>} */
export const pointsColumn = () => ({
  heading: t("points"),
  cell: (row) => h("strong", {}, row.points.toLocaleString(locale())),
});

/**
 * The visitor's own row is pinned to the top or the bottom when it is not on the page.
 * @template {Api.Ranked} Row
 * @param {Api.RankedPage<Row>} page
 * @param {Column<Row>[]} columns
 * @param {string} whenEmpty
 * @param {Extras<Row>} [extras]
 */
export function rankedTable(page, columns, whenEmpty, extras = {}) {
  const { results, me: mine } = page;
  if (!results.length) return emptyNote(page.count ? t("board.emptyPage") : whenEmpty);

  const rows = results.map((row) => tableRow(row, columns, extras));
  if (mine && !results.some((row) => row.player.id === mine.player.id)) {
    const pinned = tableRow(mine, columns, extras);
    pinned.classList.add("pinned");
    rows.splice(isOnAnEarlierPage(mine, page) ? 0 : rows.length, 0, pinned);
  }
  const headings = [
    [t("board.rank"), t("board.player")].map((heading) => h("th", { scope: "col" }, heading)),
    columns.map((column) => h("th", { scope: "col", class: classOf(column) }, column.heading)),
  ];
  return h("table", "ranking", h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows));
}

/**
 * A tie can span pages, so a row that shares the first rank here may still come before it.
 * @param {Api.Ranked} row One that is not on this page.
 * @param {Api.RankedPage<Api.Ranked>} page
 */
const isOnAnEarlierPage = (row, { results, next }) =>
  !next || row.rank < results[results.length - 1].rank;

/** @param {{rank: number, moved?: boolean}} row Joining an event earns no medal without a move. */
export function rankCell({ rank, moved = true }) {
  const kind = moved && rank <= MEDALS ? `rank medal-${rank}` : "rank";
  return h("td", {}, h("span", kind, rank.toLocaleString(locale())));
}

/** @param {{secondary?: boolean}} column */
const classOf = ({ secondary }) => (secondary ? "secondary" : null);

/**
 * @template {Api.Ranked} Row
 * @param {Row} row
 * @param {Column<Row>[]} columns
 * @param {Extras<Row>} extras
 */
function tableRow(row, columns, { tags, detail }) {
  const isMine = row.player.id === me()?.id;
  const you = isMine && h("span", "tag", t("you"));
  // A house player has no profile.
  const isHouse = "house" in row && row.house;
  const who = isHouse ? h("span", "name", playerName(row.player)) : playerLink(row.player);
  const name = h("div", {}, who, tags?.(row), you);
  return h(
    "tr",
    { class: isMine ? "mine" : null },
    rankCell(row),
    h("th", { scope: "row" }, name, detail?.(row)),
    columns.map((column) => h("td", { class: classOf(column) }, column.cell(row))),
  );
}

/**
 * @param {Api.RankedPage<Api.Ranked>} page
 * @param {(cursor: string | null) => string} addressAt
 */
export function pager({ count, results, previous, next }, addressAt) {
  /** @param {string | null} url @param {"previous" | "next"} way */
  function link(url, way) {
    if (!url) return h("span");
    const href = addressAt(new URL(url).searchParams.get("cursor"));
    return linkButton(t(`board.${way}`), href, { kind: "small" });
  }
  const total = h("span", "muted", t("players", { n: count }));
  // A page whose rows have all gone has no cursors to go on from.
  const back = results.length
    ? link(previous, "previous")
    : linkButton(t("board.first"), addressAt(null), { kind: "small" });
  return count > 0 && h("div", "spread", back, total, link(next, "next"));
}
