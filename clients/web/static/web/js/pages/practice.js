/** Choosing a deal to practise on, and finding a finished game again. */

import * as api from "../core/api.js";
import { currentPath } from "../core/base.js";
import { formatMoment } from "../core/dates.js";
import { fill, h } from "../core/dom.js";
import { withQuery } from "../core/http.js";
import { t } from "../core/i18n.js";
import { useFeature } from "../core/resources.js";
import { setQuery } from "../core/router.js";
import { load, save } from "../core/storage.js";
import { orKept, withGamesHere } from "../play/device.js";
import { lastSeen } from "../today/snapshot.js";
import { finishedGames } from "../training/api.js";
import {
  ANY_SHUFFLE,
  chooseKind,
  chosenKind,
  dealPractice,
  LIKE_DAILY,
} from "../training/dealing.js";
import { practiceHead } from "../training/tabs.js";
import { gameRow } from "../ui/challenge-list.js";
import {
  choiceList,
  dropdown,
  emptyOffer,
  linkButton,
  optionsOf,
  rulesetPicker,
} from "../ui/controls.js";
import { field, form } from "../ui/forms.js";
import { LEVELS, linkRow, listPanel, panel, scoreChip } from "../ui/components.js";
import { dealName, parText, rulesetBlurb, rulesetName } from "../ui/words.js";

const LAST_NUMBER = 10 ** 15 - 1;
const GAMES_LISTED = 3;
const PAGE_SIZE = 20;

/** @type {Page} */
export async function practicePage({ keep, redrawEachMinute, signal }) {
  redrawEachMinute();
  const kept = lastSeen()?.rulesets.filter(({ active }) => active);
  const [rulesets, games] = await Promise.all([
    keep("rulesets", api.activeRulesets).catch(orKept(kept)),
    api.gamesUnderWay().catch(orKept([])).then(withGamesHere),
    useFeature("training"),
  ]);
  const choices = keep("form", () => newDealForm(rulesets, signal));
  const content = [
    practiceHead("deals"),
    underWayPanel(games.filter(isBegunPractice).slice(0, GAMES_LISTED)),
    panel(t("result.another"), h("p", "muted", t("practice.about")), choices),
  ];
  return { title: t("tab.deals"), content };
}

/** @param {Api.Ruleset[]} rulesets @param {AbortSignal} signal */
function newDealForm(rulesets, signal) {
  const favourite = rulesets.find(({ id }) => id === load("practice")) ?? rulesets[0];

  const number = {
    name: "number",
    type: "number",
    min: 1,
    max: LAST_NUMBER,
    required: false,
    placeholder: t("deal.random"),
  };
  const kindHelp = h("small");
  const kind = dropdown({
    id: "kind",
    label: t("setup.difficulty"),
    options: [
      [LIKE_DAILY, t("practice.likeDaily")],
      ...optionsOf(LEVELS, (level) => t(`difficulty.${level}`)),
      [ANY_SHUFFLE, t("practice.anyShuffle")],
    ],
    chosen: chosenKind(),
    onPick: chooseKind,
  });
  const warning = h("div", { role: "status" });
  const fields = [
    choiceList(
      "ruleset",
      t("ruleset"),
      rulesets.map(({ id }) => [id, rulesetName(id), rulesetBlurb(id)]),
      favourite.id,
    ),
    h(
      "div",
      "deal-options",
      h("label", "field", h("span", {}, t("setup.difficulty")), kind, kindHelp),
      field(t("practice.number"), number, t("practice.numberHelp")),
    ),
    warning,
  ];
  const dealForm = form(fields, t("practice.deal"), (values) => {
    save("practice", values.ruleset);
    return dealPractice(values.ruleset, Number(values.number) || null, signal);
  });

  function explain() {
    const values = new FormData(dealForm);
    const chosen = rulesets.find(({ id }) => id === values.get("ruleset"));
    const isNumbered = Boolean(values.get("number"));
    const isShort = isNumbered && !chosen?.shuffles_play_well;
    fill(warning, isShort && h("p", "callout", t("game.shortDeal")));
    kind.disabled = isNumbered;
    const help = kind.value === ANY_SHUFFLE ? "practice.anyShuffleHelp" : "practice.likeDailyHelp";
    kindHelp.textContent = t(isNumbered ? "practice.numberedHelp" : help);
  }
  dealForm.classList.add("deal-form");
  dealForm.addEventListener("input", explain);
  explain();
  return dealForm;
}

/** @param {Api.AttemptSummary[]} games */
const underWayPanel = (games) => listPanel(t("practice.underWay"), games.map(gameRow));

/** @param {Api.AttemptSummary} game */
const isBegunPractice = ({ ranked, moves, start_ply }) => !ranked && moves.length > start_ply;

/** @type {Page} */
export async function myGamesPage({ query: { ruleset, before }, redrawEachMinute }) {
  redrawEachMinute();
  const [{ results, next }, games, rulesets] = await Promise.all([
    finishedGames({ ruleset, before, limit: PAGE_SIZE }),
    api.gamesUnderWay(),
    api.activeRulesets(ruleset),
    useFeature("training"),
  ]);
  const underWay = games.filter(
    (game) => !before && isBegunPractice(game) && (!ruleset || game.ruleset === ruleset),
  );
  const ids = ["", ...rulesets.map(({ id }) => id)];
  const picker = rulesetPicker(ids, ruleset ?? "", (id) => setQuery({ ruleset: id }));
  const pageAt = (cursor = "") => withQuery(currentPath(), { ruleset, before: cursor });
  const pages = [
    before && linkButton(t("games.newest"), pageAt(), { kind: "small" }),
    next && linkButton(t("games.older"), pageAt(api.queryOf(next).before), { kind: "small" }),
  ];
  const none = emptyOffer(t("games.none"), t("result.another"), "/practice");
  const content = [
    practiceHead("games"),
    (results.length > 0 || ruleset) && picker,
    panel(
      t("games.finished"),
      results.length ? h("ul", "rows", results.map(finishedRow)) : none,
      (before || next) && h("div", "actions", pages),
    ),
    underWayPanel(underWay),
  ];
  return { title: t("games.mine"), content };
}

/** @param {Api.Submission} game */
function finishedRow(game) {
  const detail = [dealName(game), parText(game), formatMoment(game.submitted_at)].join(" · ");
  return linkRow(`/result/${game.id}`, rulesetName(game.ruleset), detail, scoreChip(game));
}
