/** Every ruleset, by id. `cardrules` has the same, and the server's word is final. */

/** @import {Rules} from "./shapes.js" */
import { accordion } from "./accordion.js";
import { allInALine, allInARow, blackHole, golf } from "./waste.js";

/** @type {Record<string, Rules<any>>} */
export const RULESETS = {
  accordion: accordion(),
  "accordion-strict": accordion({ jumps: [1] }),
  "accordion-dealt": accordion({ dealt: true }),
  "accordion-idle-year": accordion({ dealt: true, dealsOnlyWhenStuck: true }),
  "all-in-a-row": allInARow(),
  "all-in-a-row-strict": allInARow({ kingMeetsAce: false }),
  "all-in-a-row-line": allInALine(),
  "black-hole": blackHole(),
  golf: golf(),
  "golf-relaxed": golf({ kingMeetsAce: true }),
};
