// Refreshes the pipeline's figures in place. When it cannot, it says so and dims them.

/** @returns {Promise<Element | null>} */
async function fetchFigures() {
  try {
    const response = await fetch(location.pathname, { signal: AbortSignal.timeout(5000) });
    return new DOMParser().parseFromString(await response.text(), "text/html").querySelector("#live");
  } catch {
    return null;
  }
}

/** @returns {Promise<void>} */
async function refresh() {
  if (!document.hidden) {
    const [fresh, shown] = [await fetchFigures(), document.querySelector("#live")];
    document.querySelector("#stale")?.toggleAttribute("hidden", fresh !== null);
    shown?.classList.toggle("stale", fresh === null);
    if (fresh && shown) {
      const focused = [...shown.querySelectorAll("a")].findIndex((link) => link.matches(":focus"));
      shown.replaceWith(fresh);
      fresh.querySelectorAll("a")[focused]?.focus({ preventScroll: true });
    }
  }
  setTimeout(refresh, 3000);
}

setTimeout(refresh, 3000);
