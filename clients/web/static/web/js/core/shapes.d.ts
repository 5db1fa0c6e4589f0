/** The API's types, which `npm run types` generates, and the client's names for parts of them. */

import type * as Api from "../../../../../../openapi.js";

export type * from "../../../../../../openapi.js";

/** The browser has the name `Event`. */
export type LeagueEvent = Api.Event;
export type Named = Api.PlayerName;
export type NamedOrDeleted = Api.Standing["player"];
export type Game = Api.Ruleset["game"];
export type Histogram = Api.Board["histogram"];
export type Effects = Api.Attempt["effects"];

export type Versioned = Pick<Api.Attempt, "id" | "version">;
export type EventPreview = Omit<Api.CodePreview, "id" | "race">;
export type InRound = Pick<Api.Attempt, "event" | "round">;
export type DealFacts = Pick<
  Api.Challenge,
  "ruleset" | "par" | "par_proven" | "par_uses_hindsight" | "difficulty" | "winnable"
>;
export type WithRecoveryCode = Pick<Api.SignIn, "recovery_code">;
export type Competitor = Pick<Api.Entrant, "player" | "bot" | "house">;
export type Ranked = Pick<Api.Standing, "rank" | "player">;
export type Rating = Pick<Api.RatingRow, "rating" | "races" | "provisional">;

export type Listed<Item> = { results: Item[] } & Pick<Api.EventPage, "next">;
export type RankedPage<Row extends Ranked> = Listed<Row> &
  Pick<Api.Board, "count" | "previous"> & { me: Row | null };

export type PracticeWish = { ruleset: string; difficulty?: string } & Pick<
  Api.PracticeRequest,
  "number" | "like_daily"
>;
/** A finished game, or the solver's line on its deal or on a challenge. */
export type Line = { submission: number; solver?: boolean } | { challenge: string };
