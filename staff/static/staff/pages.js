// Listeners are on the document, because pages that show progress replace their own content.

import "./organising.js";
import { showReplay } from "./replay.js";

function showReplays() {
  for (const replay of document.querySelectorAll("[data-replay]:not([data-shown])")) {
    replay.dataset.shown = "";
    showReplay(replay);
  }
}

document.addEventListener("htmx:afterSwap", showReplays);
showReplays();

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-tick-all]")) {
    for (const box of target.form.querySelectorAll("[name=deals], [name=members]")) {
      box.checked = target.checked;
    }
  }
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// The theme would write a chosen file's name into the first text field near it.
document.addEventListener(
  "change",
  (event) => {
    if (event.target.type === "file") event.stopPropagation();
  },
  { capture: true },
);
