/** The heading that the pages under Train share. */

import { t } from "../core/i18n.js";
import { go } from "../core/router.js";
import { pageHead } from "../ui/components.js";
import { segments } from "../ui/controls.js";

const TABS = /** @type {const} */ ([
  ["/practice", "deals"],
  ["/puzzles", "puzzles"],
  ["/archive", "archive"],
  ["/practice/games", "games"],
  ["/progress", "progress"],
]);

/** @param {(typeof TABS)[number][1]} chosen */
export function practiceHead(chosen) {
  const addresses = Object.fromEntries(TABS.map(([address, name]) => [name, address]));
  const tabs = segments({
    id: "tab",
    label: t("nav.train"),
    options: TABS.map(([, name]) => [name, t(`tab.${name}`)]),
    chosen,
    onPick: (name) => go(addresses[name], { inPlace: true }),
  });
  tabs.classList.add("tabs");
  return pageHead(t("nav.train"), null, tabs);
}
