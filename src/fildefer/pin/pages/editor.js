// Solving a real board: its layout is tapped in, pasted or linked to, then threaded or solved.

import { request } from "../../pages/lib/api.js";
import { html, render } from "../../pages/lib/dom.js";
import { offerOf } from "../../pages/lib/games.js";
import { sound } from "../../pages/lib/sound.js";
import { load, save } from "../../pages/lib/storage.js";
import { explain, t } from "../../pages/lib/text.js";
import { announce, refuse, toast } from "../../pages/ui/announce.js";
import { button, field, fileButton, guard, segmented } from "../../pages/ui/controls.js";
import { openDialog } from "../../pages/ui/dialog.js";
import { copyText, linkTo, shareField } from "../../pages/ui/share.js";
import { BoardAndPanel } from "./play/panel.js";
import { StringTool } from "./play/string-tool.js";
import { Tray } from "./play/tray.js";
import { bestString } from "./results.js";
import { read, spell } from "./string/cord.js";
import { holeName } from "./string/field.js";
import { fieldFrom } from "./threading-board.js";

/** @import {Board} from "./string/field.js" */
/** @import {Layout} from "./threading-board.js" */
/** @import {PageContext} from "../../pages/lib/types.js" */

/** @typedef {{board: Board | null, text: string | null, plant: string}} SavedLayout */

const KEY = "pin.editor";
const OWN_ADDRESS = "#/pin/editor";

/** The layout as a picture, top row first. @param {Layout} layout */
function textOf({ board, pegs, anchor }) {
  const indices = Array.from({ length: board.holes_per_side }, (_, index) => index);
  const cell = (/** @type {string} */ hole) => (hole === anchor ? "S" : (pegs[hole] ?? "."));
  const rows = indices.map((row) => indices.map((column) => cell(holeName(column, row))).join(" "));
  return rows.toReversed().join("\n");
}

/** @param {Board | string | null} board @param {string | File | null} content Null for an empty board.
 * @param {string} [plant] @returns {Promise<Layout>} */
async function readLayout(board, content, plant = "anywhere") {
  const text = content instanceof File ? (await request("POST ui/text", { file: content })).text : content;
  return { ...(await request("POST ui/pin/layout", { board, layout: text })), plant };
}

/** @param {{board: Board | string | null, text: string | null, plant: string | null}} saved */
function fromSaved({ board, text, plant }) {
  return readLayout(board, text, plant === "corner" ? "corner" : "anywhere");
}

/** @returns {SavedLayout} */
function ownSaved() {
  return load(KEY, { board: null, text: null, plant: "" });
}

/** Whether the stored layout, if there is one, has these pegs and this rule. @param {Layout} layout */
function isSaved(layout) {
  const { text, plant } = ownSaved();
  return !text || (text === textOf(layout) && plant === layout.plant);
}

/** The last layout that was made in this browser, or else an empty board. */
function ownLayout() {
  return fromSaved(ownSaved()).catch((error) => {
    if (error.status !== 422) throw error;
    return readLayout(null, null);
  });
}

/** A link's layout, with the changes that were made to it in this tab. @param {URLSearchParams} query */
function linkedLayout(query) {
  const linked = query.get("layout") ?? "";
  const text = linked.includes("\n") ? linked : linked.replaceAll("/", "\n");
  return fromSaved(
    history.state?.pinLayout ?? { board: query.get("board"), text, plant: query.get("plant") },
  );
}

/** Changes to a link's layout go in the tab's history entry, so that one's own layout is left alone.
 * @param {Layout} layout @param {boolean} isLinked */
function saveLayout(layout, isLinked) {
  const saved = { board: layout.board, text: textOf(layout), plant: layout.plant ?? "anywhere" };
  if (isLinked) history.replaceState({ pinLayout: saved }, "", addressOf(layout));
  else save(KEY, saved);
}

/** The standard board that a layout is on, if it is on one. @param {Layout} layout */
function standardName({ board }) {
  return (
    offerOf("pin").boards.find(({ data }) => JSON.stringify(data) === JSON.stringify(board))?.name ?? null
  );
}

/** The address that opens a layout, or null on a board that is not a standard one.
 * @param {Layout} layout @param {string} [text] Typed text that has not been read yet, in place of the pegs. */
function addressOf(layout, text) {
  const board = standardName(layout);
  const picture =
    text === undefined
      ? textOf(layout).replaceAll("\n", "/").replaceAll(" ", "").replaceAll(".", "0")
      : encodeURIComponent(text);
  return board && `${OWN_ADDRESS}?board=${board}&plant=${layout.plant}&layout=${picture}`;
}

/** Whether text has enough lines to be a whole layout, and not a piece of one.
 * @param {string} text @param {Layout} layout */
function isWholeLayout(text, { board }) {
  return text.replace(/[\r\n]+$/, "").split(/\r\n?|\n/).length >= board.holes_per_side;
}

/** @param {Layout} layout @param {string} hole @returns {Layout} */
function without(layout, hole) {
  const pegs = Object.fromEntries(Object.entries(layout.pegs).filter(([each]) => each !== hole));
  return { ...layout, pegs, anchor: layout.anchor === hole ? null : layout.anchor };
}

/** What is left in the tray, the anchor (value 0) last. @param {Layout} layout */
function stocksOf({ board, pegs }) {
  const used = (/** @type {number} */ value) => Object.values(pegs).filter((each) => each === value).length;
  return [
    ...board.pegs.map(({ value, count }) => ({ value, count, left: count - used(value) })),
    { value: 0, count: 1, left: 1 },
  ];
}

/** The pause in typing after which the text is checked. */
const CHECK_AFTER_MS = 500;

/** The layout as text to edit, paste over or link to.
 * @param {Layout} layout @param {(layout: Layout) => void} replace
 * @param {{text: string, error: unknown}} [refused] Pasted text that could not be read, to be mended here. */
function openText(layout, replace, refused) {
  const fault = html("p.pin-fault.fault", { role: "alert" });
  const link = html("div");
  let timer = 0;
  /** @param {string | null} address @param {unknown} [error] */
  const show = (address, error) => {
    fault.textContent = error ? explain(error) : "";
    render(link, address && shareField(t("pin.editor.link"), linkTo(address)));
  };
  const read = (/** @type {string | File} */ content) => readLayout(layout.board, content, layout.plant);
  // The link follows the box at once. The check then shortens it, or withdraws it and says why.
  const edited = () => {
    const text = area.value;
    show(text.trim() ? addressOf(layout, text) : null);
    clearTimeout(timer);
    timer = setTimeout(async () => {
      try {
        const checked = await read(text);
        if (text === area.value) show(addressOf(checked));
      } catch (error) {
        if (text === area.value) show(null, error);
      }
    }, CHECK_AFTER_MS);
  };
  /** A whole layout replaces the text, wherever the caret is. @param {Event} event @param {string} [text] */
  const paste = (event, text = "") => {
    if (!isWholeLayout(text, layout)) return;
    event.preventDefault();
    area.value = text;
    edited();
  };
  const area = html(
    "textarea.pin-text",
    {
      rows: Math.min(layout.board.holes_per_side + 1, 12),
      wrap: "off",
      spellcheck: "false",
      autocapitalize: "off",
      oninput: edited,
      onpaste: (/** @type {ClipboardEvent} */ event) => paste(event, event.clipboardData?.getData("text")),
      // A phone keyboard's clipboard inserts its text with no paste event.
      onbeforeinput: (/** @type {InputEvent} */ event) => paste(event, event.data ?? ""),
    },
    refused?.text ?? textOf(layout),
  );
  const use = async (/** @type {string | File} */ content) => {
    clearTimeout(timer);
    try {
      replace(await read(content));
      dialog.close();
    } catch (error) {
      if (content === area.value) show(null, error);
      else fault.textContent = explain(error);
    }
  };
  const dialog = openDialog({
    title: t("pin.editor.text"),
    body: [
      field(t("pin.editor.text_label"), area, t("pin.editor.text_help")),
      fault,
      html(
        "div.row.actions",
        fileButton(t("pin.editor.open"), use, { name: "layout" }),
        button(t("pin.editor.copy"), () => copyText(area.value), { icon: "copy" }),
        button(t("pin.editor.use"), () => use(area.value), { look: "primary" }),
      ),
      link,
    ],
  });
  dialog.addEventListener("close", () => clearTimeout(timer));
  show(refused ? null : addressOf(layout), refused?.error);
}

/** @param {Layout} layout @param {(layout: Layout) => void} replace */
function openSettings(layout, replace) {
  let current = layout;
  const change = (/** @type {Layout} */ next) => {
    current = next;
    replace(next);
  };
  const upload = async (/** @type {File} */ file) => {
    const { data } = await request("POST ui/games/{game}/board", { game: "pin", file });
    change(await readLayout(data, null, current.plant));
    dialog.close();
  };
  const boards = offerOf("pin").boards.map(({ name }) => ({ value: name, label: t(`board.pin.${name}`) }));
  const plants = ["anywhere", "corner"].map((value) => ({ value, label: t(`pin.option.plant_${value}`) }));
  const dialog = openDialog({
    title: t("pin.editor.settings"),
    body: [
      segmented(t("pin.option.plant"), plants, layout.plant, (plant) => change({ ...current, plant })),
      segmented(t("pin.editor.board"), boards, standardName(layout), async (name) =>
        change(await readLayout(name, null, current.plant)),
      ),
      html("p.help", t("pin.editor.board_help")),
      html("div.row", fileButton(t("pin.editor.upload"), upload, { name: "board" })),
    ],
  });
}

/** @typedef {"place" | "thread" | "solve"} Mode */

const DRAFT = "editor";
const MAX_UNDONE = 200;

class Editor {
  screen = new BoardAndPanel();
  #surface = this.screen.surface;
  #stringTool = new StringTool(this.#surface, {});
  #tray = new Tray(this.#surface, {
    place: (value, hole) => this.#place(value, hole),
    fits: (value, hole) =>
      !(hole in this.#layout.pegs) && this.#surface.field.corners.includes(hole) === (value === 0),
    remove: (hole) => this.#remove(hole),
  });
  #layout;
  #context;
  /** The layout came in a link, and is not the person's own. */
  #isLinked;
  /** @type {Layout[]} */
  #earlier = [];
  /** @type {Mode} */
  #mode = "place";
  /** @type {import("fildefer/pin").Solved[]} */
  #solutions = [];

  /** @param {Layout} layout @param {PageContext} context */
  constructor(layout, context) {
    this.#layout = layout;
    this.#context = context;
    this.#isLinked = Boolean(context.query.get("layout"));
    const { signal } = context;
    document.addEventListener("paste", (event) => this.#paste(event), { signal });
    addEventListener("storage", () => guard(() => this.#followOtherTab())(), { signal });
    signal.addEventListener("abort", () => this.screen.destroy());
  }

  /** @param {Layout} layout */
  #replace(layout) {
    this.#earlier = [...this.#earlier, this.#layout].slice(-MAX_UNDONE);
    this.#adopt(layout);
  }

  /** @param {Layout | undefined} layout */
  #adopt(layout) {
    if (!layout || this.#context.signal.aborted) return;
    this.#layout = layout;
    this.#mode = "place";
    saveLayout(layout, this.#isLinked);
    this.draw();
  }

  /** Takes up what another tab has saved, which the next change here would otherwise overwrite. */
  async #followOtherTab() {
    if (this.#isLinked || isSaved(this.#layout)) return;
    const layout = await ownLayout();
    // Either tab may have saved again meanwhile.
    if (isSaved(layout) && !isSaved(this.#layout)) this.#replace(layout);
  }

  /** Pasting on the page replaces the layout. @param {ClipboardEvent} event */
  async #paste(event) {
    const text = event.clipboardData?.getData("text") ?? "";
    if (!text.trim() || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    const layout = this.#layout;
    const replace = (/** @type {Layout} */ next) => this.#replace(next);
    try {
      replace(await readLayout(layout.board, text, layout.plant));
      toast(t("pin.editor.pasted"));
    } catch (error) {
      if (!this.#context.signal.aborted) openText(layout, replace, { text, error });
    }
  }

  /** A corner takes the anchor, whatever is chosen, and a peg that is tapped comes out.
   * @param {number} value @param {string} hole */
  #place(value, hole) {
    const layout = this.#layout;
    if (hole in layout.pegs || hole === layout.anchor) return this.#remove(hole);
    const isCorner = this.#surface.field.corners.includes(hole);
    if (value === 0 && !isCorner) {
      const isFull = stocksOf(layout).every((stock) => stock.value === 0 || stock.left === 0);
      return refuse(isFull ? t("pin.editor.full") : t("error.anchor_not_corner", { hole }));
    }
    this.#replace(
      isCorner ? { ...layout, anchor: hole } : { ...layout, pegs: { ...layout.pegs, [hole]: value } },
    );
    this.#surface.canvas.dropIn(hole);
    sound("peg");
    announce(isCorner ? t("pin.words.anchor", { hole }) : t("pin.words.peg", { value, hole }));
  }

  /** @param {string} hole */
  #remove(hole) {
    if (!(hole in this.#layout.pegs) && hole !== this.#layout.anchor) return;
    const value = this.#layout.pegs[hole];
    this.#replace(without(this.#layout, hole));
    if (value) this.#tray.choose(value);
    sound("release");
    announce(t("pin.editor.removed", { hole }));
  }

  /** @param {Mode} mode */
  async #enter(mode) {
    const layout = this.#layout;
    if (mode === "thread" && !layout.anchor) return refuse(t("pin.editor.needs_anchor"));
    if (mode === "solve") {
      if (Object.keys(layout.pegs).length === 0) return refuse(t("pin.editor.needs_pegs"));
      const plant = layout.plant === "corner" ? "corner" : "anywhere";
      const asked = /** @type {const} */ ({ board: layout.board, layout: textOf(layout), plant });
      const { solutions } = await request("POST ui/pin/solve", asked, { signal: this.#context.signal });
      if (layout !== this.#layout) return;
      this.#solutions = solutions;
      announce(this.#verdict());
    }
    this.#mode = mode;
    this.draw(true);
  }

  #bestSolution() {
    return this.#solutions.reduce((best, each) => (each.best > best.best ? each : best));
  }

  #verdict() {
    const { best, anchor, string } = this.#bestSolution();
    if (!string) return t("pin.editor.no_string");
    const isProven = this.#solutions.every(({ proven }) => proven);
    return t(isProven ? "pin.editor.solved" : "pin.editor.unproven", { count: best, hole: anchor });
  }

  /** @param {boolean} [isEntering] */
  draw(isEntering = false) {
    this.#context.setTitle(t("pin.editor.title"));
    /** @type {Mode[]} */
    const modes = ["place", "thread", "solve"];
    const tabs = modes.map((mode) =>
      button(t(`pin.editor.${mode}`), () => this.#enter(mode), {
        "data-key": mode,
        "aria-pressed": mode === this.#mode,
      }),
    );
    render(
      this.screen.head,
      html("div.pin-title", html("h1", t("pin.editor.title"))),
      html("div.pin-buttons.buttons", tabs),
      this.#notice(),
    );
    if (this.#mode === "solve") return this.#drawSolutions(isEntering);
    this.screen.showTool(() => {
      this.#surface.show(fieldFrom(this.#layout), this.#layout.fills);
      return this.#mode === "place" ? this.#drawTray() : this.#stringTool.start(DRAFT);
    });
  }

  /** Says what cannot be seen on the board: whose layout it is, and the corner rule. */
  #notice() {
    const isCorner = this.#layout.plant === "corner";
    const linked = [t("pin.editor.linked"), " ", html("a", { href: OWN_ADDRESS }, t("pin.editor.own"))];
    const parts = [isCorner && html("b", t("pin.editor.corner_rule")), " ", this.#isLinked && linked];
    return (isCorner || this.#isLinked) && html("p.pin-notice.centred.help", parts);
  }

  #drawTray() {
    const layout = this.#layout;
    const replace = (/** @type {Layout} */ next) => this.#replace(next);
    this.#surface.canvas.drawCord(null);
    render(this.#surface.canvas.layers.targets);
    this.#tray.show(stocksOf(layout), layout.fills, true);
    this.#surface.use(this.#tray);
    /** @type {(name: string, icon: string, action: () => unknown, more?: object) => HTMLElement} */
    const tool = (name, icon, action, more) =>
      button(t(`pin.editor.${name}`), action, { icon, look: "icon-only", "data-key": name, ...more });
    const tools = [
      tool("text", "copy", () => openText(layout, replace), { look: "pin-paste" }),
      tool("undo", "undo", () => this.#adopt(this.#earlier.pop()), {
        "aria-disabled": this.#earlier.length === 0,
        "data-repeats": true,
      }),
      tool("clear", "trash", () => replace({ ...layout, pegs: {}, anchor: null })),
      tool("settings", "sliders", () => openSettings(layout, replace)),
    ];
    return [
      this.#tray.element,
      html("p.pin-note.centred", t("pin.editor.note")),
      html("div.pin-buttons.buttons", tools),
    ];
  }

  /** @param {boolean} isEntering */
  #drawSolutions(isEntering) {
    const layout = this.#layout;
    const field = fieldFrom(layout);
    const own = layout.anchor ? this.#stringTool.draftOf(DRAFT, field) : null;
    const strings = this.#solutions.map((solution) => ({
      ...bestString(solution),
      key: solution.anchor,
      ...(layout.anchor ? {} : { label: solution.anchor }),
    }));
    const label = t("pin.result.yours");
    const tried = own?.planted
      ? [{ key: "yours", label, string: spell(field, own), score: read(field, own).score }]
      : [];
    const start = isEntering ? { key: this.#bestSolution().anchor, isCounted: true } : undefined;
    this.screen.showStrings([...tried, ...strings], { start, headline: this.#verdict() });
  }
}

/** @param {HTMLElement} host @param {PageContext} context */
export async function open(host, context) {
  const layout = await (context.query.get("layout") ? linkedLayout(context.query) : ownLayout());
  context.signal.throwIfAborted();
  const editor = new Editor(layout, context);
  render(host, editor.screen.element);
  editor.draw();
  return { relabel: () => editor.draw() };
}
