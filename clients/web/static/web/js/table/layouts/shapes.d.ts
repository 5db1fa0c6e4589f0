export interface Point {
  x: number;
  y: number;
}
export interface Size {
  width: number;
  height: number;
}

/** Where one card lies. The point is its centre. */
export interface Spot extends Point {
  /** The card, or `STOCK` or `UNSEEN`. */
  key: string;
  /** For a card in play. A function, so that a tap need not wait for the words. */
  label?: () => string;
  /** Out of play: neither tapped nor read out. */
  spent?: boolean;
  covered?: boolean;
  /** How many cards the pile holds, where that is worth showing. */
  count?: number;
  layer?: number;
}

/** The ribbon that leads the eye along a row that wraps. */
export interface Track {
  points: Point[];
  width: number;
  arrows: (Point & { angle: number })[];
}

export interface Arrangement {
  card: Size;
  /** In reading order. */
  spots: Spot[];
  track?: Track;
  /** Places that a row has left, or has not yet reached. */
  vacant?: Point[];
  waste?: Point;
  /** A dark patch that sets the waste apart, where it lies among other cards. */
  well?: Size;
}

export interface Layout<Shown> {
  /** `capacity` is the most cards that this game ever shows. */
  arrange(position: Shown, box: Size, capacity: number, before?: Arrangement): Arrangement;
  /** For a layout with a stock: the card that a deal has just turned. */
  lastDealt?(position: Shown): string | null | undefined;
}
