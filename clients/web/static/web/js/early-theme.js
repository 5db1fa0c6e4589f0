// Runs before the first paint, so that a chosen theme never flashes the system's.
try {
  const saved = JSON.parse(localStorage.getItem("patience.settings") ?? "{}");
  document.documentElement.dataset.theme = saved.theme ?? "auto";
} catch {
  // Without storage there is no chosen theme.
}
