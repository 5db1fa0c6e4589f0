/** What can be on the table besides a card that lies face up. */

export const STOCK = "stock";
/** A card that has been dealt, until the server says which it is. */
export const UNSEEN = "unseen";
export const WASTE = "waste";
