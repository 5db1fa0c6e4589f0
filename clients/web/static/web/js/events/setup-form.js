/** The form that makes or edits an event. Its defaults are a club night. */

/** @import {Options} from "../ui/controls.js" */
import * as api from "../core/api.js";
import { serverNow } from "../core/clock.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { go } from "../core/router.js";
import { LEVELS } from "../ui/components.js";
import {
  button,
  dropdown,
  dropdownField,
  enable,
  iconButton,
  optionsOf,
  segmentsField,
  toggle,
} from "../ui/controls.js";
import { field, form } from "../ui/forms.js";
import { showError } from "../ui/notices.js";
import { rulesetName } from "../ui/words.js";
import { atFields, lengthField, minutesIn } from "./fields.js";
import { nameQuestion } from "./naming.js";
import { formatWhen } from "./words.js";

const MAX_ROUNDS = 20;
const MAX_NAME_LENGTH = 60;
const OWN_MINUTES = 20;
const HOUR_MS = 3_600_000;
const TIE_BREAKS = /** @type {const} */ (["time", "undos", "none"]);

/**
 * @typedef {Pick<Api.LeagueEvent, "name" | "minutes" | "tie_break" | "difficulty" | "allows_bots"
 *   | "player_minutes"> & {rulesets: string[], group: string | null, plays: boolean}} Settings
 */

/** @returns {Settings} */
export const defaultSettings = () => ({
  name: t("setup.defaultName"),
  rulesets: ["all-in-a-row", "accordion", "all-in-a-row"],
  minutes: 30,
  tie_break: "time",
  difficulty: null,
  allows_bots: false,
  player_minutes: null,
  group: null,
  plays: true,
});

/** @param {Api.LeagueEvent} event @returns {Settings} */
export function settingsOf(event) {
  const { name, minutes, tie_break, difficulty, allows_bots, player_minutes, added_minutes } =
    event;
  return {
    ...{ name, tie_break, difficulty, allows_bots },
    minutes: minutes - added_minutes,
    player_minutes: player_minutes && player_minutes - added_minutes,
    rulesets: event.rounds.map(({ ruleset }) => ruleset),
    group: event.group?.id ?? null,
    plays: event.me !== null,
  };
}

/**
 * @param {Settings} initial
 * @param {string[]} rulesets
 * @param {Api.GroupSummary[]} groups
 * @param {Api.LeagueEvent} [edited]
 */
export function setupForm(initial, rulesets, groups, edited) {
  const chosen = { ...initial, rulesets: [...initial.rulesets] };
  if (!groups.some(({ id }) => id === chosen.group)) chosen.group = null;
  const naming = nameQuestion();
  const name = {
    name: "name",
    value: chosen.name,
    maxlength: MAX_NAME_LENGTH,
    autocomplete: "off",
  };
  const fields = [
    field(t("setup.name"), name),
    naming.element,
    roundsField(chosen.rulesets, rulesets),
    h("div", "field-pair", difficultyField(chosen), lengthField(t("setup.length"), chosen.minutes)),
    startField(edited?.opens_at),
    tieBreakField(chosen),
    groups.length > 0 && audienceField(chosen, groups),
    h(
      "div",
      "stack switches",
      !edited && toggle("plays", t("setup.play"), chosen.plays, (on) => (chosen.plays = on)),
      toggle("bots", t("setup.bots"), chosen.allows_bots, (on) => (chosen.allows_bots = on)),
      ownClockField(chosen.player_minutes),
    ),
  ];
  const element = form(fields, t(edited ? "setup.save" : "setup.create"), async (typed) => {
    await naming.save();
    const { plays, ...settings } = chosen;
    const body = {
      ...settings,
      name: typed.name,
      minutes: minutesIn(typed),
      opens_at: typed.opens_at ? new Date(typed.opens_at) : null,
      player_minutes: Number(typed.player_minutes) || null,
    };
    const saving = edited ? api.editEvent(edited.id, body) : api.createEvent(body);
    const event = await saving.catch(atFields);
    // The event stands even if this fails, and its page offers to join.
    if (plays && !edited) await api.joinEvent(event.code).catch(showError);
    await go(`/events/${event.id}`, { replace: true });
  });
  element.classList.add("setup");
  return element;
}

/** @param {string[]} rounds Changed in place. @param {string[]} rulesets */
function roundsField(rounds, rulesets) {
  const options = optionsOf(rulesets, rulesetName);
  const list = h("ol", "round-pickers stack");
  const add = button(t("setup.addRound"), addRound, { kind: "small", repeats: true });

  function addRound() {
    rounds.push(rounds[rounds.length - 1]);
    draw();
  }
  /** @param {number} index */
  function removeRound(index) {
    rounds.splice(index, 1);
    draw();
    list.querySelectorAll("select")[Math.min(index, rounds.length - 1)].focus();
  }
  /** @param {string} chosen @param {number} index */
  function picker(chosen, index) {
    const n = index + 1;
    const onPick = (/** @type {string} */ ruleset) => (rounds[index] = ruleset);
    return h(
      "li",
      "beside",
      h("span", { class: "rank", "aria-hidden": true }, n),
      dropdown({ id: `round-${n}`, label: t("event.round", { n }), options, chosen, onPick }),
      rounds.length > 1 &&
        iconButton(t("setup.removeRound", { n }), "close", () => removeRound(index)),
    );
  }
  function draw() {
    fill(list, rounds.map(picker));
    enable(add, rounds.length < MAX_ROUNDS);
  }
  draw();
  return h("div", "field", h("span", {}, t("event.rounds")), list, h("div", "actions", add));
}

/** @param {Settings} chosen */
const difficultyField = (chosen) =>
  dropdownField({
    id: "difficulty",
    label: t("setup.difficulty"),
    options: [["", t("setup.any")], ...optionsOf(LEVELS, (level) => t(`difficulty.${level}`))],
    chosen: chosen.difficulty ?? "",
    onPick: (level) => (chosen.difficulty = LEVELS.find((each) => each === level) ?? null),
  });

/** @param {string | null} [opensAt] */
function startField(opensAt) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone.replaceAll("_", " ");
  const value = opensAt ? asLocal(new Date(opensAt)) : nextHour();
  const attributes = { type: "datetime-local", name: "opens_at", value, max: "9999-12-31T23:59" };
  const time = field(t("setup.time"), attributes, " ");
  /** @param {string} typed */
  function readBack(typed) {
    const sentences = [
      t("setup.zone", { zone }),
      typed && t("event.starts", { when: formatWhen(typed) }),
    ];
    time.querySelector("small")?.replaceChildren(sentences.join(" "));
  }
  time.addEventListener("input", () => readBack(time.querySelector("input")?.value ?? ""));
  readBack(value);

  const slot = h("div", "optional", opensAt && time);
  const options = Object.entries({ word: t("setup.onWord"), time: t("setup.atTime") });
  const chosen = opensAt ? "time" : "word";
  const onPick = (/** @type {string} */ start) => fill(slot, start === "time" && time);
  return segmentsField({ id: "start", label: t("setup.start"), options, chosen, onPick }, slot);
}

/** As a `datetime-local` field writes it. @param {Date} moment */
const asLocal = (moment) =>
  new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

/** The next full hour that is not too near. */
const nextHour = () => `${asLocal(new Date(serverNow() + 1.25 * HOUR_MS)).slice(0, 13)}:00`;

/** @param {Settings} chosen */
function tieBreakField(chosen) {
  const help = h("small", { "aria-live": "polite" });
  /** @param {string} picked */
  function onPick(picked) {
    chosen.tie_break = /** @type {Api.TieBreak} */ (picked);
    const warning = picked === "time" && ` ${t("setup.scouting")}`;
    fill(help, t(`tie.${chosen.tie_break}.rule`), warning);
  }
  onPick(chosen.tie_break);
  const options = optionsOf(TIE_BREAKS, (each) => t(`tie.${each}`));
  return segmentsField(
    { id: "tie", label: t("tie"), options, chosen: chosen.tie_break, onPick },
    help,
  );
}

/** @param {Settings} chosen @param {Api.GroupSummary[]} groups */
function audienceField(chosen, groups) {
  /** @type {Options} */
  const ofGroups = groups.map(({ id, name }) => [id, t("setup.group", { name })]);
  return dropdownField({
    id: "audience",
    label: t("setup.audience"),
    options: [["", t("audience.link")], ...ofGroups],
    chosen: chosen.group ?? "",
    onPick: (group) => (chosen.group = group || null),
  });
}

/** @param {number | null} minutes */
function ownClockField(minutes) {
  const attributes = {
    type: "number",
    name: "player_minutes",
    min: 1,
    value: minutes ?? OWN_MINUTES,
  };
  const box = field(t("setup.ownMinutes"), attributes, t("setup.ownHelp"));
  const slot = h("div", "optional", minutes !== null && box);
  const onToggle = (/** @type {boolean} */ on) => fill(slot, on && box);
  return [toggle("own-clock", t("setup.ownClock"), minutes !== null, onToggle), slot];
}
