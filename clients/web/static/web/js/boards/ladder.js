/** A page of ranked players that refreshes by itself. Day boards and standings both use it. */

/** @import {Child} from "../core/dom.js" */
/** @import {Ladder, Ranked, Standing} from "../core/shapes.js" */
import { fill, h } from "../core/dom.js";
import { locale, t } from "../core/i18n.js";
import { me } from "../core/identity.js";
import { keepFresh } from "../core/waiting.js";
import { emptyNote, playerLink } from "../ui/pieces.js";

const REFRESH_MS = 5000;
const MEDALS = 3;

/**
 * @template Row
 * @typedef {[heading: string, cell: (row: Row) => Child]} Column
 */

/** @returns {Column<Standing>} */
export const pointsColumn = () => [
  t("points"),
  (row) => h("strong", {}, row.points.toLocaleString(locale())),
];

/**
 * @template Reply
 * @param {() => Promise<Reply>} fetch
 * @param {(reply: Reply) => Child} draw
 * @param {AbortSignal} signal
 */
export async function selfRefreshing(fetch, draw, signal) {
  const element = h("div", "stack");
  let shown = "";
  async function refresh() {
    const reply = await fetch();
    if (JSON.stringify(reply) !== shown) fill(element, draw(reply));
    shown = JSON.stringify(reply);
  }
  await refresh();
  keepFresh(refresh, REFRESH_MS, signal);
  return element;
}

/**
 * The visitor's own row is added at the top or the bottom when it is not on the page.
 * @template {Ranked} Row
 * @param {Ladder<Row>} ladder
 * @param {Column<Row>[]} columns
 * @param {string} whenEmpty
 */
export function ladderTable({ results, me: mine }, columns, whenEmpty) {
  if (!results.length) return emptyNote(whenEmpty);

  /** @param {Row} row @param {string} [kind] */
  function line(row, kind = "") {
    const isMine = row.player.id === me()?.id;
    return h(
      "tr",
      `${kind} ${isMine ? "mine" : ""}`,
      h(
        "td",
        {},
        h(
          "span",
          row.rank <= MEDALS ? `rank medal-${row.rank}` : "rank",
          row.rank.toLocaleString(locale()),
        ),
      ),
      h(
        "th",
        { scope: "row" },
        h("div", {}, playerLink(row.player), isMine && h("span", "tag", t("you"))),
      ),
      columns.map(([, cell]) => h("td", {}, cell(row))),
    );
  }

  const lines = results.map((row) => line(row));
  if (mine && !results.some((row) => row.player.id === mine.player.id)) {
    lines.splice(mine.rank < results[0].rank ? 0 : lines.length, 0, line(mine, "apart"));
  }
  const headings = [t("board.rank"), t("board.player"), ...columns.map(([heading]) => heading)];
  const head = h(
    "tr",
    {},
    headings.map((heading) => h("th", { scope: "col" }, heading)),
  );
  return h("table", "ladder", h("thead", {}, head), h("tbody", {}, lines));
}

/** @param {Ladder<Ranked>} ladder @param {(cursor: string | null) => string} addressAt */
export function pager({ count, previous, next }, addressAt) {
  /** @param {string | null} url @param {"previous" | "next"} way */
  function link(url, way) {
    if (!url) return h("span");
    const href = addressAt(new URL(url).searchParams.get("cursor"));
    return h("a", { href, class: "button small" }, t(`board.${way}`));
  }
  const total = h("span", "muted", t("players", { n: count }));
  return count > 0 && h("div", "spread", link(previous, "previous"), total, link(next, "next"));
}
