/** The origins that the organiser has listed. The server puts it before `tag.js`. */
declare const SITES: string[];
