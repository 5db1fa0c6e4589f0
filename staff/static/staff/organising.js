// What the organiser's forms and sheets need of a script.

/** A page gives its script's words in attributes, with their placeholders in braces. */
export const fill = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => values[name]);

function move(button) {
  const row = button.closest("li");
  // The neighbour moves, so that the button keeps the focus.
  if (button.dataset.move === "up") row.after(row.previousElementSibling ?? "");
  else row.before(row.nextElementSibling ?? "");
  const rows = [...row.parentElement.children];
  const name = row.querySelector("label").textContent.trim();
  const status = row.closest("fieldset").querySelector("[role=status]");
  const place = rows.indexOf(row) + 1;
  status.textContent = fill(status.dataset.moved, { name, place, count: rows.length });
}

function addColourPicker(field) {
  const picker = Object.assign(document.createElement("input"), { type: "color" });
  const follow = () => (picker.value = field.value || field.placeholder);
  picker.setAttribute("aria-label", field.dataset.colour);
  picker.addEventListener("input", () => (field.value = picker.value));
  field.addEventListener("change", follow);
  follow();
  const pair = Object.assign(document.createElement("div"), { className: "toolbar" });
  field.replaceWith(pair);
  pair.append(picker, field);
}

function takeCodeFromLink(field) {
  if (location.hash) field.value = location.hash.slice(1);
  const isRefused = Boolean(field.form.querySelector("[role=alert]"));
  if (field.value && !isRefused) field.closest(".field").style.display = "none";
}

function guessZone(select) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (!select.value && [...select.options].some(({ value }) => value === zone)) select.value = zone;
}

document.querySelectorAll("[data-colour]").forEach(addColourPicker);
document.querySelectorAll("[data-from-link]").forEach(takeCodeFromLink);
document.querySelectorAll("[data-guess-zone] select[name=time_zone]").forEach(guessZone);

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-move]")) move(target);
  if (target.matches("[data-select]")) target.select();
  if (target.matches("[data-print]")) print();
});

// These forms' answers are shown only once, and a second click would discard the first's.
const DOUBLE_CLICK_MS = 10_000;
let sentAt = -Infinity;
document.addEventListener("submit", (event) => {
  if (!(event.target.matches("[data-once]") || event.submitter?.matches("[data-once]"))) return;
  if (event.timeStamp - sentAt < DOUBLE_CLICK_MS) event.preventDefault();
  else sentAt = event.timeStamp;
});

/** A file that is far too large would be refused unread, and the rest of its form with it. */
function checkSize(field) {
  const { most, tooLarge } = field.dataset;
  field.setCustomValidity(field.files[0]?.size > Number(most) ? tooLarge : "");
  field.reportValidity();
}

// The theme would write a chosen file's name into the first text field near it.
document.addEventListener(
  "change",
  (event) => {
    if (event.target.matches("[data-most]")) checkSize(event.target);
    if (event.target.type === "file") event.stopPropagation();
  },
  { capture: true },
);
