// Setting up a table: players, board and options.

/** @import {GameSetup, OptionField, PageContext} from "../lib/types.js" */
/** @import {BoardChoice} from "./board-picker.js" */
import { request } from "../lib/api.js";
import { checkbox, field, guarded, segmented, select } from "../lib/controls.js";
import { openDialog } from "../lib/dialog.js";
import { fill, html } from "../lib/dom.js";
import { boardTitle, gameTitle, loadGame, offerOf } from "../lib/games.js";
import { enterTable } from "../lib/keyring.js";
import { number, t } from "../lib/text.js";
import { boardPicker } from "./board-picker.js";
import { plannedNames, rememberPlans, seatEditor, seatRequests, usualPlans } from "./seat-editor.js";

const MOST_SEGMENTS = 2;

/**
 * @param {GameSetup} setup
 * @param {string[]} names
 * @returns {Promise<number | null>} Null if the question was closed unanswered.
 */
function askWhoStarts(setup, names) {
  const host = html("div", { class: "stack starter" });
  const dialog = openDialog({ title: t("setup.who_starts"), body: host });
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(null));
    setup.chooseStarter(host, names).then((index) => {
      resolve(index);
      dialog.close();
    });
  });
}

/**
 * @param {OptionField} option
 * @param {Record<string, any>} values Edited in place.
 * @param {() => void} redraw
 */
function optionField({ name, label, help, choices = [], perSeat }, values, redraw) {
  /** @param {unknown} value */
  const choose = (value) => {
    values[name] = value;
  };
  const note = help ? html("p", { class: "help" }, help) : null;
  if (!perSeat) {
    if (choices.length > MOST_SEGMENTS) return field(label, select(choices, values[name], choose), help);
    const group = segmented(label, choices, values[name], choose);
    if (note) group.append(note);
    return group;
  }
  const amounts = Array.from({ length: perSeat.max - perSeat.min + 1 }, (_, index) => ({
    value: perSeat.min + index,
    label: number(perSeat.min + index),
  }));
  const places = values[name].map((/** @type {number} */ amount, /** @type {number} */ seat) => {
    /** @param {number} chosen */
    const change = (chosen) => {
      values[name] = values[name].with(seat, chosen);
      redraw();
    };
    return html(
      "label",
      null,
      t(`setup.place.${seat + 1}`),
      select(amounts, amount, change, { "data-key": `${name}-${seat}` }),
    );
  });
  return html(
    "fieldset",
    { class: "field" },
    html("legend", { class: "caps" }, label),
    html("div", { class: "per-seat" }, places),
    note,
  );
}

/**
 * @param {HTMLElement} host
 * @param {PageContext} context
 */
export async function open(host, { path: [name], setTitle }) {
  const offer = offerOf(name);
  const game = await loadGame(name);
  const [setup, table] = await Promise.all([game.setup(), game.ui()]);

  const plans = usualPlans(offer);
  /** @type {BoardChoice} */
  let board = offer.boards[0];
  const options = { ...offer.options[plans.length] };
  let seatCount = plans.length;
  let isFair = false;
  let hints = false;
  /** @type {import("../lib/types.js").Position} */
  let preview;

  const players = html("div", { class: "stack" });
  const rules = html("div", { class: "stack" });
  const boards = html("div", { class: "stack" });

  // The fair start was measured on the standard board only.
  const fairStart = () => (board === offer.boards[0] ? offer.fair_starts[plans.length] : null);

  function drawPlayers() {
    fill(
      players,
      html("p", { class: "help" }, t("setup.players.help")),
      seatEditor(offer, plans, drawPlayers),
    );
    if (seatCount === plans.length) return;
    seatCount = plans.length;
    resetPerSeat();
  }

  function resetPerSeat() {
    for (const option of setup.options()) {
      if (option.perSeat) options[option.name] = offer.options[seatCount][option.name];
    }
    if (isFair) Object.assign(options, fairStart());
    drawOptions();
  }

  function drawOptions() {
    const fair = Object.entries(fairStart() ?? {});
    isFair &&= fair.length > 0 && fair.every(([key, value]) => String(options[key]) === String(value));
    /** @param {boolean} isOn */
    const makeFair = (isOn) => {
      isFair = isOn;
      resetPerSeat();
    };
    /** @param {boolean} isOn */
    const allowHints = (isOn) => {
      hints = isOn;
    };
    const fields = setup.options().map((option) => optionField(option, options, drawOptions));
    const more = html(
      "details",
      { open: rules.querySelector("details")?.open ?? false },
      html("summary", null, t("setup.more")),
      html("div", { class: "stack" }, fields),
    );
    fill(
      rules,
      checkbox(t("setup.hints"), hints, allowHints, t("setup.hints.help")),
      fair.length > 0 && checkbox(t("setup.fair"), isFair, makeFair, t("setup.fair.help")),
      more,
    );
  }

  /** @param {BoardChoice} chosen */
  async function previewOf(chosen) {
    const players = Array(offer.player_counts[0]).fill("");
    const record = { format: 1, game: name, players, board: chosen.data, moves: [] };
    return (await request("POST", "ui/replay", { body: { record } })).view;
  }

  function drawBoard() {
    /** @param {BoardChoice} chosen */
    const choose = async (chosen) => {
      board = chosen;
      if (isFair) resetPerSeat();
      else drawOptions();
      const position = await previewOf(chosen);
      if (board !== chosen) return;
      preview = position;
      drawBoard();
    };
    const label = t("setup.preview", { board: board.file ? board.name : boardTitle(name, board.name) });
    fill(
      boards,
      html("div", { class: "preview", role: "img", "aria-label": label }, table.picture(preview)),
      boardPicker(offer, board, (chosen) => guarded(() => choose(chosen))()),
    );
  }

  async function start() {
    const first = await askWhoStarts(setup, plannedNames(plans));
    if (first === null) return;
    rememberPlans(offer, plans);
    const seats = seatRequests(plans);
    const body = {
      game: name,
      board: board.file ? board.data : board.name,
      options,
      hints,
      seats: [...seats.slice(first), ...seats.slice(0, first)],
    };
    enterTable(await request("POST", "api/tables", { body }));
  }

  /** @type {(topic: string, content: HTMLElement) => HTMLElement} */
  const section = (topic, content) =>
    html(
      "section",
      { class: `card stack ${topic}-card` },
      html("h2", { class: "caps ruled" }, t(`setup.${topic}`)),
      content,
    );

  function draw() {
    setTitle(`${t("setup.title")} · ${gameTitle(name)}`);
    drawPlayers();
    drawOptions();
    drawBoard();
    const startButton = html("button", { type: "submit", class: "button primary large" }, t("setup.start"));
    const form = html(
      "form",
      { class: "page setup", onsubmit: guarded(start) },
      html(
        "div",
        { class: "heading" },
        html("p", { class: "caps" }, t("setup.title")),
        html("h1", null, gameTitle(name)),
      ),
      section("players", players),
      section("boards", boards),
      section("options", rules),
      html("div", { class: "launch" }, startButton),
    );
    fill(host, form);
  }

  preview = await previewOf(board);
  draw();
  return { relabel: draw };
}
