// Runs before the first paint, so that a chosen theme never flashes the system's.
try {
  // It cannot import `scoped` from `core/base.js`.
  const base = document.currentScript?.dataset.base;
  const name = base ? `patience${base}:settings` : "patience.settings";
  const saved = JSON.parse(localStorage.getItem(name) ?? "{}");
  document.documentElement.dataset.theme = saved.theme ?? "auto";
} catch {
  // Without storage there is no chosen theme.
}
