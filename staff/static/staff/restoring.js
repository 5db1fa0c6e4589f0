// A backup goes up in parts, each within the limits of the server and of a proxy in front of it.

import { fill } from "./organising.js";

const PART_BYTES = 512 * 1024;

const form = document.querySelector("#restore");
const status = form.querySelector("[role=status]");
const button = form.querySelector("button");

async function sendPart(file, offset) {
  const body = new FormData(form);
  body.set("file", file.slice(offset, offset + PART_BYTES));
  body.set("offset", offset);
  body.set("size", file.size);
  const response = await fetch(form.action, { method: "POST", body }).catch(() => null);
  if (!response?.headers.get("Content-Type")?.startsWith("text/plain")) {
    throw new Error(status.dataset.silent);
  }
  const text = await response.text();
  if (!response.ok) throw new Error(text);
  return text;
}

async function upload(file) {
  for (let offset = 0; ; offset += PART_BYTES) {
    const isLast = offset + PART_BYTES >= file.size;
    const share = `${Math.floor((100 * offset) / file.size)}%`;
    status.textContent = isLast ? status.dataset.restoring : fill(status.dataset.sent, { share });
    const answer = await sendPart(file, offset);
    if (isLast) return answer;
  }
}

function showRestored(answer) {
  status.textContent = answer;
  const links = form.querySelector("[data-restored]");
  links.hidden = false;
  links.lastElementChild.hash = form.elements.code.value; // for a league with no staff yet
  form.replaceChildren(status, links);
  form.parentElement.replaceChildren(form);
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  button.disabled = true;
  status.className = "";
  try {
    showRestored(await upload(form.elements.file.files[0]));
  } catch (error) {
    status.textContent = error.message;
    status.className = "notice bad";
    form.elements.code.closest(".field").style.display = "";
    button.disabled = false;
  }
});
