/** A new practice deal, of the kind that the player last asked for. */

import { ApiError } from "../core/http.js";
import { t } from "../core/i18n.js";
import { go } from "../core/router.js";
import { load, save } from "../core/storage.js";
import { keptRuleset } from "../play/device.js";
import { LAST_OFFLINE_NUMBER } from "../play/numbered.js";
import { isOutOfReach } from "../play/outbox.js";
import { toast } from "../ui/notices.js";
import { practise } from "./api.js";

/** The kinds of deal that are not a difficulty. */
export const [LIKE_DAILY, ANY_SHUFFLE] = ["daily", "shuffle"];

/** @returns {string} */
export const chosenKind = () => load("practice.kind") ?? LIKE_DAILY;

/** @param {string} kind */
export const chooseKind = (kind) => save("practice.kind", kind);

/** @param {string} ruleset @param {number | null} number @param {AbortSignal} signal */
export async function dealPractice(ruleset, number, signal, kind = chosenKind()) {
  const wish =
    number || kind === ANY_SHUFFLE
      ? { number }
      : { like_daily: true, difficulty: kind === LIKE_DAILY ? undefined : kind };
  try {
    await go(`/game/${(await practise({ ruleset, ...wish }, signal)).id}`);
  } catch (error) {
    signal.throwIfAborted();
    if (!(error instanceof ApiError && error.isOutcomeUnknown && isOutOfReach())) throw error;
    if (keptRuleset(ruleset)?.hidden_cards !== false) throw new ApiError({ code: "needs_network" });
    if (!number && kind !== ANY_SHUFFLE) toast(t("away.shuffle"));
    const dealt = number ?? 1 + Math.floor(Math.random() * LAST_OFFLINE_NUMBER);
    await go(`/practice/${ruleset}/${dealt}`);
  }
}
