// Building elements. Strings always become text nodes, so nothing that a person typed is ever read as markup.

/** @typedef {Node | string | number | null | undefined | false | Child[]} Child */
/** @typedef {Record<string, any>} Attributes */

let idsGiven = 0;

/** @type {WeakMap<EventTarget, Map<string, (event: any) => unknown>>} Each element's handlers, by event type. */
const handlers = new WeakMap();
/** @type {WeakSet<Node>} */
const keptNodes = new WeakSet();
/** @type {HTMLElement | null} The focused control that a description has taken off the page. */
let displaced = null;
/** State that a person or a running handler gave an element, which a redraw must not undo. */
const LIVE_ATTRIBUTES = ["open", "data-working"];

/** @param {string} prefix */
export function uniqueId(prefix) {
  idsGiven += 1;
  return `${prefix}-${idsGiven}`;
}

/** @param {Event} event */
function dispatch(event) {
  if (event.currentTarget) handlers.get(event.currentTarget)?.get(event.type)?.(event);
}

/**
 * The listener is always `dispatch`, so that `render` can swap handlers without touching listeners.
 * @param {Element} element
 * @param {string} type
 * @param {(event: any) => unknown} handler
 */
function setHandler(element, type, handler) {
  handlers.set(element, (handlers.get(element) ?? new Map()).set(type, handler));
  element.addEventListener(type, dispatch);
}

/**
 * @param {HTMLElement | SVGElement} element
 * @param {Attributes} attributes
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) {
      if (value) setHandler(element, name.slice(2), value);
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
 * @template {HTMLElement | SVGElement} Made
 * @param {Made} element
 * @param {string[]} classes
 * @param {(Attributes | Child)[]} parts
 */
function fill(element, classes, parts) {
  const hasAttributes = parts[0]?.constructor === Object;
  const attributes = /** @type {Attributes} */ (hasAttributes ? parts.shift() : {});
  setAttributes(
    element,
    classes.length > 0 ? { ...attributes, class: classes.concat(attributes.class) } : attributes,
  );
  const focused = document.activeElement;
  element.append(...nodesOf(/** @type {Child[]} */ (parts)));
  if (focused instanceof HTMLElement && !focused.isConnected) displaced = focused;
  return element;
}

/**
 * An element, as in `html("p.help", { id }, words)`. The classes and the attributes may be left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag | `${Tag}.${string}`} name
 * @param {(Attributes | Child)[]} parts
 */
export function html(name, ...parts) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(/** @type {Tag} */ (tag));
  // A button submits its form only if it says so.
  if (element instanceof HTMLButtonElement) element.type = "button";
  return fill(element, classes, parts);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag | `${Tag}.${string}`} name
 * @param {(Attributes | Child)[]} parts
 */
export function svg(name, ...parts) {
  const [tag, ...classes] = name.split(".");
  return fill(
    document.createElementNS("http://www.w3.org/2000/svg", /** @type {Tag} */ (tag)),
    classes,
    parts,
  );
}

/**
 * Marks an element that its maker holds on to and draws itself, such as a board. `render` puts that very
 * element in place, and never patches it or patches anything from it.
 * @template {Element} Kept
 * @param {Kept} element
 */
export function keep(element) {
  keptNodes.add(element);
  return element;
}

/**
 * Makes `parent` show `children`, patching the nodes that are there, so that focus, scrolling, typed text and
 * a press under way all carry on.
 *
 * The children are only a description, and may be thrown away. So give handlers as `on…` attributes, which
 * are carried over, and reach the element through `event.currentTarget`; or else `keep` it. Pass a kept element
 * directly: putting it inside a description takes it off the page, which resets its scrolling.
 * An old child is reused for a new one with the same tag and `data-key`, or, with no key, the same first class.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function render(parent, ...children) {
  const focused = document.activeElement;
  const hadFocus = focused !== null && parent.contains(focused);
  patchChildren(
    parent,
    nodesOf(children).map((node) => (typeof node === "string" ? new Text(node) : node)),
  );
  if (displaced?.isConnected) {
    if (document.activeElement === document.body) displaced.focus({ preventScroll: true });
    displaced = null;
  }
  // A control that has moved loses the focus, and so does one that now has another parent.
  if (!hadFocus || parent.contains(document.activeElement)) return;
  const key = focused.getAttribute("data-key");
  if (focused.isConnected && focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  else if (key !== null) focusKey(parent, key);
}

/**
 * Nodes of one identity stand for each other, in order.
 * @param {Node} node
 */
function identityOf(node) {
  if (keptNodes.has(node)) return node;
  if (!(node instanceof Element)) return node.nodeName;
  const key = node.getAttribute("data-key");
  return `${node.nodeName} ${key === null ? `.${node.classList[0] ?? ""}` : `#${key}`}`;
}

/**
 * @param {Element} parent
 * @param {Node[]} wanted
 */
function patchChildren(parent, wanted) {
  /** @type {Map<unknown, ChildNode[]>} */
  const unused = new Map();
  for (const old of parent.childNodes) {
    const identity = identityOf(old);
    if (!unused.get(identity)?.push(old)) unused.set(identity, [old]);
  }
  const pairs = wanted.map((node) => ({ node, shown: unused.get(identityOf(node))?.shift() ?? node }));
  for (const old of [...unused.values()].flat()) old.remove();
  let next = parent.firstChild;
  for (const { shown } of pairs) {
    if (shown === next) next = next.nextSibling;
    else parent.insertBefore(shown, next);
  }
  for (const { node, shown } of pairs) if (shown !== node) patch(shown, node);
}

/**
 * @param {Node} shown
 * @param {Node} wanted
 */
function patch(shown, wanted) {
  if (!(shown instanceof Element && wanted instanceof Element)) {
    if (shown.nodeValue !== wanted.nodeValue) shown.nodeValue = wanted.nodeValue;
    return;
  }
  const patchState = formStatePatch(shown, wanted);
  patchAttributes(shown, wanted);
  handlers.delete(shown);
  for (const [type, handler] of handlers.get(wanted) ?? []) setHandler(shown, type, handler);
  patchChildren(shown, [...wanted.childNodes]);
  patchState?.();
}

/**
 * @param {Element} shown
 * @param {Element} wanted
 */
function patchAttributes(shown, wanted) {
  for (const name of shown.getAttributeNames()) {
    if (!wanted.hasAttribute(name) && !LIVE_ATTRIBUTES.includes(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (shown.getAttribute(name) === value) continue;
    // The Content-Security-Policy forbids the attribute but allows the object.
    if (name === "style") /** @type {HTMLElement} */ (shown).style.cssText = value;
    else shown.setAttribute(name, value);
  }
}

/**
 * A control that has been used no longer follows its attributes, so its state is set too, once it is patched.
 * Typed text stays until the description gives another value.
 * @param {Element} shown
 * @param {Element} wanted
 * @returns {(() => void) | undefined}
 */
function formStatePatch(shown, wanted) {
  if (shown instanceof HTMLSelectElement) {
    const { selectedIndex } = /** @type {HTMLSelectElement} */ (wanted);
    return () => Object.assign(shown, { selectedIndex });
  }
  if (!(shown instanceof HTMLInputElement || shown instanceof HTMLTextAreaElement)) return;
  const { type, checked, value, defaultValue } = /** @type {HTMLInputElement} */ (wanted);
  if (type === "checkbox" || type === "radio") return () => Object.assign(shown, { checked });
  if (type === "range" || defaultValue !== shown.defaultValue) return () => Object.assign(shown, { value });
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
 * Calls the listener in the frame after each change of an element's size. Measuring or restyling within the
 * observer's own callback can change the size again, which browsers report as an error.
 * @param {Element} element
 * @param {() => void} listener
 * @param {AbortSignal} [signal]
 */
export function onResize(element, listener, signal) {
  const observer = new ResizeObserver(() => {
    requestAnimationFrame(() => {
      if (!signal?.aborted) listener();
    });
  });
  observer.observe(element);
  signal?.addEventListener("abort", () => observer.disconnect());
}
