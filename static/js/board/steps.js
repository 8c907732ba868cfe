// Stepping through a game without leaving the page. Every press counts, however far the board lags behind.
import { keepInAddress, withQuery } from "../site/address.js";
import { ask, byId, insist, show } from "../site/line.js";

const STEPS = { first: () => 0, previous: (ply) => ply - 1, next: (ply) => ply + 1, last: () => Infinity };
const KEYS = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last" };
let game;
let wanted = null;
let isAsking = false;

export const shownPly = () => Number(byId("position").dataset.at);
export const wantedPly = () => wanted ?? shownPly();

// One request at a time, and then straight to the latest wish.
async function catchUp() {
  isAsking = true;
  while (wanted !== null) {
    let asked;
    const request = () => ask(withQuery(new URL(location), { ply: (asked = wanted), taps: null, hint: null, at: null }));
    const reply = await insist(request, () => wanted !== null);
    if (!reply || wanted === null) break;
    if (wanted === asked || !reply.ok) wanted = null;
    await show(reply.html, { isPast: reply.ok });
  }
  isAsking = false;
}

export function markSteps() {
  const [ply, last] = [wantedPly(), game.lastPly()];
  for (const [id, step] of Object.entries(STEPS)) {
    const [link, to] = [byId(id), Math.max(0, Math.min(last, step(ply)))];
    link?.setAttribute("href", withQuery(new URL(link.href), { ply: to }).search);
    link?.classList.toggle("spent", to === ply);
  }
  keepInAddress({ ply: game.inAddress(ply) });
  document.dispatchEvent(new Event("stepped"));
}

export function goTo(ply) {
  ply = Math.max(0, Math.min(game.lastPly(), ply));
  const hasIt = game.has(ply);
  if (hasIt || ply !== wantedPly()) wanted = hasIt ? null : ply;
  markSteps();
  if (wanted !== null && !isAsking) catchUp();
}

// `has` may show a ply from what the page already holds, and says whether it did.
export function stepThrough(given) {
  game = { has: () => false, inAddress: (ply) => ply, ...given };
  document.addEventListener("htmx:after:swap", markSteps);
  document.addEventListener("keydown", (event) => {
    const busy = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
    if (busy || !KEYS[event.key] || event.target.matches("select, input:not([type=checkbox])")) return;
    event.preventDefault();
    goTo(STEPS[KEYS[event.key]](wantedPly()));
  });
  document.addEventListener("click", (event) => {
    const link = event.target.closest("[data-steps] a, a[data-steps]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const step = STEPS[link.id === "present" ? "last" : link.id];
    goTo(step ? step(wantedPly()) : Number(new URLSearchParams(link.getAttribute("href")).get("ply")));
  });
  markSteps();
}
