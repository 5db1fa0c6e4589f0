import { h, symbol } from "../core/dom.js";

const PIECES = 36;

/** A shower of suits over its parent. The style sheet hides it where motion is unwanted. */
export function confetti() {
  const pieces = Array.from({ length: PIECES }, (_, index) => {
    const style = {
      left: `${(100 * index) / PIECES}%`,
      "--delay": Math.random(),
      "--spin": Math.random() - 0.5,
    };
    return h("i", { style }, symbol(`suit-${"SHCD"[index % 4]}`, ""));
  });
  return h("div", "confetti", pieces);
}
