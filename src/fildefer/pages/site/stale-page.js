// Written into the page itself, for when the page's other files do not load. Either the network was cut, or
// this is a cached page of a release that the host has since replaced.

{
  const RETRY_MS = 3000;
  const isUnstarted = () => document.querySelector(".unstarted") !== null;

  /** @param {boolean} wasCut */
  const refresh = async (wasCut) => {
    try {
      const page = await (await fetch(location.href, { cache: "reload" })).text();
      const isReplaced = !page.includes(document.querySelector("script#release")?.textContent ?? "");
      if (isUnstarted() && page.includes('id="release"') && (wasCut || isReplaced)) location.reload();
    } catch {
      if (isUnstarted()) setTimeout(refresh, RETRY_MS, true);
    }
  };

  if (location.protocol !== "file:") {
    addEventListener("error", () => refresh(false), { capture: true, once: true });
  }
}
