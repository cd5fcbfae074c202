// Building elements. Strings always become text nodes, so nothing that a person typed is ever read as markup.

/** @typedef {Node | string | number | null | undefined | false | Child[]} Child */
/** @typedef {Record<string, any>} Attributes */

let idsGiven = 0;

/** @param {string} prefix */
export function uniqueId(prefix) {
  idsGiven += 1;
  return `${prefix}-${idsGiven}`;
}

/**
 * @param {HTMLElement | SVGElement} element
 * @param {Attributes} attributes
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) {
      if (value) element.addEventListener(name.slice(2), value);
    } else if (name === "style") {
      // The Content-Security-Policy forbids the attribute but allows the object.
      for (const [property, setting] of Object.entries(value ?? {})) {
        element.style.setProperty(property, setting ?? null);
      }
    } else if (Array.isArray(value)) {
      element.setAttribute(name, (name === "class" ? value.filter(Boolean) : value).join(" "));
    } else if (typeof value === "boolean" && !name.startsWith("aria-")) {
      element.toggleAttribute(name, value);
    } else if (value === null || value === undefined) {
      element.removeAttribute(name);
    } else {
      element.setAttribute(name, String(value));
    }
  }
}

/**
 * @param {Child} child
 * @returns {(Node | string)[]}
 */
function nodesOf(child) {
  if (Array.isArray(child)) return child.flatMap(nodesOf);
  if (child === null || child === undefined || child === false) return [];
  return [typeof child === "number" ? String(child) : child];
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | null} [attributes]
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function html(tag, attributes, ...children) {
  const element = document.createElement(tag);
  setAttributes(element, attributes ?? {});
  element.append(...nodesOf(children));
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | null} [attributes]
 * @param {Child[]} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(element, attributes ?? {});
  element.append(...nodesOf(children));
  return element;
}

/**
 * Replaces an element's children. Focus stays on the control with the same `data-key`.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const focused = document.activeElement;
  const key = focused && parent.contains(focused) ? focused.getAttribute("data-key") : null;
  parent.replaceChildren(...nodesOf(children));
  if (key !== null) focusKey(parent, key);
}

/**
 * @param {Element} parent
 * @param {string} key A control's `data-key`.
 */
export function focusKey(parent, key) {
  const twin = parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (twin instanceof HTMLElement || twin instanceof SVGElement) twin.focus({ preventScroll: true });
}

/**
 * Like `fill`, but leaves alone content that would look the same, so that a press, a drag or a scroll carries on.
 * @param {Element} parent
 * @param {Child[]} children Their listeners are dropped with them if the old content stays.
 */
export function refresh(parent, ...children) {
  const nodes = nodesOf(children);
  const isSame =
    nodes.length === parent.childNodes.length &&
    nodes.every((node, index) => node instanceof Node && node.isEqualNode(parent.childNodes[index]));
  if (!isSame) fill(parent, nodes);
}
