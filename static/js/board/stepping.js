// Stepping through a game without leaving the page. Every press counts, however far the board lags behind.
import { keepInAddress, ownAddress, withQuery } from "../site/url.js";
import { ask, byId, insist, show } from "../site/http.js";

const STEPS = { first: () => 0, previous: (ply) => ply - 1, next: (ply) => ply + 1, last: () => Infinity };
const KEYS = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last" };
let game;
let wanted = null;
let wishes = 0;
let isAsking = false;

export const shownPly = () => Number(byId("position").dataset.at);
export const wantedPly = () => wanted ?? shownPly();
export const isStepping = () => wanted !== null;
export const stopStepping = () => (wanted = null);
const within = (ply) => Math.max(game.firstPly(), Math.min(game.lastPly(), ply));

// One request at a time, and then straight to the latest wish.
async function catchUp() {
  isAsking = true;
  while (wanted !== null) {
    let asked;
    const request = () => {
      asked = wishes;
      return ask(withQuery(ownAddress(), { ply: wanted, taps: null, hint: null, at: null }));
    };
    const reply = await insist(request, () => wanted !== null);
    if (!reply || wanted === null) break;
    await show(reply.html, { isPast: reply.ok });
    if (wishes === asked || !reply.ok) wanted = null;
    game.arrived();
    markSteps();
  }
  isAsking = false;
}

export function markSteps() {
  const ply = wantedPly();
  for (const [id, step] of Object.entries(STEPS)) {
    const [link, to] = [byId(id), within(step(ply))];
    link?.setAttribute("href", withQuery(new URL(link.href), { ply: to }).search);
    link?.classList.toggle("spent", to === ply);
  }
  keepInAddress({ ply: game.inAddress(ply) });
  document.dispatchEvent(new Event("stepped"));
}

// `afresh` is for a line that has changed, where the same ply may be another position.
export function goTo(ply, afresh = false) {
  ply = within(ply);
  const hasIt = game.has(ply);
  if (hasIt || afresh || ply !== wantedPly()) [wanted, wishes] = [hasIt ? null : ply, wishes + 1];
  markSteps();
  if (wanted !== null && !isAsking) catchUp();
}

// `has` may show a ply from what the page already holds, and says whether it did. `when` may put a step off.
export function stepThrough(given) {
  game = { has: () => false, firstPly: () => 0, when: (step) => step(), arrived() {}, inAddress: (ply) => ply, ...given };
  document.addEventListener("htmx:after:swap", markSteps);
  document.addEventListener("keydown", (event) => {
    const busy = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
    if (busy || !KEYS[event.key] || event.target.matches("select, input:not([type=checkbox])")) return;
    event.preventDefault();
    game.when(() => goTo(STEPS[KEYS[event.key]](wantedPly())));
  });
  document.addEventListener("click", (event) => {
    const link = event.target.closest("[data-steps] a, a[data-steps]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const step = STEPS[link.id === "present" ? "last" : link.id];
    game.when(() => goTo(step ? step(wantedPly()) : Number(new URLSearchParams(link.getAttribute("href")).get("ply"))));
  });
  markSteps();
}
