/** What a game can do without. Its code is fetched only when it is wanted, and may fail to come. */

/** @import {Table} from "./table.js" */
import { settings } from "../core/settings.js";

/** @param {import("./feedback.js").Cue} name */
export async function cue(name) {
  if (!settings.sound && !settings.vibration) return;
  (await import("./feedback.js").catch(() => null))?.give(name);
}

/** @param {Table} table @param {boolean} isWon False again if the server refuses the move. */
export async function celebrate(table, isWon) {
  table.element.querySelector(".victory")?.remove();
  table.element.classList.remove("won");
  if (isWon) await (await import("./victory.js").catch(() => null))?.showVictory(table);
}
