/** @import {Point, Spot} from "./shapes.js" */
import { t } from "../../core/i18n.js";
import { STOCK } from "./keys.js";

/**
 * The stock, if there is one and it has cards.
 * @param {number | null | undefined} count
 * @param {Point | undefined} home
 * @returns {Spot[]}
 */
export const stockSpots = (count, home) =>
  count && home ? [{ ...home, key: STOCK, count, label: () => t("spot.stock", { n: count }) }] : [];
