/** The controls above a board or standings. What they choose is kept in the address. */

/** @import {GroupSummary} from "../core/shapes.js" */
/** @import {Options} from "../ui/controls.js" */
import { h } from "../core/dom.js";
import { withQuery } from "../core/http.js";
import { t } from "../core/i18n.js";
import { me } from "../core/identity.js";
import { go } from "../core/router.js";
import { dropdown, segments, toggle } from "../ui/controls.js";
import { findButton } from "./tools.js";

const SPANS = /** @type {const} */ (["day", "week", "month", "season", "year", "all"]);
const PAGE_SIZE = 25;
const NEIGHBOURHOOD = 11;

export class Filters {
  #query;

  /** @param {Record<string, string | undefined>} query */
  constructor(query) {
    this.#query = query;
  }

  /** Whose results count. */
  get whose() {
    return { group: this.#query.group, board: this.#query.board };
  }

  /** Which of them are on the page. */
  get paging() {
    const around = me() && this.#query.around;
    return { cursor: this.#query.cursor, around, limit: around ? NEIGHBOURHOOD : PAGE_SIZE };
  }

  /**
   * Any change leads back to the first page.
   * @param {import("../core/http.js").Query} changes
   * @param {string} [path]
   */
  address(changes, path = location.pathname) {
    return withQuery(path, { ...this.#query, cursor: null, ...changes });
  }

  /** @param {import("../core/http.js").Query} changes @param {string} [path] */
  change(changes, path) {
    return go(this.address(changes, path), { replace: true, inPlace: true });
  }

  /**
   * The address of another page of the same list.
   * @param {string | null | undefined} cursor
   */
  pageAt = (cursor) => this.address({ cursor });

  /**
   * The row that "Around me" was asked to show.
   * @param {Element} list
   */
  rowToReveal(list) {
    return this.paging.around && !this.paging.cursor ? list.querySelector("tr.mine") : null;
  }

  /** @param {string} name @param {string} value @param {string} label */
  flag(name, value, label) {
    const onToggle = (/** @type {boolean} */ on) => this.change({ [name]: on ? value : null });
    return toggle(name, label, this.#query[name] === value, onToggle);
  }

  aroundMe() {
    return me() && this.flag("around", "me", t("board.aroundMe"));
  }

  /**
   * From a day to all time. A season is offered once one has begun.
   * @param {string} chosen
   * @param {string | undefined} ruleset
   * @param {import("../core/shapes.js").Season[]} seasons
   * @param {string} today
   */
  spans(chosen, ruleset, seasons, today) {
    const hasSeason = chosen === "season" || seasons.some(({ first_day }) => first_day <= today);
    /** @param {string} span */
    const onPick = (span) =>
      span === "day"
        ? this.change({ period: null, ruleset }, "/board")
        : this.change({ period: span, ruleset, wins: null }, "/standings");
    /** @type {Options} */
    const options = SPANS.filter((span) => span !== "season" || hasSeason).map((span) => [
      span,
      t(`span.${span}`),
    ]);
    return segments({ id: "span", label: t("board.span"), options, chosen, onPick });
  }

  /**
   * @param {HTMLElement} rulesetPicker
   * @param {GroupSummary[]} groups
   * @param {{withWins: boolean}} options
   */
  bar(rulesetPicker, groups, { withWins }) {
    /** @type {Options} */
    const groupOptions = groups.map(({ id, name }) => [id, name]);
    const groupPicker = dropdown({
      id: "group",
      label: t("board.group"),
      options: [["", t("board.everyone")], ...groupOptions],
      chosen: this.#query.group ?? "",
      onPick: (group) => this.change({ group }),
    });
    return h(
      "div",
      "filters",
      h("div", "pickers", rulesetPicker, groups.length > 0 && groupPicker),
      this.aroundMe(),
      withWins && this.flag("wins", "true", t("board.wins")),
      this.flag("board", "bots", t("board.bots")),
      findButton(),
    );
  }
}
