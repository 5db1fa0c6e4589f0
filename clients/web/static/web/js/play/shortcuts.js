// Holding any other key, such as D, would act more often than the player can follow.
const REPEATABLE = ["z", "y", "n"];

/**
 * Keys for a whole page. They go by place on the keyboard where the layout is not Latin, so they
 * also work in a Russian one.
 * @param {Record<string, (event: KeyboardEvent) => unknown>} actions By letter, or "escape".
 * @param {AbortSignal} signal
 */
export function listenForShortcuts(actions, signal) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const key = (
      /^[a-z]+$/i.test(event.key) ? event.key : event.code.replace("Key", "")
    ).toLowerCase();
    const belongsToBrowser = event.altKey || ((event.ctrlKey || event.metaKey) && key !== "z");
    if (belongsToBrowser || !actions[key] || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    if (!event.repeat || REPEATABLE.includes(key)) actions[key](event);
  }
  addEventListener("keydown", onKey, { signal });
}
