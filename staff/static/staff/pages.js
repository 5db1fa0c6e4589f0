// Listeners are on the document, because pages that show progress replace their own content.

import { showFilm } from "./film.js";

function showFilms() {
  for (const film of document.querySelectorAll("[data-film]:not([data-shown])")) {
    film.dataset.shown = "";
    showFilm(film);
  }
}

document.addEventListener("htmx:afterSwap", showFilms);
showFilms();

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-tick-all]")) {
    for (const box of target.form.querySelectorAll("[name=deals]")) box.checked = target.checked;
  }
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});
