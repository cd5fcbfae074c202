// The layout editor: copy a real board, try strings on it, and ask for the best one.

import { html, render } from "../../../pages/lib/dom.js";
import { sound } from "../../../pages/lib/sound.js";
import { t } from "../../../pages/lib/text.js";
import { announce, toast } from "../../../pages/ui/announce.js";
import { button, guarded } from "../../../pages/ui/controls.js";
import { refuse } from "../../../pages/ui/refuse.js";
import { BoardAndPanel, legend } from "../play/panel.js";
import { StringTool } from "../play/string-tool.js";
import { StringViewer } from "../play/string-viewer.js";
import { Tray } from "../play/tray.js";
import { bestString } from "../results.js";
import { read, spell } from "../string/cord.js";
import { fieldFrom } from "../threading-board.js";
import { openSettings, openText } from "./dialogs.js";
import {
  isSaved,
  linkedLayout,
  OWN_ADDRESS,
  ownLayout,
  readLayout,
  saveLinked,
  saveOwn,
  solve,
  stocksOf,
  without,
} from "./layout.js";

/** @import {PageContext} from "../../../pages/lib/types.js" */
/** @import {Layout} from "../threading-board.js" */
/** @typedef {"place" | "thread" | "solve"} Mode */

const DRAFT = "editor";
const MAX_UNDONE = 200;

class Editor {
  screen = new BoardAndPanel();
  #surface = this.screen.surface;
  #viewer = new StringViewer(this.#surface);
  #stringTool = new StringTool(this.#surface, { refuse });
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
  /** @type {Awaited<ReturnType<typeof solve>>} */
  #solutions = [];

  /** @param {Layout} layout @param {PageContext} context */
  constructor(layout, context) {
    this.#layout = layout;
    this.#context = context;
    this.#isLinked = isLink(context);
    const { signal } = context;
    document.addEventListener("paste", (event) => this.#paste(event), { signal });
    addEventListener("storage", () => guarded(() => this.#followOtherTab())(), { signal });
    signal.addEventListener("abort", () => {
      this.#viewer.stop();
      this.#surface.use(null);
    });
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
    if (this.#isLinked) saveLinked(layout);
    else saveOwn(layout);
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
      const solutions = await solve(layout, this.#context.signal);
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
      html("div", { class: "pin-title" }, html("h1", null, t("pin.editor.title"))),
      html("div", { class: "pin-tabs" }, tabs),
      this.#notice(),
    );
    this.screen.renderPanel(() => {
      if (this.#mode === "solve") return this.#drawSolutions(isEntering);
      this.#viewer.stop();
      this.#surface.show(fieldFrom(this.#layout), this.#layout.fills);
      if (this.#mode === "place") return this.#drawTray();
      this.#stringTool.start(DRAFT);
      return [this.#stringTool.element, legend(this.#layout.fills)];
    });
  }

  /** Says what cannot be seen on the board: whose layout it is, and the corner rule. */
  #notice() {
    const isCorner = this.#layout.plant === "corner";
    if (!isCorner && !this.#isLinked) return null;
    return html(
      "p",
      { class: "pin-notice" },
      isCorner && html("b", null, t("pin.editor.corner_rule")),
      this.#isLinked &&
        html(
          "span",
          null,
          t("pin.editor.linked"),
          " ",
          html("a", { href: OWN_ADDRESS }, t("pin.editor.own")),
        ),
    );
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
      html("p", { class: "pin-note" }, t("pin.editor.note")),
      html("div", { class: "pin-buttons" }, tools),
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
    const tried = own?.planted
      ? [
          {
            key: "yours",
            label: t("pin.result.yours"),
            string: spell(field, own),
            score: read(field, own).score,
          },
        ]
      : [];
    this.#viewer.show(
      [...tried, ...strings],
      isEntering ? { key: this.#bestSolution().anchor, isCounted: true } : undefined,
    );
    return [html("p", { class: "pin-headline" }, this.#verdict()), this.#viewer.element];
  }
}

/** @param {PageContext} context */
function isLink({ query }) {
  return Boolean(query.get("layout"));
}

/** @param {HTMLElement} host @param {PageContext} context */
export async function open(host, context) {
  const layout = await (isLink(context) ? linkedLayout(context.query) : ownLayout());
  context.signal.throwIfAborted();
  const editor = new Editor(layout, context);
  render(host, editor.screen.element);
  editor.draw();
  return { relabel: () => editor.draw() };
}
