// Listeners are on the document, because pages that show progress replace their own content.

import "./organising.js";

function showReplays() {
  for (const replay of document.querySelectorAll("[data-replay]:not([data-shown])")) {
    replay.dataset.shown = "";
    import("./replay.js").then(({ showReplay }) => showReplay(replay));
  }
}

document.addEventListener("htmx:afterSwap", showReplays);
showReplays();

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-tick-all]")) {
    for (const box of target.form.querySelectorAll("[name=deals], [name=members], .pick")) {
      box.checked = target.checked;
    }
  }
  if (target.matches("[data-reading] select")) target.form.requestSubmit(target.form.preview);
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});
