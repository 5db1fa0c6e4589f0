import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { joinFacts } from "./components.js";

const MOST_LABELS = 9;

/**
 * How many players made each score, from par up, with par and one score marked.
 * @param {Api.Histogram} histogram
 * @param {{par: number | null, mine?: number}} marks
 */
export function scoreHistogram(histogram, { par, mine }) {
  const made = Object.keys(histogram).map(Number);
  const first = Math.min(...made, par ?? Infinity);
  const last = Math.max(...made, first + 7);
  const tallest = Math.max(...Object.values(histogram));
  const labelEvery = Math.ceil((last - first + 1) / MOST_LABELS);

  const bars = Array.from({ length: last - first + 1 }, (_, index) => {
    const score = first + index;
    const n = histogram[score] ?? 0;
    const flags = joinFacts(score === par && t("par"), score === mine && t("you"));
    const kind = score === mine ? "mine" : score === par ? "par" : "";
    const title = t("histogram.bar", { score, n });
    return h(
      "div",
      { class: `bar ${kind}`, title, style: { "--share": n / tallest } },
      flags && h("b", {}, flags),
      h("i"),
      h("small", "muted", index % labelEvery === 0 && score),
    );
  });
  const spoken = made.map((score) => t("histogram.bar", { score, n: histogram[score] }));
  const label = `${t("histogram")}. ${spoken.join("; ")}`;
  return h("div", { class: "histogram", role: "img", "aria-label": label }, bars);
}

/**
 * Labelled bars, one under another.
 * @param {[label: string, count: number][]} rows
 */
export function barList(rows) {
  const longest = Math.max(1, ...rows.map(([, count]) => count));
  const items = rows.map(([label, count]) => [
    h("dt", {}, label),
    h("dd", { style: { "--share": count / longest } }, count),
  ]);
  return h("dl", "bar-list", items);
}
