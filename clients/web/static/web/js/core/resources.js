/** Words and styles that the first load leaves out. */

import { h } from "./dom.js";
import { ApiError } from "./http.js";
import { usePart } from "./i18n.js";

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/** @param {string} name Of a file in `css/`. */
export function useStyles(name) {
  const sheet =
    sheets.get(name) ??
    new Promise((resolve, reject) => {
      const href = new URL(`../../css/${name}.css`, import.meta.url);
      const link = h("link", { rel: "stylesheet", href, onload: resolve, onerror });
      function onerror() {
        sheets.delete(name);
        link.remove();
        reject(new ApiError({ code: "offline" }));
      }
      document.head.append(link);
    });
  sheets.set(name, sheet);
  return sheet;
}

/** @param {"cups" | "divisions" | "duels" | "training"} name One with words and a sheet of its own. */
export const useFeature = (name) => Promise.all([usePart(name), useStyles(name)]);

/** What any page may use, except Today and a game. */
export const useRest = () =>
  Promise.all([
    ...["pages", "events", "races"].map(useStyles),
    .../** @type {const} */ (["later", "events", "races", "league"]).map(usePart),
  ]);
