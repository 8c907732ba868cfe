// Steps through a game without a page load. Every press counts, even when the board is several steps behind.
import { byId, swapParts } from "../site/dom.js";
import { request, retry } from "../site/http.js";
import { currentUrl, updateQuery, withQuery } from "../site/url.js";

const STEPS = { first: () => 0, previous: (ply) => ply - 1, next: (ply) => ply + 1, last: () => Infinity };
const KEYS = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last" };
let page;
let wanted = null;
let stepCount = 0;
let isLoading = false;

const shownPly = () => Number(byId("position").dataset.at);
export const wantedPly = () => wanted ?? shownPly();
export const isStepping = () => wanted !== null;
export const stopStepping = () => (wanted = null);
const clamp = (ply) => Math.max(page.firstPly(), Math.min(page.lastPly(), ply));

// Only one request runs at a time, and the next one skips straight to the latest ply that was asked for.
async function loadWantedPly() {
  isLoading = true;
  while (wanted !== null) {
    let requestedAt;
    const send = () => {
      requestedAt = stepCount;
      return request(withQuery(currentUrl(), { ply: wanted, taps: null, hint: null, at: null }));
    };
    const response = await retry(send, () => wanted !== null);
    if (!response || wanted === null) break;
    await swapParts(response.html, { isPast: response.ok });
    if (stepCount === requestedAt || !response.ok) wanted = null;
    page.onLoaded();
    updateStepLinks();
  }
  isLoading = false;
}

function updateStepLinks() {
  const ply = wantedPly();
  for (const [id, step] of Object.entries(STEPS)) {
    const [link, to] = [byId(id), clamp(step(ply))];
    link?.setAttribute("href", withQuery(new URL(link.href), { ply: to }).search);
    link?.classList.toggle("spent", to === ply);
  }
  updateQuery({ ply: page.plyForUrl(ply) });
  document.dispatchEvent(new Event("ply:changed"));
}

// `force` loads the ply even if it is shown, because in another variation the same ply is another position.
export function goTo(ply, force = false) {
  ply = clamp(ply);
  const isCached = page.showCached(ply);
  if (isCached || force || ply !== wantedPly()) [wanted, stepCount] = [isCached ? null : ply, stepCount + 1];
  updateStepLinks();
  if (wanted !== null && !isLoading) loadWantedPly();
}

// `showCached` shows a ply without a request if it can, and returns whether it did. `schedule` may delay a step.
export function enableStepping(options) {
  page = { showCached: () => false, firstPly: () => 0, schedule: (step) => step(), onLoaded() {}, plyForUrl: (ply) => ply, ...options };
  document.addEventListener("htmx:after:swap", updateStepLinks);
  document.addEventListener("keydown", (event) => {
    const busy = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
    if (busy || !KEYS[event.key] || event.target.matches("select, input:not([type=checkbox])")) return;
    event.preventDefault();
    page.schedule(() => goTo(STEPS[KEYS[event.key]](wantedPly())));
  });
  document.addEventListener("click", (event) => {
    const link = event.target.closest("[data-steps] a, a[data-steps]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const step = STEPS[link.id === "present" ? "last" : link.id];
    page.schedule(() => goTo(step ? step(wantedPly()) : Number(new URLSearchParams(link.getAttribute("href")).get("ply"))));
  });
  updateStepLinks();
}
