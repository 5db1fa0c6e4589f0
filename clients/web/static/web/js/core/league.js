/** The organiser's choices, as the page came with them. It has none while the database is away. */

import { me } from "./identity.js";

const DEFAULT_NAME = "Patience League";

/** @type {Api.League} */
export const league = {
  name: DEFAULT_NAME,
  welcome: "",
  language: null,
  contact: null,
  logo: null,
  colours: null,
  links: [],
  stylesheet: null,
  sites: [],
  joining: "open",
  sign_in_url: null,
  provider: null,
  reading: "public",
  ...JSON.parse(globalThis.document?.getElementById("league")?.textContent ?? "{}"),
};

/** Null where the league has kept the default, which is translated. */
export const ownName = () => (league.name === DEFAULT_NAME ? null : league.name);

export const isOutsider = () => league.reading === "members" && !me();
