/** The parts of the API's replies that the client reads. `/api/v1/docs` has them in full. */

export type Game = string;
export type Histogram = Record<string, number>;

export interface League {
  name: string;
  welcome: string;
  language: string | null;
  contact: string | null;
  logo: string | null;
  colours: Record<"accent" | "on_accent" | "light_theme" | "dark_theme", string> | null;
  joining: "open" | "invitation";
  reading: "public" | "members";
}

export interface Ruleset {
  id: string;
  name: string;
  game: Game;
  opening_score: number;
  winning_score: number;
  hidden_cards: boolean;
  /** False where a numbered deal, being a plain shuffle, ends within a few moves. */
  shuffles_play_well: boolean;
  active: boolean;
}

export interface DealFacts {
  ruleset: string;
  par: number | null;
  par_proven: boolean;
  par_uses_hindsight: boolean;
  difficulty: "easy" | "medium" | "hard" | "expert" | null;
  /** Null unless it is proven either way. */
  winnable?: boolean | null;
}

/** Both are null unless it belongs to a round of an event. Rounds count from 1. */
export interface InRound {
  event: string | null;
  round: number | null;
}

export interface Challenge extends DealFacts, InRound {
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
  /** It ends with null while a dealt card is not yet named. */
  waste?: (string | null)[];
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
export interface AttemptSummary extends Versioned, DealFacts, InRound {
  challenge: string | null;
  number: number | null;
  ranked: boolean;
  /** Its challenge is voided. */
  void: boolean;
  date: string | null;
  closes_at: string | null;
  moves: string[];
  /** How many of `moves` were already made when the game began. */
  start_ply: number;
  /** The score to reach, in a puzzle. */
  target: number | null;
  finished: boolean;
}
export interface Attempt extends AttemptSummary {
  score: number;
  best_score: number;
  position: Position;
  legal_moves: string[];
  effects: Effects;
  can_undo: boolean;
  puzzle: Puzzle | null;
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
  best_low: number | null;
  best_high: number | null;
  par_reachable: boolean | null;
  line: Replay;
  line_cut: boolean;
}

export interface Result extends DealFacts, InRound {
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
  submitted_at: string;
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
/** A deleted account keeps its place in final results. */
export type NamedOrDeleted = Named | { id: null; name: null; deleted: true };
export interface Player extends Named {
  guest: boolean;
  bot: boolean;
  banned: boolean;
  roster: boolean;
  former: boolean;
}
/** After a new password, or a code that was spent. */
export interface WithRecoveryCode {
  recovery_code?: SignInCode;
}
export interface Token {
  id: number;
  label: string;
  created_at: string;
  current: boolean;
  scope: "read" | "play" | "all";
}
export interface SignInCode extends Invitation {
  expires_at: string;
}

export interface Ranked {
  rank: number;
  player: NamedOrDeleted;
}
export interface RankedPage<Row extends Ranked> {
  count: number;
  results: Row[];
  me: Row | null;
  next: string | null;
  previous: string | null;
}
export interface BoardRow extends Ranked {
  player: Named;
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
export interface Season {
  period: string;
  name: string;
  first_day: string;
  last_day: string;
  over: boolean;
  complete: boolean;
  podium: Standing[];
  /** How many more share the last place that is listed. */
  podium_more: number;
}
export interface Period {
  id: string;
  /** Only a season has one. */
  name: string | null;
  complete: boolean;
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

export interface Listed<Item> {
  results: Item[];
  next: string | null;
}

export type EventStatus = "preparing" | "waiting" | "open" | "closed" | "cancelled";
export type TieBreak = "time" | "undos" | "none";

export interface EventPreview {
  name: string;
  kind: "event" | "race";
  status: EventStatus;
  host: Named | null;
  opens_at: string | null;
  closes_at: string | null;
  minutes: number;
  entrants: number;
  locked: boolean;
}
export interface Round {
  ruleset: string;
  /** Null, like par, until the event opens. */
  challenge: string | null;
  par: number | null;
  par_proven: boolean;
}
export interface MyGame {
  attempt: string;
  score: number | null;
  finished: boolean;
  submission: number | null;
}
export interface Entry {
  /** When my time is up. */
  closes_at: string | null;
  left: boolean;
  removed: boolean;
  games: (MyGame | null)[];
  rating: { before: number; after: number } | null;
}
/** An event or a race. The browser has the name `Event`. */
export interface LeagueEvent extends EventPreview {
  id: string;
  code: string;
  tie_break: TieBreak;
  rounds: Round[];
  audience: "link" | "group" | "public";
  group: { id: string; name: string } | null;
  difficulty: DealFacts["difficulty"];
  player_minutes: number | null;
  added_minutes: number;
  allows_bots: boolean;
  repeats_weekly: boolean;
  starts_when_ready: boolean;
  rated: boolean;
  /** Over, with every game ranked. */
  final: boolean;
  rematch: string | null;
  now: string;
  me: Entry | null;
}
export interface Invitation {
  url: string;
  code: string;
  /** A string for each row, with 1 for a dark square. */
  qr: string[];
}

export interface Competitor {
  player: NamedOrDeleted;
  bot: boolean;
  house: boolean;
}
export interface Entrant extends Competitor {
  left: boolean;
  removed: boolean;
}
export interface GameProgress extends Competitor {
  player: Named;
  round: number;
  score: number;
  best_score: number;
  finished: boolean;
}
export interface Progress {
  topic: string;
  status: EventStatus;
  revision: string;
  opens_at: string | null;
  closes_at: string | null;
  final: boolean;
  entrants: number;
  rematch: string | null;
  progress: GameProgress[];
}
export interface EventFigures {
  rank: number;
  over_par: number;
  scores: number[];
  submissions: (number | null)[];
  milliseconds: number;
  undos: number;
  moved: boolean;
}
export interface EventRow extends EventFigures, Competitor {}
export type EventBoard = RankedPage<EventRow>;
export interface EventPractice extends EventFigures {
  count: number;
}
export interface PlayedEvent {
  id: string;
  name: string;
  kind: EventPreview["kind"];
  closes_at: string;
  entrants: number;
  rank: number;
  over_par: number;
}

export interface Queue {
  event: string | null;
  waiting: boolean;
}
export interface Rating {
  rating: number;
  races: number;
  provisional: boolean;
}
export interface RatingRow extends Rating, Ranked {}
export interface GameRating extends Rating {
  game: Game;
  history: { at: string; before: number; after: number }[];
}

export interface PracticeWish {
  ruleset: string;
  number?: number | null;
  like_daily?: boolean;
  difficulty?: string;
}
/** A finished game, or the solver's line on its deal or on a challenge. */
export type Line = { submission: number; solver?: boolean } | { challenge: string };

export interface Puzzle {
  /** Of the first try. */
  status: "open" | "solved" | "failed";
  length: number;
  mistake: { ply: number; move: string; best: number } | null;
  solution: string[] | null;
  rating: number;
  my_rating: { before: number; after: number | null };
  daily: { date: string; place: number } | null;
}
export interface DailyPuzzle {
  place: number;
  ruleset: string;
  length: number;
  status: "new" | Puzzle["status"];
}
export interface DailyPuzzles {
  date: string;
  puzzles: DailyPuzzle[];
}
export interface PuzzleRating extends Omit<Rating, "races"> {
  game: Game;
  solved: number;
  failed: number;
}
export interface PuzzleRecord {
  ratings: PuzzleRating[];
  open: string | null;
}

export interface Rival {
  submission: number;
  player: Named;
  score: number;
}
export interface Rivals {
  winner: Rival | null;
  friends: Rival[];
}
export interface ComparedGame extends Replay {
  /** Null, like `player`, for the solver. */
  submission: number | null;
  player: Named | null;
  score: number;
  best_high: number[] | null;
}
export interface Comparison {
  par: number;
  status: "pending" | "ready";
  parted_at: number | null;
  mine: ComparedGame;
  theirs: ComparedGame;
}

export interface RulesetProgress {
  ruleset: string;
  games: number;
  over_par: number;
  weeks: { week: string; games: number; over_par: number; at_par: number }[];
  recent: { submission: number; date: string; over_par: number; losing_move: number | null }[];
  losing_move: { median: number | null; fifths: number[]; unreviewed: number };
}
