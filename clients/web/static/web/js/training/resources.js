/** The words and styles of the training screens, which the first load leaves out. */

import { usePart } from "../core/i18n.js";
import { useRest, useStyles } from "../core/resources.js";

export const loadTraining = () =>
  Promise.all([useRest(), useStyles("training"), usePart("training")]);
