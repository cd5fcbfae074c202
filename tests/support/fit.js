// Lists what does not fit on the page, and what a player needs but cannot see or tap.

/**
 * @param {object} asked
 * @param {string} asked.mayCut A selector of the elements whose text may end in an ellipsis.
 * @param {string[] | null} asked.needed Selectors of what must be in sight. With null, only the fit is checked.
 */
export default async function misfits({ mayCut, needed }) {
  const nextFrame = () => new Promise((done) => requestAnimationFrame(done));
  await nextFrame();
  await document.fonts.ready;
  // ResizeObservers run after a frame's callbacks, and `onResize` answers in the frame after that.
  await nextFrame();
  await nextFrame();
  for (const animation of document.getAnimations()) {
    if (Number.isFinite(animation.effect.getComputedTiming().endTime)) animation.finish();
  }

  const SLACK = 1.5;
  const LEAST_TARGET = 43.5;
  const LEAST_TEXT = 11.9;
  const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const page = document.documentElement;
  const found = new Set();
  const nameOf = (element) =>
    `<${element.localName} class="${element.getAttribute("class") ?? ""}"> ${element.textContent.trim().slice(0, 40)}`;
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) &&
    !element.closest(".flyer") &&
    ![...containersOf(element)].some((box) => getComputedStyle(box).clipPath === "inset(50%)");
  const scrolls = (overflow) => overflow === "auto" || overflow === "scroll";

  /** The element and those of its ancestors that lay it out, nearest first. */
  function* containersOf(element) {
    for (let box = element; box && box !== page; box = box.parentElement) {
      yield box;
      if (getComputedStyle(box).position === "fixed") return;
    }
  }

  if (page.scrollWidth > page.clientWidth) found.add(`The page scrolls sideways: ${page.scrollWidth} px.`);

  /** What cuts this line of text or lets it spill, if anything does. */
  function faultOf(element, line) {
    let mayScrollDown = false;
    for (const box of containersOf(element)) {
      const style = getComputedStyle(box);
      if (style.display === "contents") continue;
      const edge = box.getBoundingClientRect();
      const isOutAcross = line.left < edge.left - SLACK || line.right > edge.right + SLACK;
      // A line's box is taller than its letters.
      const leading = line.height * 0.25;
      const isOutDown = line.top + leading < edge.top - SLACK || line.bottom - leading > edge.bottom + SLACK;
      if (isOutAcross && box.matches(mayCut)) return null;
      // A wide table may scroll inside its own box.
      if (scrolls(style.overflowX) && box.matches("[data-scrolls-sideways]")) return null;
      if (isOutAcross && style.overflowX !== "visible") return `is cut at the side by ${nameOf(box)}`;
      mayScrollDown ||= scrolls(style.overflowY);
      if (isOutDown && !mayScrollDown && style.overflowY !== "visible")
        return box.matches(mayCut) ? null : `is cut above or below by ${nameOf(box)}`;
      const isBox = box.matches("button, .button, .card") || Number.parseFloat(style.borderRightWidth) > 0;
      const floats = getComputedStyle(element).position === "absolute" && box !== element;
      if (isOutAcross && isBox && !floats) return `spills from ${nameOf(box)}`;
    }
    return line.left < -SLACK || line.right > page.clientWidth + SLACK ? "is off the screen" : null;
  }

  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const element = texts.currentNode.parentElement;
    if (!texts.currentNode.data.trim() || element.closest("svg, select, textarea") || !isShown(element))
      continue;
    const range = new Range();
    range.selectNodeContents(texts.currentNode);
    for (const line of range.getClientRects()) {
      const fault = line.width > 0 && faultOf(element, line);
      if (fault) found.add(`${nameOf(element)} ${fault}`);
    }
  }

  /** The part of an element that its containers do not cut off. */
  function visibleBox(element, containers = containersOf(element)) {
    let { left, top, right, bottom } = element.getBoundingClientRect();
    for (const box of containers) {
      if (getComputedStyle(box).overflow === "visible" || box === document.body) continue;
      const edge = box.getBoundingClientRect();
      [left, top] = [Math.max(left, edge.left), Math.max(top, edge.top)];
      [right, bottom] = [Math.min(right, edge.right), Math.min(bottom, edge.bottom)];
    }
    return { left, top, right, bottom };
  }

  /** A control under a panel that lies over the page is put away, not overlapped. */
  function isBehindPanel(control, { left, top, right, bottom }) {
    const over = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    const panel = over?.closest("[data-covers]");
    return Boolean(panel) && !panel.contains(control);
  }

  const controls = [...root.querySelectorAll("button, a.button, input, select, textarea, summary")]
    .filter((control) => isShown(control) && !control.closest("svg, [inert]"))
    .map((control) => [control, visibleBox(control)])
    .filter(([control, box]) => !isBehindPanel(control, box));
  controls.forEach(([one, first], index) => {
    for (const [other, second] of controls.slice(index + 1)) {
      const across = Math.min(first.right, second.right) - Math.max(first.left, second.left);
      const down = Math.min(first.bottom, second.bottom) - Math.max(first.top, second.top);
      if (Math.min(across, down) > 2 * SLACK) found.add(`${nameOf(one)} overlaps ${nameOf(other)}`);
    }
  });
  if (!needed) return [...found];

  const isWithin = (inner, outer) =>
    Math.max(outer.left - inner.left, outer.top - inner.top) <= SLACK &&
    Math.max(inner.right - outer.right, inner.bottom - outer.bottom) <= SLACK;

  function isCutShort(field) {
    const style = getComputedStyle(field);
    const pen = new OffscreenCanvas(1, 1).getContext("2d");
    pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const words = field.selectedOptions?.[0]?.text ?? field.value;
    const padding = Number.parseFloat(style.paddingLeft) + Number.parseFloat(style.paddingRight);
    return pen.measureText(words).width > field.clientWidth - padding + SLACK;
  }

  const links = [...root.querySelectorAll("a[href]:not(.button, p a, svg a)")].filter(isShown);
  for (const control of [...controls.map(([each]) => each), ...links]) {
    const target = control.closest("label") ?? control;
    const box = target.getBoundingClientRect();
    if (Math.min(box.width, box.height) < LEAST_TARGET)
      found.add(
        `${nameOf(target)} is too small to tap: ${Math.round(box.width)} by ${Math.round(box.height)}`,
      );
    const containers = [...containersOf(target)];
    const scroller = containers.findIndex((each) => scrolls(getComputedStyle(each).overflowY));
    if (!isWithin(box, visibleBox(target, scroller < 0 ? containers : containers.slice(0, scroller))))
      found.add(`${nameOf(target)} is cut by its container`);
    if (
      control.matches("select, input:not([type], [readonly]), [type=text]:not([readonly])") &&
      isCutShort(control)
    )
      found.add(`${nameOf(control)} is too narrow for “${control.value}”`);
  }

  /** Why a player cannot see all of an element without scrolling. */
  function whyUnseen(element) {
    const box = element.getBoundingClientRect();
    if (!isShown(element) || Math.min(box.width, box.height) <= 1) return "is hidden";
    if (!isWithin(box, visibleBox(element))) return "is cut by its container";
    if (!isWithin(box, { left: 0, top: 0, right: innerWidth, bottom: innerHeight }))
      return "is off the screen";
    const over = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
    if (!element.contains(over) && !over.contains(element) && !element.closest("svg"))
      return `is covered by ${nameOf(over)}`;
    const hasText = (each) => [...each.childNodes].some((node) => node instanceof Text && node.data.trim());
    const tiny = [element, ...element.querySelectorAll("*")]
      .filter((each) => hasText(each) && !each.closest("svg") && isShown(each))
      .find((each) => Number.parseFloat(getComputedStyle(each).fontSize) < LEAST_TEXT);
    return tiny && `has text too small to read: ${nameOf(tiny)}`;
  }

  for (const selector of needed) {
    const elements = document.querySelectorAll(selector);
    if (elements.length === 0) found.add(`${selector} is missing`);
    for (const element of elements) {
      const fault = whyUnseen(element);
      if (fault) found.add(`${nameOf(element)} ${fault}`);
    }
  }
  return [...found];
}
