/** How a puzzle, or a question from a review, takes part in the ordinary game screen. */

import type { Session } from "./session.js";

export interface Tool {
  label: string;
  symbol: string;
  action: () => unknown;
}

export interface Exercise {
  /** In place of the deal's. */
  name?: string;
  exit: string;
  /** In place of the ordinary tools of these names, and on their keys. */
  tools?: Record<string, Tool>;
  /** Called before each drawing. */
  changed?: () => void;
  /** Null leaves the line under the table to the game. */
  message: () => HTMLElement | null;
  /** Marked on the table, as a hint is. */
  shownMove: () => string | undefined;
}

/** What the screen hands to an exercise. */
export interface Screen {
  session: Session;
  signal: AbortSignal;
  redraw: () => void;
}

export type ExerciseMaker = (screen: Screen) => Exercise;
