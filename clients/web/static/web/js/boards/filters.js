/** The controls above a board or standings. What they choose is kept in the address. */

/** @import {Options} from "../ui/controls.js" */
import { standings } from "../core/api.js";
import { currentPath } from "../core/base.js";
import { addDays, weekdayOf } from "../core/dates.js";
import { h } from "../core/dom.js";
import { withQuery } from "../core/http.js";
import { t } from "../core/i18n.js";
import { me } from "../core/identity.js";
import { go } from "../core/router.js";
import { dropdown, optionsOf, segments, stepper, toggle } from "../ui/controls.js";
import { periodName, seasonDays } from "./tables.js";
import { findButton } from "./tools.js";

const SPANS = /** @type {const} */ (["day", "week", "month", "season", "year", "all"]);
const PAGE_SIZE = 25;
const NEIGHBOURHOOD = 11;

/** Whether a bot has ever been ranked. */
export const anyBots = async () =>
  (await standings({ period: "all", board: "bots", limit: 1 })).count > 0;

/**
 * From a day to all time. Each is offered once it can differ from the shorter ones.
 * @param {string} chosen
 * @param {Api.Season[]} seasons
 * @param {Api.Calendar} calendar
 * @param {(span: string) => unknown} onPick
 */
export function spanPicker(chosen, seasons, { today, first_day }, onPick) {
  const isOlderThan = (/** @type {string} */ day) => (first_day ?? today) < day;
  const isUseful = {
    day: true,
    week: true,
    month: isOlderThan(addDays(today, -weekdayOf(today))),
    season: seasons.some((season) => season.first_day <= today),
    year: isOlderThan(`${today.slice(0, 4)}-01-01`),
    all: isOlderThan(`${today.slice(0, 7)}-01`),
  };
  const offered = SPANS.filter((span) => span === chosen || isUseful[span]);
  const options = optionsOf(offered, (span) => t(`span.${span}`));
  return segments({ id: "span", label: t("board.span"), options, chosen, onPick });
}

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
   * @param {Query} changes
   * @param {string} [path]
   */
  address(changes, path = currentPath()) {
    return withQuery(path, { ...this.#query, cursor: null, ...changes });
  }

  /** @param {Query} changes @param {string} [path] */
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

  /**
   * One that would change nothing is hidden, unless it is on.
   * @param {string} name
   * @param {string} value
   * @param {string} label
   * @param {boolean} isUseful
   */
  #flag(name, value, label, isUseful) {
    const isOn = this.#query[name] === value;
    const onToggle = (/** @type {boolean} */ on) => this.change({ [name]: on ? value : null });
    return (isOn || isUseful) && toggle(name, label, isOn, onToggle);
  }

  /** @param {{count: number, me: object | null}} board A short one shows my row anyway. */
  aroundMe({ count, me: mine }) {
    return (
      me() &&
      this.#flag("around", "me", t("board.aroundMe"), Boolean(mine) && count > NEIGHBOURHOOD)
    );
  }

  /**
   * @param {string} chosen
   * @param {string | undefined} ruleset
   * @param {Api.Season[]} seasons
   * @param {Api.Calendar} calendar
   */
  spans(chosen, ruleset, seasons, calendar) {
    return spanPicker(chosen, seasons, calendar, (span) =>
      span === "day"
        ? this.change({ period: null, ruleset }, "/board")
        : this.change({ period: span, ruleset, wins: null }, "/standings"),
    );
  }

  /**
   * @param {Api.Period} period Its name, between the ways to its neighbours.
   * @param {Api.Calendar} calendar
   */
  periodHead(period, { today, first_day }) {
    const { later } = period;
    const earlier = (first_day ?? today) < (period.first_day ?? "") ? period.earlier : null;
    const days = seasonDays(period);
    return [
      stepper(
        periodName(period),
        [t("standings.earlier"), earlier && this.address({ period: earlier })],
        [t("standings.later"), later && this.address({ period: later })],
      ),
      days && h("p", "centred muted", days),
    ];
  }

  /**
   * @param {HTMLElement} rulesetPicker
   * @param {Api.GroupSummary[]} groups
   * @param {{count: number, me: object | null}} board
   * @param {{hasWins?: boolean, hasBots: boolean}} facts
   */
  bar(rulesetPicker, groups, board, { hasWins = false, hasBots }) {
    /** @type {Options} */
    const groupOptions = groups.map(({ id, name }) => [id, name]);
    const groupPicker = dropdown({
      id: "group",
      label: t("board.group"),
      options: [["", t("today.everyone")], ...groupOptions],
      chosen: this.#query.group ?? "",
      onPick: (group) => this.change({ group }),
    });
    return h(
      "div",
      "filters cluster",
      h("div", "pickers", rulesetPicker, groups.length > 0 && groupPicker),
      this.aroundMe(board),
      this.#flag("wins", "true", t("board.wins"), hasWins),
      this.#flag("board", "bots", t("board.bots"), hasBots),
      findButton(),
    );
  }
}
