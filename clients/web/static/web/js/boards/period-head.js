/** The top of any standings: which period it is, and the way to its neighbours. */

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { stepper } from "../ui/controls.js";
import { periodName, seasonDays } from "./tables.js";

/**
 * @param {import("../core/shapes.js").Standings["period"]} period
 * @param {import("./filters.js").Filters} filters
 */
export function periodHead(period, filters) {
  const { earlier, later } = period;
  const days = seasonDays(period);
  return [
    stepper(
      periodName(period),
      [t("standings.earlier"), earlier && filters.address({ period: earlier })],
      [t("standings.later"), later && filters.address({ period: later })],
    ),
    days && h("p", "centred muted", days),
  ];
}
