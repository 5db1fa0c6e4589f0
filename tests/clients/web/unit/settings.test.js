import assert from "node:assert/strict";
import { test } from "node:test";

import { changeSettings } from "../../../../clients/web/static/web/js/core/settings.js";
import { load, save } from "../../../../clients/web/static/web/js/core/storage.js";

test("a tab that was left open does not undo what another has chosen", () => {
  save("settings", { language: "ru" });
  changeSettings({ sound: true });
  assert.deepEqual(load("settings"), { language: "ru", sound: true });
});
