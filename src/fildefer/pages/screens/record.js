// A record opened from a file or a link: to step through, to review, or to play on from.

import { Refusal, request } from "../lib/api.js";
import { html } from "../lib/dom.js";
import { gameTitle, loadGame } from "../lib/games.js";
import { load } from "../lib/storage.js";
import { t } from "../lib/text.js";
import { playOn } from "../table/actions.js";
import { namesAt } from "../table/holders.js";
import { linesOf } from "../table/log.js";
import { outcome, resultContent } from "../table/result.js";
import { report, TableShell } from "../table/shell.js";
import { Study } from "../table/study.js";
import { button } from "../ui/controls.js";
import { shareGame } from "../ui/share.js";

/** @import {GameRecord} from "fildefer/tables" */
/** @import {PageContext} from "../lib/types.js" */

/**
 * @param {HTMLElement} host
 * @param {PageContext} context
 */
export async function open(host, { link, setTitle, signal }) {
  const stored = link
    ? (await request("POST ui/records/check", { file: new Blob([link]) }, { signal })).record
    : load("record", /** @type {GameRecord | null} */ (null));
  if (!stored) throw new Refusal("no_record_open", {}, 404);
  const record = stored;
  const history = await request("POST ui/replay", { record }, { signal });
  const { view } = history;
  const ui = await (await loadGame(view.game)).ui();
  signal.throwIfAborted();
  let isReportAway = false;

  const playFrom = () => playOn(record, view, study.mode === "closed" ? view.ply : study.ply);
  const mayPlayOn = () => !view.is_over || (study.mode !== "closed" && study.ply < view.ply);
  const shell = new TableShell(host, {
    game: view.game,
    ui,
    signal,
    menu: () => [
      ...study.entries,
      mayPlayOn() && { label: t("record.play_on"), icon: "play", run: playFrom },
      { label: t("share.game"), icon: "share", run: () => shareGame(record) },
    ],
  });
  /** @type {Study} */
  const study = new Study(shell, { ...history, you: null, record }, draw, signal);

  /** @param {boolean} isAway */
  const moveReport = (isAway) => () => {
    isReportAway = isAway;
    draw();
  };

  function draw() {
    if (signal.aborted) return;
    const playerNames = namesAt(view, view.ply + 1, null);
    const playButton = button(t("record.play_on"), playFrom, {
      icon: "play",
      look: "primary",
      disabled: !mayPlayOn(),
    });
    setTitle(`${t("record.title")} · ${gameTitle(view.game)}`);
    if (study.mode !== "closed") {
      study.show({
        tools: study.mode === "history" && html("div.roomy-only", playButton),
      });
      return;
    }
    const actions = html("div.result-actions.columns", !view.is_over && playButton, study.buttons);
    shell.show({
      view,
      change: { events: [], canPlay: false, mode: "history", playerNames },
      status: {
        title: t("record.title"),
        text: view.is_over ? outcome(view, null) : t("record.unfinished"),
      },
      lines: linesOf(ui, view, history, null),
      ...(view.is_over
        ? {
            report: report(
              { kind: "result", label: t("study.result"), isAway: isReportAway, putAway: moveReport(true) },
              resultContent(ui, view, null),
              actions,
            ),
            tools: button(t("study.result"), moveReport(false), { look: "primary cramped-only" }),
          }
        : { panel: actions }),
    });
  }

  draw();
  return { relabel: draw };
}
