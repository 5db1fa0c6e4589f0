/** A few cards and a fixed line to follow. It makes no guest. */

import { fill, h } from "../core/dom.js";
import { ApiError } from "../core/http.js";
import { lookUp, t, usePart } from "../core/i18n.js";
import { followedEvent } from "../events/lookup.js";
import { choose } from "../play/choices.js";
import { LiveTable } from "../play/live-table.js";
import { refusalMessage } from "../play/messages.js";
import { scoreboard } from "../play/scoreboard.js";
import { playScreen } from "../play/screen.js";
import { listenForShortcuts } from "../play/shortcuts.js";
import { confetti } from "../review/confetti.js";
import { RULESETS } from "../rules/rulesets.js";
import { STOCK } from "../table/layouts/keys.js";
import { marksOf } from "../table/table.js";
import { actionRow } from "../ui/components.js";
import { linkButton } from "../ui/controls.js";
import { toast } from "../ui/notices.js";
import { rulesetName } from "../ui/words.js";

/**
 * A deal names the card that it turns.
 * @typedef {{move: string, effect: Api.Effect, turns?: string}} Step
 */
/** @typedef {{cards: number, position: Api.Position, steps: Step[]}} Lesson */

/** @type {Page} */
export async function tutorialPage(visit) {
  const { params, query, signal, keep } = visit;
  const [lesson] = await keep("lesson", () =>
    Promise.all([fetchLesson(params.game), usePart("lessons")]),
  );
  // Whoever came from an event's lobby goes back as soon as it starts.
  const event = query.event?.match(/^[\w-]+$/) && (await followedEvent(visit, query.event));
  const back = event ? `/events/${event.id}` : "/";
  if (event && event.status !== "preparing" && event.status !== "waiting") {
    if (event.status === "open") toast(t("event.opened"));
    return { redirect: back };
  }
  const content = keep("table", () => lessonScreen(params.game, lesson, back, signal));
  return { title: `${t("tutorial")} · ${rulesetName(params.game)}`, content, shape: "table" };
}

/** @param {string} game @param {Lesson} lesson @param {string} back @param {AbortSignal} signal */
function lessonScreen(game, lesson, back, signal) {
  const { cards, steps, position: opening } = lesson;
  const par = steps[steps.length - 1].effect.score;
  const deal = {
    ruleset: game,
    par,
    par_proven: true,
    par_uses_hindsight: false,
    difficulty: null,
    winnable: true,
  };
  const table = new LiveTable(act, cards);
  const score = scoreboard(cards);
  const coach = h("div", { class: "coach stack", "aria-live": "polite" });
  const refusal = h("div", "lesson-refusal");
  let position = opening;
  let done = 0;
  /** @type {string | null} */
  let selected = null;

  const effects = () => (steps[done] ? { [steps[done].move]: steps[done].effect } : {});

  /** @param {import("../play/session.js").Intent} intent */
  function act(intent) {
    /** @type {import("../play/choices.js").Choice} */
    const choice =
      "key" in intent ? choose(intent, effects(), selected) : "move" in intent ? intent : {};
    const { move, select = null, refuse } = choice;
    selected = select;
    if (refuse) table.shake(refuse, t("tutorial.follow"));
    fill(refusal, refuse && refusalMessage(t("tutorial.follow")));
    if (move) {
      const step = steps[done++];
      position = RULESETS[game].play(position, move, step.turns);
      explain();
    }
    draw();
  }

  function draw() {
    table.show({
      position,
      effects: effects(),
      selected,
      marks: marksOf("better", steps[done]?.move),
    });
    score.show(steps[done - 1]?.effect.score ?? cards, deal);
  }

  function explain() {
    if (done < steps.length) {
      const progress = t("tutorial.step", { step: done + 1, steps: steps.length });
      return fill(
        coach,
        h("small", "muted", progress),
        h("p", {}, lookUp(`lesson.${game}.${done + 1}`)),
      );
    }
    const onwards = actionRow(
      linkButton(t(back === "/" ? "trouble.home" : "event.back"), back, { kind: "primary" }),
      linkButton(t("rules"), "/rules"),
    );
    fill(coach, h("p", {}, lookUp(`lesson.${game}.done`)), onwards);
    table.element.append(confetti());
  }

  listenForShortcuts(
    {
      n: () => table.nextChoice(false),
      d: () => act({ type: "tap", key: STOCK }),
      escape: () => act({ type: "deselect" }),
    },
    signal,
  );
  explain();
  draw();
  return playScreen({
    title: rulesetName(game),
    subtitle: t("tutorial"),
    back,
    score: score.element,
    table: table.element,
    rest: [refusal, coach, table.moveList],
  });
}

/** @param {string} game @returns {Promise<Lesson>} */
async function fetchLesson(game) {
  const response = await fetch(new URL(`../../lessons/${game}.json`, import.meta.url));
  if (!response.ok) throw new ApiError({ code: "not_found", status: response.status });
  return response.json();
}
