// Tells a browser that is too old why nothing works. A classic script in old syntax, so that any browser runs it.

{
  const hasStyles = "CSS" in window && CSS.supports("color", "color-mix(in srgb, red, blue)");
  // The newest features that the pages use: Chrome 111, Firefox 125 and Safari 16.2 have them all.
  const hasScripts = "Segmenter" in Intl && "toSorted" in Array.prototype && "CSSContainerRule" in window;
  if (!(hasStyles && hasScripts)) {
    document.documentElement.setAttribute("data-unsupported", "");
    for (const message of document.querySelectorAll("main > div")) message.toggleAttribute("hidden");
  }
}
