// Steps through the frames that `views/drawing.py` made. It knows layouts, and no rules.

const SUITS = { C: "♣", D: "♦", H: "♥", S: "♠" };
const MILLISECONDS_A_MOVE = 700;

function element(className, ...children) {
  const made = document.createElement("div");
  made.className = className;
  made.append(...children);
  return made;
}

function card(name, count = 1) {
  const [rank, suit] = name;
  const face = element("card", element("", rank === "T" ? "10" : rank), element("", SUITS[suit]));
  face.classList.toggle("red", "DH".includes(suit));
  face.dataset.place = name;
  if (count > 1) face.append(element("count", count));
  return face;
}

function stock(count) {
  const back = element("card back", element("count", count));
  back.dataset.place = "stock";
  return back;
}

function waste(cards) {
  const top = cards.length ? card(cards.at(-1), cards.length) : element("card empty");
  top.dataset.place = "waste";
  return element("waste", top, "Waste");
}

const LAYOUTS = {
  row: (table) => [
    element(
      "cards",
      ...table.stacks.map((stack) => card(stack.top, stack.height)),
      ...(table.stock ? [stock(table.stock)] : []),
    ),
  ],
  line: (table) => [element("cards", ...table.cards.map((name) => card(name))), waste(table.waste)],
  columns: (table) => [
    element(
      "piles",
      ...table.columns.map((pile) => element("pile", ...pile.map((name) => card(name)))),
    ),
    element("beside", waste(table.waste), ...(table.stock ? [stock(table.stock)] : [])),
  ],
};

function draw(felt, { table, score, next }) {
  felt.replaceChildren(...LAYOUTS[table.layout](table));
  felt.setAttribute("aria-label", `The table, with a score of ${score}`);
  if (next) {
    felt.querySelector(`[data-place="${next.card ?? "stock"}"]`)?.classList.add("moving");
    felt.querySelector(`[data-place="${next.to}"]`)?.classList.add("target");
  }
}

export function showReplay(replay) {
  const { frames, moves } = JSON.parse(replay.querySelector("script").textContent);
  const felt = replay.querySelector("[data-table]");
  draw(felt, frames[0]);
  if (!moves.length) return;

  const slider = replay.querySelector("[type=range]");
  const play = replay.querySelector("[data-play]");
  const listed = [...replay.querySelectorAll(".moves li")];
  let timer = null;

  function show(made) {
    slider.value = made; // the slider clamps it to the game's length
    const ply = slider.valueAsNumber;
    draw(felt, frames[ply]);
    replay.querySelector("output").value =
      `${ply} of ${moves.length} moves made. Score ${frames[ply].score}.`;
    listed.forEach((move, index) => move.classList.toggle("next", index === ply));
    if (ply === moves.length) pause();
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    play.textContent = "Play";
  }

  play.addEventListener("click", () => {
    if (timer) return pause();
    if (slider.valueAsNumber === moves.length) show(0);
    timer = setInterval(() => show(slider.valueAsNumber + 1), MILLISECONDS_A_MOVE);
    play.textContent = "Pause";
  });
  slider.addEventListener("input", () => show(slider.valueAsNumber));
  for (const button of replay.querySelectorAll("[data-step]")) {
    button.addEventListener("click", () => show(slider.valueAsNumber + Number(button.dataset.step)));
  }
  listed.forEach((move, index) => move.addEventListener("click", () => show(index)));
  show(0);
}
