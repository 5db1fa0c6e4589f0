import { formatClock, msUntil } from "../core/clock.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { announce } from "../ui/notices.js";

const URGENT_MS = 30_000;
const DAY_MS = 86_400_000;

export function timeLeft() {
  const figure = h("b", { role: "timer" });
  const element = h("p", "time-left spread", h("span", "muted", t("event.timeLeft")), figure);

  /** @param {string | null} closesAt */
  function show(closesAt) {
    const ms = closesAt ? msUntil(closesAt) : 0;
    const days = Math.floor(ms / DAY_MS);
    const text = days > 1 ? t("round.days", { n: days }) : formatClock(ms);
    if (figure.textContent === text) return;
    figure.textContent = text;
    const isUrgent = ms <= URGENT_MS;
    if (isUrgent && ms > 0 && !element.classList.contains("urgent"))
      announce(`${t("event.timeLeft")} ${text}`);
    element.classList.toggle("urgent", isUrgent);
  }

  return { element, show };
}
