/** One game's ratings, from quick races among people. */

import { Filters } from "../boards/filters.js";
import { pager } from "../boards/ranked-list.js";
import { ratingsTable } from "../boards/tables.js";
import { embedButton } from "../boards/tools.js";
import * as api from "../core/api.js";
import { withQuery } from "../core/http.js";
import { t } from "../core/i18n.js";
import { actionPanel, pageHead, plainPanel } from "../ui/components.js";
import { linkButton, rulesetPicker } from "../ui/controls.js";

const REDRAW_MS = 5000;

/** @type {Page} */
export async function ratingsPage({ query, keep, redrawIn }) {
  const rulesets = await keep("rulesets", () => api.activeRulesets(query.game));
  const games = [...new Set(rulesets.map(({ game }) => game))];
  const game = games.find((each) => each === query.game) ?? games[0];
  const filters = new Filters(query);
  const board = await api.ratings({ game, ...filters.paging });
  redrawIn(REDRAW_MS);
  const list = plainPanel(ratingsTable(board), pager(board, filters.pageAt));

  const picker = rulesetPicker(games, game, (other) => filters.change({ game: other }));
  const ruleset = rulesets.find((each) => each.game === game)?.id;
  const content = [
    pageHead(t("ratings"), null, picker),
    filters.aroundMe(board),
    list,
    actionPanel(
      t("ratings.how"),
      `${t("ratings.about")} ${t("ratings.rules")}`,
      linkButton(t("race.quick"), withQuery("/races/quick", { ruleset }), { kind: "primary" }),
      linkButton(t("standings"), "/standings"),
      embedButton([t("embed.this"), `/ratings/${game}`]),
    ),
  ];
  return { title: t("ratings"), content, reveal: filters.rowToReveal(list) };
}
