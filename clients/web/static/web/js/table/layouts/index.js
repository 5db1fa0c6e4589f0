/** One layout for each kind of `position`. They are geometry only, and touch no DOM. */

/** @import {Layout} from "./shapes.js" */
import { columns } from "./columns.js";
import { line } from "./line.js";
import { row } from "./row.js";

/** @type {Record<string, Layout<any>>} */
const LAYOUTS = { row, columns, line };

/** @param {Api.Position} position @returns {Layout<Api.Position>} */
export const layoutOf = (position) => LAYOUTS[position.layout];
