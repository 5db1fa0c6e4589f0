/** An event's whole board, to print and pin up. */

import * as api from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { boardKey, eventTable } from "../events/board.js";
import { byline } from "../events/details.js";
import { withEvent } from "../events/lookup.js";
import { podium } from "../events/podium.js";
import { roundFacts } from "../events/rounds.js";
import { statusText } from "../events/words.js";
import { button, linkButton } from "../ui/controls.js";
import { pageHead } from "../ui/components.js";
import { rulesetName } from "../ui/words.js";

const MOST_ROWS = 1000;

/** @type {import("../core/router.js").Page} */
export const eventSheetPage = (visit) =>
  withEvent(visit, async (event) => {
    const { id, name, rounds } = event;
    const board = await api.upTo((query) => api.eventBoard(id, query), MOST_ROWS);
    const actions = [
      button(t("sheet.print"), () => print(), { kind: "primary" }),
      linkButton(t("event.back"), `/events/${id}`),
    ];
    const facts = [statusText(event), t("players", { n: board.count }), byline(event)];
    const deals = rounds.map(({ ruleset }, index) =>
      h("li", {}, `${roundFacts(event, index)} · ${rulesetName(ruleset)}`),
    );
    const sheet = h(
      "section",
      "panel stack sheet",
      event.status === "closed" &&
        (event.final ? podium(board.results, event) : h("p", "callout", t("event.counting"))),
      eventTable(event, { ...board, me: null }),
      board.next && h("p", "callout", t("sheet.cut", { n: board.results.length })),
      h("ol", "small-print", deals),
      boardKey(event, board),
    );
    const head = pageHead(h("bdi", {}, name), facts.join(" · "), h("div", "actions", actions));
    return { title: `${t("sheet")} · ${name}`, content: [head, sheet] };
  });
