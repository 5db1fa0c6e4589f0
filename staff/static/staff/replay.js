// Steps through the frames that `views/drawing.py` made, on the web client's table.

import { useLanguage } from "../web/js/core/i18n.js";
import { marksOf, Table } from "../web/js/table/table.js";
import { fill } from "./organising.js";

const MILLISECONDS_A_MOVE = 700;

await useLanguage(document.documentElement.lang);

export function showReplay(replay) {
  const { frames, moves } = JSON.parse(replay.querySelector("script").textContent);
  const table = new Table();
  replay.querySelector("[data-table]").append(table.element);
  if (!moves.length) return table.show(frames[0].table);

  const slider = replay.querySelector("[type=range]");
  const play = replay.querySelector("[data-play]");
  const output = replay.querySelector("output");
  const listed = [...replay.querySelectorAll(".moves li")];
  let timer = null;

  function show(made) {
    slider.value = made; // the slider clamps it to the game's length
    const ply = slider.valueAsNumber;
    table.show(frames[ply].table, marksOf("played", moves[ply]));
    const progress = { made: ply, moves: moves.length, score: frames[ply].score };
    output.value = fill(output.dataset.progress, progress);
    listed.forEach((move, index) => move.classList.toggle("next", index === ply));
    if (ply === moves.length) pause();
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    play.textContent = play.dataset.play;
  }

  play.addEventListener("click", () => {
    if (timer) return pause();
    if (slider.valueAsNumber === moves.length) show(0);
    timer = setInterval(() => show(slider.valueAsNumber + 1), MILLISECONDS_A_MOVE);
    play.textContent = play.dataset.pause;
  });
  slider.addEventListener("input", () => show(slider.valueAsNumber));
  for (const button of replay.querySelectorAll("[data-step]")) {
    button.addEventListener("click", () => show(slider.valueAsNumber + Number(button.dataset.step)));
  }
  listed.forEach((move, index) => move.addEventListener("click", () => show(index)));
  show(0);
}
