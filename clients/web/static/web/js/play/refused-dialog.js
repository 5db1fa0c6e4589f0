/** @import {Option} from "./refused.js" */
/** @import {Line, SavedGame} from "./saved.js" */
import { h } from "../core/dom.js";
import { ApiError } from "../core/http.js";
import { t } from "../core/i18n.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialogs.js";
import { errorText } from "../ui/words.js";
import { dilemmaOf } from "./refused.js";
import { lineOf } from "./saved.js";

/**
 * Closing it decides nothing.
 * @param {SavedGame} game With a refusal.
 * @param {(outcome: SavedGame | null, copy?: SavedGame | null) => void} decide
 */
export function askAboutRefusal(game, decide) {
  const { kind, options } = dilemmaOf(game);
  const { code = "", detail, latest } = game.refusal ?? {};
  const counted = options.result?.ending?.score ?? 0;
  const text =
    kind === "other"
      ? errorText(new ApiError({ code, detail }))
      : t(`refused.${kind}`, { score: counted });
  /** @param {"refused.hereIs" | "refused.thereIs"} key @param {Line} line */
  const describe = (key, { moves, score }) =>
    h("li", {}, t(key, { score, moves: t("moves", { n: moves.length }) }));
  const lines =
    latest &&
    options.there &&
    h("ul", {}, describe("refused.hereIs", lineOf(game)), describe("refused.thereIs", latest));
  const buttons = /** @type {Option[]} */ (Object.keys(options)).map((option) =>
    button(t(`refused.${option}`), () => {
      dialog.close();
      if (option === "practice") decide(options.result ?? null, options.practice);
      else decide(options[option] ?? null);
    }),
  );
  const content = [h("p", {}, text), lines, h("div", "actions end", buttons)];
  const dialog = openDialog(t("refused"), content);
  return dialog;
}
