/** Sound and vibration, for those who have switched them on. The sounds are synthesised. */

import { settings } from "../core/settings.js";

/**
 * Each note is a pitch in hertz and a length in seconds. A vibration is milliseconds on and off.
 * @type {Record<Cue, {notes: [number, number][], vibration: number[]}>}
 */
// prettier-ignore
const CUES = {
  select: { notes: [[660, 0.04]], vibration: [5] },
  move: { notes: [[440, 0.09]], vibration: [10] },
  deal: { notes: [[587, 0.06]], vibration: [10] },
  undo: { notes: [[330, 0.09]], vibration: [10] },
  refusal: { notes: [[175, 0.1], [147, 0.14]], vibration: [25, 50, 25] },
  win: {
    notes: [[523, 0.2], [659, 0.2], [784, 0.2], [1047, 0.9]],
    vibration: [30, 60, 30, 60, 120],
  },
};
const VOLUME = 0.2;
const NOTE_GAP = 0.1;
const ATTACK = 0.005;

/** @typedef {"select" | "move" | "deal" | "undo" | "refusal" | "win"} Cue */

/** @type {AudioContext | undefined} */
let audio;

/** @param {Cue} name */
export function give(name) {
  // What another tab or device did is silent. Browsers would refuse it anyway.
  if (!navigator.userActivation?.isActive) return;
  const { notes, vibration } = CUES[name];
  if (settings.vibration) navigator.vibrate?.(vibration);
  if (!settings.sound) return;
  const context = (audio ??= new AudioContext());
  context.resume(); // a phone suspends it for a call, or with the screen
  for (const [index, [pitch, seconds]] of notes.entries()) {
    const start = context.currentTime + index * NOTE_GAP;
    const tone = new OscillatorNode(context, { type: "triangle", frequency: pitch });
    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain.setValueAtTime(0, start);
    envelope.gain.linearRampToValueAtTime(VOLUME, start + ATTACK);
    envelope.gain.exponentialRampToValueAtTime(0.001, start + seconds);
    tone.connect(envelope).connect(context.destination);
    tone.start(start);
    tone.stop(start + seconds);
  }
}
