/** An event's whole board, to print and pin up. */

import * as api from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { boardKey, eventTable, podium } from "../events/board.js";
import { withEvent } from "../events/lookup.js";
import { roundFacts } from "../events/rounds.js";
import { byline, statusText } from "../events/words.js";
import { SHEET_ROWS, sheetView } from "../ui/displays.js";
import { rulesetName } from "../ui/words.js";

/** @type {Page} */
export const eventSheetPage = (visit) =>
  withEvent(visit, async (event) => {
    const { id, name, rounds } = event;
    const board = await api.upTo((query) => api.eventBoard(id, query), SHEET_ROWS);
    const facts = [statusText(event), t("players", { n: board.count }), byline(event)];
    const deals = rounds.map(({ ruleset }, index) =>
      h("li", {}, `${roundFacts(event, index)} · ${rulesetName(ruleset)}`),
    );
    return sheetView(
      name,
      facts,
      [t("event.back"), `/events/${id}`],
      event.status === "closed" &&
        (event.final ? podium(board.results, event) : h("p", "callout", t("event.counting"))),
      eventTable(event, { ...board, me: null }),
      board.next && h("p", "callout", t("sheet.cut", { n: board.results.length })),
      h("ol", "small-print", deals),
      boardKey(event, board),
    );
  });
