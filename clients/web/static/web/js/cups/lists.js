/** Lists of cups, and the form that starts one. */

import { calendar } from "../core/api.js";
import { addDays } from "../core/dates.js";
import { h } from "../core/dom.js";
import { ApiError } from "../core/http.js";
import { t } from "../core/i18n.js";
import { me } from "../core/identity.js";
import { useFeature } from "../core/resources.js";
import { go } from "../core/router.js";
import { linkRow, listPanel } from "../ui/components.js";
import { button, linkButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialogs.js";
import { field, FieldErrors, form, NAME_FIELD } from "../ui/forms.js";
import * as api from "./api.js";
import { cupFacts } from "./words.js";

const IN_A_PANEL = 5;
const MOST_PLAYERS = 256;
const DAYS_AHEAD = 365;

/** @param {Api.CupSummary} cup */
export const cupRow = (cup) => linkRow(`/cups/${cup.id}`, h("bdi", {}, cup.name), cupFacts(cup));

/** @param {Api.Group} [group] Else all that I may see. */
export async function cupsPanel(group) {
  const [{ results, next }] = await Promise.all([
    api.cups({ group: group?.id, limit: IN_A_PANEL }),
    useFeature("cups"),
  ]);
  const canStart = group && group.owner === me()?.id;
  const all = group ? `/cups?group=${group.id}` : "/cups";
  return listPanel(
    t("cups"),
    results.map(cupRow),
    t("cups.about"),
    canStart && button(t("cup.new"), () => openForm(group), { kind: "small" }),
    next && linkButton(t("cups.all"), all, { kind: "small" }),
  );
}

/** @param {Api.Group} group */
async function openForm({ id }) {
  const { today } = await calendar();
  const days = { min: today, max: addDays(today, DAYS_AHEAD), value: addDays(today, 1) };
  const size = { min: 2, max: MOST_PLAYERS, value: MOST_PLAYERS };
  const fields = [
    field(t("cup.name"), { ...NAME_FIELD, maxlength: 60 }),
    field(t("cup.firstDay"), { name: "first_day", type: "date", ...days }, t("cup.firstDayHelp")),
    field(t("cup.size"), { name: "size", type: "number", ...size }, t("cup.sizeHelp")),
  ];

  /** @param {Record<string, string>} values */
  async function start(values) {
    try {
      const cup = await api.startCup({ ...values, size: Number(values.size), group: id });
      dialog.close();
      await go(`/cups/${cup.id}`);
    } catch (error) {
      const isTheDay = error instanceof ApiError && error.fields.first_day;
      throw isTheDay ? new FieldErrors({ first_day: t("cup.wrongDay") }) : error;
    }
  }
  const dialog = openDialog(t("cup.new"), form(fields, t("cup.start"), start));
}
