/** @import {Ending} from "./saved.js" */
/** @import {Session} from "./session.js" */
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { button, choiceList } from "../ui/controls.js";
import { answerTo, openDialog } from "../ui/dialogs.js";
import { parText } from "../ui/words.js";
import { deadlineText } from "./messages.js";
import { isOutOfReach } from "./outbox.js";

/**
 * Where an earlier position was better, that one is offered first.
 * @param {Session} session
 * @param {boolean} isRanked
 * @returns {Promise<Ending | null>} Null if the player would rather play on.
 */
export async function askHowToFinish({ attempt, view: { score }, bestScore }, isRanked) {
  const choices =
    bestScore < score &&
    choiceList(
      "position",
      t("finish.which"),
      [
        ["best", t("finish.best", { score: bestScore }), t("finish.bestDetail")],
        ["present", t("finish.present", { score }), t("finish.presentDetail")],
      ],
      "best",
    );
  const sentences = [
    !choices && t("finish.score", { score }),
    t(isRanked ? "finish.text" : "finish.unranked", { par: parText(attempt) }),
    isRanked && isOutOfReach() && deadlineText(attempt),
  ];
  const no = button(t("cancel"), () => dialog.close());
  const yes = button(t("game.finish"), () => dialog.close("yes"), { kind: "primary" });
  const dialog = openDialog(t("finish.title"), [
    choices,
    h("p", {}, sentences.filter(Boolean).join(" ")),
    h("div", "actions end", no, yes),
  ]);
  no.focus();
  if ((await answerTo(dialog)) !== "yes") return null;
  const best = Boolean(dialog.querySelector("[value=best]:checked"));
  return { best, score: best ? bestScore : score };
}
