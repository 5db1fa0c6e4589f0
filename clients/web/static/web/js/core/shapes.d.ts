/** The parts of the API's replies that the client reads. `/api/v1/docs` has them in full. */

export type Game = string;
export type Histogram = Record<string, number>;

export interface Ruleset {
  id: string;
  name: string;
  game: Game;
  winning_score: number;
  hidden_cards: boolean;
  /** False where a numbered deal, being a plain shuffle, ends within a few moves. */
  shuffles_play_well: boolean;
}

export interface DealFacts {
  ruleset: string;
  par: number | null;
  par_proven: boolean;
  par_uses_hindsight: boolean;
  difficulty: "easy" | "medium" | "hard" | "expert" | null;
}

export interface Challenge extends DealFacts {
  id: string;
  date: string;
  title: string;
  ends_at: string;
  closes_at: string;
  closed: boolean;
  void: boolean;
  commitment: string;
  deck: string[] | null;
}

export interface Calendar {
  today: string;
  first_day: string | null;
  days: Record<string, string[]>;
}

/** The rest of a position is known only to its file in `table/layouts/`. */
export interface Position {
  layout: string;
  waste?: string[];
}

export interface Effect {
  card: string | null;
  to: string;
  score: number;
}
export type Effects = Record<string, Effect>;

export interface Versioned {
  id: string;
  version: number;
}
export interface AttemptSummary extends Versioned, DealFacts {
  challenge: string | null;
  number: number | null;
  ranked: boolean;
  /** Its challenge is voided. */
  void: boolean;
  date: string | null;
  closes_at: string | null;
  moves: string[];
  finished: boolean;
}
export interface Attempt extends AttemptSummary {
  score: number;
  position: Position;
  legal_moves: string[];
  effects: Effects;
  can_undo: boolean;
}

export interface Replay {
  ruleset: string;
  moves: string[];
  positions: Position[];
  scores: number[];
}

export interface Hint {
  id: number;
  status: "pending" | "ready" | "failed";
  move: string | null;
  best_high: number | null;
  par_reachable: boolean | null;
  line: Replay;
  line_cut: boolean;
}

export interface Result extends DealFacts {
  id: number;
  status: "pending" | "verified" | "held" | "void";
  ranked: boolean;
  score: number;
  won: boolean;
  challenge: string | null;
  date: string | null;
  board: string | null;
  rank: number | null;
  players: number | null;
  percentile: number | null;
  points: number;
}
export interface Submission extends Result {
  player_id: number;
  attempt: string | null;
  number: number | null;
  moves: string[];
}

export interface ReviewedMove {
  ply: number;
  move: string;
  best_low: number;
  best_high: number;
  lost_ground: boolean;
  better?: string;
}
export interface Review {
  status: "pending" | "ready";
  moves: ReviewedMove[];
  turning_point: { there_after: number; gone_by: number | null } | null;
  hindsight: boolean;
  available: boolean;
  sealed_until: string | null;
  failed: boolean;
}

export interface Named {
  id: number;
  name: string;
}
export interface Player extends Named {
  guest: boolean;
  bot: boolean;
  banned: boolean;
}
export interface Token {
  id: number;
  label: string;
  created_at: string;
  current: boolean;
}

export interface Ranked {
  rank: number;
  player: Named;
}
export interface RankedPage<Row extends Ranked> {
  count: number;
  results: Row[];
  me: Row | null;
  next: string | null;
  previous: string | null;
}
export interface BoardRow extends Ranked {
  points: number;
  score: number;
  submission: number;
}
export interface Board extends RankedPage<BoardRow> {
  histogram: Histogram;
}
export interface Standing extends Ranked {
  points: number;
  games: number;
}
export interface Period {
  id: string;
  first_day: string | null;
  last_day: string | null;
  earlier: string | null;
  later: string | null;
}
export interface Standings extends RankedPage<Standing> {
  period: Period;
}

export interface PlayRecord {
  games: number;
  wins: number;
  share_at_par: number;
  points: number;
  spread: Histogram;
}
export interface Profile extends Named, PlayRecord {
  bot: boolean;
  joined_at: string;
  current_streak: number;
  best_streak: number;
  rulesets: Record<string, PlayRecord>;
}

export interface GroupSummary {
  id: string;
  name: string;
  size: number;
}
export interface Group extends GroupSummary {
  owner: number;
  invite: string;
  members: Named[];
}
