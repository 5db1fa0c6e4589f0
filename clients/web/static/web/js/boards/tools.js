/** Buttons beside a board: find a player, download results, embed it in another site. */

import * as api from "../core/api.js";
import { publicUrl } from "../core/base.js";
import { fill, h } from "../core/dom.js";
import { withQuery } from "../core/http.js";
import { locale, t } from "../core/i18n.js";
import { league } from "../core/league.js";
import { emptyNote, linkRow } from "../ui/components.js";
import { button, segments } from "../ui/controls.js";
import { openDialog } from "../ui/dialogs.js";
import { field, FieldErrors, form, NAME_FIELD } from "../ui/forms.js";
import { download, toCopy } from "../ui/sharing.js";
import { leagueName } from "../ui/words.js";

const MOST_FOUND = 20;
const FRAME_HEIGHT = 640; // fits a title and ten rows

/** Where the comma is the decimal mark, spreadsheets expect semicolons between cells. */
const delimiter = () => ((0.5).toLocaleString(locale()).includes(",") ? "semicolon" : null);

/** @param {string} path @param {Query} query @param {string} name */
export function csvButton(path, query, name) {
  const save = () => download(withQuery(path, { ...query, delimiter: delimiter() }), `${name}.csv`);
  return button(t("board.csv"), save, { kind: "small", symbol: "download" });
}

export function findButton() {
  function open() {
    const found = h("div", { role: "status" });
    /** @param {Record<string, string>} values */
    async function find(values) {
      const players = values.name.trim() ? await api.findPlayers(values.name) : [];
      const rows = players.map(({ id, name, bot }) =>
        linkRow(`/players/${id}`, h("bdi", {}, name), bot && t("profile.bot")),
      );
      const more = rows.length === MOST_FOUND && h("p", "muted", t("find.more"));
      fill(found, rows.length ? h("ul", "rows", rows) : emptyNote(t("find.none")), more);
    }
    const box = form([field(t("find.label"), NAME_FIELD)], t("find.go"), find);
    openDialog(t("find"), [box, found]);
  }
  return button(t("find"), open, { kind: "small", id: "find-player" });
}

/** @param {Api.Period} period Its days are offered. */
export function resultsButton({ first_day, last_day }) {
  /** @param {Record<string, string>} values */
  async function save({ since, until, format }) {
    if (since && until && until < since) throw new FieldErrors({ until: t("results.backwards") });
    const query = { since, until, delimiter: format === "csv" ? delimiter() : null };
    const name = ["results", since, until].filter(Boolean).join("_");
    await download(withQuery(`/results.${format}`, query), `${name}.${format}`);
  }
  function open() {
    const day = { type: "date", required: false, max: "9999-12-31" };
    let format = "csv";
    const fields = [
      h("p", "muted", t("results.about")),
      field(t("results.since"), { ...day, name: "since", value: first_day }),
      field(t("results.until"), { ...day, name: "until", value: last_day }),
      segments({
        id: "kind",
        label: t("results.format"),
        options: Object.entries({ csv: "CSV", jsonl: "JSON Lines" }),
        chosen: format,
        onPick: (picked) => (format = picked),
      }),
    ];
    const box = form(fields, t("results.save"), (values) => save({ ...values, format }));
    openDialog(t("results"), box);
  }
  return button(t("results"), open, { kind: "small", symbol: "download" });
}

/**
 * A league for members has no board that another site could show.
 * @param {[label: string, address: string][]} choices Each address is under `/embed`.
 */
export function embedButton(...choices) {
  /** @param {(typeof choices)[0]} choice */
  function offer([label, address]) {
    const frame = h("iframe", {
      src: publicUrl(`/embed${address}`),
      title: `${leagueName()} · ${t("leaderboard")}`,
      width: "100%",
      height: FRAME_HEIGHT,
      style: { border: "0" },
    });
    // eslint-disable-next-line no-restricted-properties -- only read, which escapes the name
    return toCopy(label, frame.outerHTML, "small");
  }
  const open = () => openDialog(t("embed"), [h("p", {}, t("embed.about")), choices.map(offer)]);
  return league.reading === "public" && button(t("embed"), open, { kind: "small" });
}
