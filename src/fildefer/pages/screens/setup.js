// Setting up a table: players, board and options.

/** @import {GameOffer} from "../lib/games.js" */
/** @import {GameSetup, OptionField, PageContext} from "../lib/types.js" */
/** @import {GamePlan, SeatPlan} from "../setup/plan.js" */
import { request } from "../lib/api.js";
import { html, render } from "../lib/dom.js";
import { boardTitle, config, gameTitle, loadGame, offerOf } from "../lib/games.js";
import { createTable } from "../lib/keyring.js";
import { loadDraft, saveDraft } from "../lib/storage.js";
import { number, t } from "../lib/text.js";
import { frenchFold } from "../practice/form.js";
import { aidFields, boardPicker, fairStartField, optionFields, presetField } from "../setup/fields.js";
import {
  gameRequest,
  handicapsOf,
  hasVariants,
  restorePlan,
  startingWith,
  tableRequest,
} from "../setup/plan.js";
import { plannedNames, rememberPlans, seatEditor, seatRequests, usualPlans } from "../setup/seat-editor.js";
import { fieldGroup, fold, guard, select } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";

/**
 * @param {GameSetup} setup
 * @param {string[]} names
 * @returns {Promise<number | null>} Null if the question was closed unanswered.
 */
function askWhoStarts(setup, names) {
  const host = html("div.stack.starter");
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
 * A per-seat option, as an amount beside each player's name.
 * @param {GameOffer} offer
 * @param {GamePlan} plan
 * @param {SeatPlan[]} seats Edited in place.
 * @param {OptionField} option
 * @param {() => void} redraw
 */
function handicapField(offer, plan, seats, option, redraw) {
  const { most, amounts } = handicapsOf(offer, plan, seats, option);
  const choices = Array.from({ length: most + 1 }, (_, value) => ({ value, label: number(value) }));
  const players = plannedNames(seats).map((name, index) => {
    /** @param {number} amount */
    const choose = (amount) => {
      seats[index].handicap = { ...seats[index].handicap, [option.name]: amount };
      redraw();
    };
    const list = select(choices, amounts[index], choose, { "data-key": `${option.name}-${index}` });
    return html("label.compact", html("span", name), list);
  });
  return fieldGroup(
    option.label,
    html("div.per-seat.columns", players),
    option.help && html("p.help", option.help),
  );
}

/**
 * @param {string} topic
 * @param {import("../lib/dom.js").Child[]} content
 */
const section = (topic, ...content) =>
  html("section", { class: `card stack ${topic}-card` }, html("h2.caps.ruled", t(`setup.${topic}`)), content);

/**
 * @param {HTMLElement} host
 * @param {PageContext} context
 */
export async function open(host, { path: [name], setTitle, signal }) {
  const offer = offerOf(name);
  const game = await loadGame(name);
  const [setup, ui] = await Promise.all([game.setup(), game.ui()]);

  const draft = loadDraft(name);
  const seats = usualPlans(offer, draft.seats);
  const plan = restorePlan(offer, draft.plan);
  const aids = { hints: draft.hints === true, own_dice: draft.own_dice === true };
  let isStarted = false;
  const french = frenchFold();

  const save = () => saveDraft(name, { seats, plan, ...aids });

  function redraw() {
    save();
    draw();
  }

  /** @param {Partial<GamePlan>} changed */
  function change(changed) {
    Object.assign(plan, changed);
    redraw();
  }

  async function start() {
    // The form stays on screen while the table's own page loads.
    if (isStarted) return;
    // By message, a game that began elsewhere would cost a message with no move in it.
    const here = seats.findIndex(({ kind }) => kind === "person");
    const isByMessage = seats.some(({ kind }) => kind === "message");
    const first = isByMessage ? Math.max(here, 0) : await askWhoStarts(setup, plannedNames(seats));
    if (first === null || signal.aborted) return;
    rememberPlans(offer, seats);
    const { id, owner_token } = await createTable("api/tables", {
      ...tableRequest(offer, plan, setup.options(), startingWith(seats, first)),
      seats: startingWith(seatRequests(seats), first),
      ...aids,
    });
    isStarted = true;
    // Set from here, since a guest may begin before the host has left the waiting room.
    if (offer.offers.includes("sentences") && french.chosen.step !== "none")
      await request(
        "POST ui/tables/{table_id}/french",
        { table_id: id, french: french.chosen },
        { token: owner_token },
      );
  }

  function preview() {
    const { name: boardName, data, scene, isOwn } = plan.board;
    const { options } = gameRequest(offer, plan, seats.length);
    const start = { ply: 0, to_move: null, is_over: false, scores: [], winners: [], legal_moves: [] };
    const label = t("setup.preview", { board: isOwn ? boardName : boardTitle(name, boardName) });
    const picture = ui.picture({ ...start, board: data, scene, options });
    return html("div.preview", { role: "img", "aria-label": label }, picture);
  }

  function variants() {
    const fields = setup.options();
    if (fields.length === 0) return null;
    const handicaps = fields
      .filter(({ perSeat }) => perSeat)
      .map((option) => handicapField(offer, plan, seats, option, redraw));
    // Unfolded on arrival if a restored variant is on, so that none applies unseen.
    return fold(
      t("setup.more"),
      html(
        "div.variants.columns",
        optionFields(fields, plan, change),
        fairStartField(offer, plan, seats.length, change),
        handicaps,
      ),
      { open: !host.hasChildNodes() && hasVariants(offer, plan, seats) },
    );
  }

  function draw() {
    setTitle(`${t("setup.title")} · ${gameTitle(name)}`);
    const form = html(
      "form.page.setup",
      { onsubmit: guard(start), oninput: save, onchange: redraw },
      html("div.heading", html("p.caps", t("setup.title")), html("h1", gameTitle(name))),
      html(
        "div.stack.setup-column",
        section(
          "players",
          html("p.help", t(config.on_device ? "device.players_help" : "setup.players.help")),
          seatEditor(offer, seats, redraw),
        ),
        (offer.presets.length > 1 || setup.options().length > 0) &&
          section("way", presetField(offer, plan, change, seats.length), variants()),
      ),
      html(
        "div.stack.setup-column",
        section(
          "boards",
          preview(),
          boardPicker(offer, plan.board, (board) => change({ board })),
        ),
        section("options", aidFields(offer, aids), offer.offers.includes("sentences") && french.draw()),
      ),
      html(
        "div.launch",
        { "data-covers": true },
        html("button.button.primary.large", { type: "submit" }, t("setup.start")),
      ),
    );
    render(host, form);
  }

  draw();
  return { relabel: draw };
}
