/** The words and styles of the training screens, which the first load leaves out. */

import { h } from "../core/dom.js";
import { ApiError } from "../core/http.js";
import { usePart } from "../core/i18n.js";

/** @type {Promise<unknown> | null} */
let styles = null;

export function loadTraining() {
  styles ??= new Promise((resolve, reject) => {
    const href = new URL("../../css/training.css", import.meta.url);
    const link = h("link", { rel: "stylesheet", href, onload: resolve, onerror });
    function onerror() {
      styles = null;
      link.remove();
      reject(new ApiError({ code: "offline" }));
    }
    document.head.append(link);
  });
  return Promise.all([styles, usePart("training")]);
}
