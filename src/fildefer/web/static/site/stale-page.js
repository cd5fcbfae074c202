// Written into the page itself. A cached page may name the files of a release that the host has since
// replaced, and then no other script loads: this one fetches the page afresh.

addEventListener(
  "error",
  async function refresh(event) {
    if (!(event.target instanceof HTMLScriptElement) || location.protocol === "file:") return;
    removeEventListener("error", refresh, true);
    const shown = document.querySelector("script#release")?.textContent ?? "";
    const response = await fetch(location.href, { cache: "reload" });
    const page = await response.text();
    if (response.ok && page.includes('id="release"') && !page.includes(shown)) location.reload();
  },
  true,
);
