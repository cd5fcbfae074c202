// The buttons and form fields that every screen uses.

import { Refusal } from "../lib/api.js";
import { html, uniqueId } from "../lib/dom.js";
import { config } from "../lib/games.js";
import { explain } from "../lib/text.js";
/** @import {Attributes, Child} from "../lib/dom.js" */
import { toast } from "./announce.js";
import { icon } from "./icons.js";

/**
 * An event handler that says why its work failed, and ignores presses while the work is under way.
 * @param {(event: any) => unknown} work
 * @returns {(event?: Event) => Promise<void>}
 */
export function guard(work) {
  let isWorking = false;
  return async (event) => {
    if (event?.type === "submit") event.preventDefault();
    // The mark is on the control too, since a redraw gives it a new handler.
    const control = event?.currentTarget instanceof Element ? event.currentTarget : null;
    if (isWorking || control?.hasAttribute("data-working")) return;
    isWorking = true;
    control?.setAttribute("data-working", "");
    try {
      await work(event);
    } catch (error) {
      if (!(error instanceof DOMException && error.name === "AbortError"))
        toast(explain(error), { kind: "error" });
    } finally {
      isWorking = false;
      control?.removeAttribute("data-working");
    }
  };
}

/**
 * A button, or a link that looks like one when `action` is an address.
 * @param {string} label
 * @param {string | ((event: any) => unknown)} action
 * @param {{icon?: string, look?: string} & Attributes} [options] `look` holds further classes.
 */
export function button(label, action, { icon: iconName, look = "", ...attributes } = {}) {
  const isBare = look.includes("icon-only");
  const common = { class: ["button", look], "data-key": label, title: isBare ? label : null, ...attributes };
  const content = [
    iconName && icon(iconName),
    html("span", { class: isBare ? "visually-hidden" : null }, label),
  ];
  if (typeof action === "string") return html("a", { href: action, ...common }, content);
  return html("button", { onclick: guard(action), ...common }, content);
}

/**
 * A wide button or link that leads to a game: a picture, a title over a line of help, and an arrow.
 * @param {{picture?: Child, title: string, help: Child}} shown
 * @param {string | (() => unknown)} action
 * @param {{look?: string} & Attributes} [options]
 */
export function tile({ picture, title, help }, action, { look, ...attributes } = {}) {
  const words = html("span.grow", html("b", title), " ", html("small.help", help));
  const common = { class: ["button tile", look], ...attributes };
  const content = [picture, words, icon("next")];
  if (typeof action === "string") return html("a", { href: action, ...common }, content);
  return html("button", { onclick: guard(action), ...common }, content);
}

/**
 * A button that asks for a file.
 * @param {string} label
 * @param {(file: File) => unknown} use
 * @param {{look?: string, name: string, limit?: number, refuse?: (error: unknown) => unknown}} options Without `refuse`, a toast
 *   says why the file was no use.
 */
export function fileButton(label, use, { look, name, refuse, limit = config.limits.body }) {
  /** @param {HTMLInputElement} picker */
  const take = async (picker) => {
    const file = picker.files?.[0];
    // Emptied so that the same file, once mended, can be chosen again.
    picker.value = "";
    if (file && file.size > limit) {
      const isBackup = (await file.slice(0, 100).text()).includes("fildefer-backup");
      throw new Refusal(isBackup ? "file_is_backup" : "request_too_large");
    }
    return file && use(file);
  };
  const onchange = guard(({ currentTarget }) => take(currentTarget).catch(refuse));
  return [
    button(label, (event) => event.currentTarget.nextElementSibling.click(), { icon: "upload", look }),
    html("input", { type: "file", hidden: true, name, onchange }),
  ];
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [help]
 */
export function field(label, control, help) {
  control.id ||= uniqueId("field");
  if (help) control.setAttribute("aria-describedby", `${control.id}-help`);
  return html(
    "div.field",
    html("label.caps", { for: control.id }, label),
    control,
    help ? html("p.help", { id: `${control.id}-help` }, help) : null,
  );
}

/**
 * @template Value
 * @param {{value: Value, label: string}[]} choices
 * @param {Value} chosen
 * @param {(value: Value) => unknown} choose
 * @param {Attributes} [attributes]
 */
export function select(choices, chosen, choose, attributes = {}) {
  const options = choices.map(({ value, label }) => html("option", { selected: value === chosen }, label));
  /** @param {{currentTarget: HTMLSelectElement}} event */
  const onchange = ({ currentTarget }) => choose(choices[currentTarget.selectedIndex].value);
  return html("select", { ...attributes, onchange }, options);
}

/**
 * Several controls under one name. It is no `fieldset`, because WebKit counts a legend's height twice until
 * the next layout, which makes a dialog jump under the pointer.
 * @param {string} legend
 * @param {Child[]} controls
 */
export function fieldGroup(legend, ...controls) {
  const name = html("span.caps", { "aria-hidden": "true" }, legend);
  return html("div.field", { role: "group", "aria-label": legend }, name, controls);
}

/**
 * A few choices side by side, of which one is taken.
 * @template Value
 * @param {string} legend
 * @param {{value: Value, label: string, lang?: string}[]} choices
 * @param {Value} chosen
 * @param {(value: Value) => unknown} choose
 * @param {string} [help]
 */
export function segmented(legend, choices, chosen, choose, help) {
  const name = uniqueId("choice");
  const segments = choices.map(({ value, label, lang }) => {
    const radio = html("input", {
      type: "radio",
      name,
      checked: value === chosen,
      "data-key": `choice-${value}`,
      onchange: guard(() => choose(value)),
    });
    return html("label", { lang }, radio, html("span", label));
  });
  return fieldGroup(legend, html("div.segmented", segments), help && html("p.help", help));
}

/**
 * @param {Child} label
 * @param {boolean} isOn
 * @param {(isOn: boolean) => unknown} change
 * @param {string} [help]
 */
export function checkbox(label, isOn, change, help) {
  /** @param {{currentTarget: HTMLInputElement}} event */
  const onchange = ({ currentTarget }) => change(currentTarget.checked);
  const box = html("input", { type: "checkbox", checked: isOn, "data-key": String(label), onchange });
  const words = html("span", label, help ? html("small.help", help) : null);
  return html("label.checkbox", box, words);
}

/**
 * What few people need, behind one word.
 * @param {string} label
 * @param {Child} content
 * @param {Attributes} [attributes]
 */
export function fold(label, content, attributes) {
  return html("details.fold", { ...attributes }, html("summary", label), content);
}

/**
 * A table in which the first cell of each row names it.
 * @param {{head?: Child[], rows: Child[][], foot?: Child[], caption?: string, look?: string | false}} parts
 */
export function ledger({ head, rows, foot, caption, look }) {
  /** @param {Child[]} cells */
  const line = ([name, ...figures]) =>
    html(
      "tr",
      html("th", { scope: "row" }, name),
      figures.map((figure) => html("td", figure)),
    );
  const headings = head?.map((name) => (name ? html("th", { scope: "col" }, name) : html("td")));
  return html(
    "table.ledger",
    { class: look },
    caption && html("caption.visually-hidden", caption),
    headings && html("thead", html("tr", headings)),
    html("tbody", rows.map(line)),
    foot && html("tfoot", line(foot)),
  );
}
