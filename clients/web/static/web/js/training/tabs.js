/** The heading that the pages under Practice share, and their choice of game. */

import { t } from "../core/i18n.js";
import { go } from "../core/router.js";
import { pageHead } from "../ui/components.js";
import { dropdown, segments } from "../ui/controls.js";
import { rulesetName } from "../ui/words.js";

const TABS = /** @type {const} */ ([
  ["/practice", "deals"],
  ["/puzzles", "puzzles"],
  ["/practice/games", "games"],
  ["/progress", "progress"],
]);

/** @param {(typeof TABS)[number][1]} chosen */
export function practiceHead(chosen) {
  const addresses = Object.fromEntries(TABS.map(([address, name]) => [name, address]));
  const tabs = segments({
    id: "tab",
    label: t("nav.practice"),
    options: TABS.map(([, name]) => [name, t(`tab.${name}`)]),
    chosen,
    onPick: (name) => go(addresses[name], { inPlace: true }),
  });
  tabs.classList.add("tabs");
  return pageHead(t("nav.practice"), null, tabs);
}

/**
 * @param {string[]} rulesets
 * @param {string} chosen Empty for all of them.
 * @param {(ruleset: string) => unknown} onPick
 */
export function rulesetPicker(rulesets, chosen, onPick, { withAll = true } = {}) {
  /** @type {import("../ui/controls.js").Options} */
  const options = rulesets.map((id) => [id, rulesetName(id)]);
  if (withAll) options.unshift(["", t("standings.overall")]);
  return dropdown({ id: "ruleset", label: t("ruleset"), options, chosen, onPick });
}
