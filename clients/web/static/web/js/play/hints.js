/** Asking the solver about a practice game. */

import * as api from "../core/api.js";
import { h } from "../core/dom.js";
import { ApiError } from "../core/http.js";
import { t } from "../core/i18n.js";
import { poll } from "../core/waiting.js";
import { moveLabel } from "../table/cards.js";

/** @param {Api.Attempt} attempt @param {AbortSignal} signal */
export async function consultSolver(attempt, signal) {
  let hint = await api.askForHint(attempt);
  const { id } = hint;
  if (hint.status === "pending")
    hint = await poll(
      () => api.hint(id),
      signal,
      ({ status }) => status !== "pending",
    );
  if (hint.status === "failed") throw new ApiError({ code: "solver_failed", status: 500 });
  return hint;
}

/** @param {Api.Hint} hint */
export function hintInWords({ move, par_reachable, best_high }) {
  if (!move) return h("p", {}, t("hint.nothing"));
  const best = best_high ?? "?";
  const outlook = par_reachable
    ? "hint.parThere"
    : par_reachable === false
      ? "hint.parGone"
      : "hint.parUnknown";
  return h(
    "p",
    {},
    h("strong", {}, t("hint.try")),
    " ",
    moveLabel(move),
    " ",
    t(outlook, { best }),
  );
}
