export const RANKS = [..."A23456789TJQK"];
export const DECK_SIZE = 52;
/** The move that turns the next card of the stock, which is secret until then. */
export const DEAL = "deal";
