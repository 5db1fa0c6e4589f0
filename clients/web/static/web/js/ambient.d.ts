/** Types that most modules name, and so need no import: the API's, as `Api.Cup`, and a page's. */

export type * from "./core/shapes.js";
export as namespace Api;

declare global {
  type Child = import("./core/dom.js").Child;
  type Leaf = import("./core/dom.js").Leaf;
  type Page = import("./core/router.js").Page;
  type Query = import("./core/http.js").Query;
  type View = import("./core/router.js").View;
  type Visit = import("./core/visit.js").Visit;
}
