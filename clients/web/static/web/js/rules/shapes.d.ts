import type { Effect, Position } from "../core/shapes.js";

/** What a ruleset fills in. Its positions are the API's, and are never changed in place. */
export interface Rules<Shown = Position> {
  winningScore: number;
  /** `deck` may lack the secret cards, which are its last. */
  start(deck: string[]): Shown;
  score(position: Shown): number;
  legalMoves(position: Shown): string[];
  /** Which card a legal move takes, and where to. */
  route(move: string): Pick<Effect, "card" | "to">;
  /** After a legal move. `turned` is the card that a deal turns: null while it is not known. */
  play(position: Shown, move: string, turned?: string | null): Shown;
}
