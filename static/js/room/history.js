// Looking back. The present is kept up to date off the page, so that returning to it takes no time.
import { goTo, stepThrough, wantedPly } from "../board/stepping.js";
import { withQuery } from "../site/url.js";
import { keepWhatIsTyped } from "../site/form_restore.js";
import { byId, show } from "../site/http.js";
import { room } from "./sync.js";

const BOARD = "#surface, #maps, .reserve";
const isPast = () => "past" in byId("position").dataset;
let present = null;
let isKnown = !isPast();
let isWanted = false;
let undos = room().undos;
let hadSequel = Boolean(byId("sequel"));

function setAside() {
  present = document.createElement("div");
  present.append(...[...document.querySelectorAll(BOARD)].map((part) => part.cloneNode(true)));
}

function showPresent() {
  isWanted = !isKnown;
  if (!present || !isKnown) return;
  const parts = [...present.children];
  present = null;
  for (const part of parts) part.setAttribute("hx-swap-oob", "outerMorph");
  show(parts.map((part) => part.outerHTML).join(""));
}

document.addEventListener("htmx:before:swap", ({ detail: { ctx, tasks } }) => {
  if (ctx.isPast && !present) setAside();
  if (ctx.isPast || !present) return;
  isKnown ||= ctx.isWhole;
  for (const task of tasks) {
    if (task.target.closest(BOARD) && task.target.id !== "advice") task.target = present.querySelector(`[id="${task.target.id}"]`);
  }
});

document.addEventListener("htmx:after:swap", () => {
  const wasUndone = undos !== room().undos;
  const isNewSequel = byId("sequel") && !hadSequel;
  [undos, hadSequel] = [room().undos, Boolean(byId("sequel"))];
  if (isNewSequel && (!isPast() || document.querySelector(".seated"))) {
    keepWhatIsTyped();
    location.replace(byId("sequel").href);
  }
  // After an undo, the position on show may never have happened.
  if (wasUndone || (isWanted && isKnown)) setTimeout(() => goTo(Infinity));
});

let marked;
document.addEventListener("stepped", () => {
  const [ply, moves] = [wantedPly(), byId("moves")];
  const shown = moves.getElementsByTagName("a")[ply - 1];
  for (const link of document.querySelectorAll("a[data-keeps-ply]")) {
    link.search = withQuery(new URL(link.href), { ply: inAddress(ply) }).search;
  }
  byId("branch").value = ply;
  moves.querySelector("[aria-current]")?.removeAttribute("aria-current");
  shown?.setAttribute("aria-current", "step");
  const heard = ply < room().ply ? `${byId("heard-past").dataset.words.replace("#", ply)} ${shown?.text ?? ""}` : "";
  if (byId("heard-past").textContent !== heard) byId("heard-past").textContent = heard;
  if (marked === ply || !moves.firstElementChild) return;
  marked = ply;
  const [line, pane] = [shown ?? moves.firstElementChild, moves.parentElement].map((element) => element.getBoundingClientRect());
  moves.parentElement.scrollTop += Math.min(0, line.top - pane.top) + Math.max(0, line.bottom - pane.bottom);
});

// Without a ply, an old game's address leads to its rematch.
const inAddress = (ply) => (ply < room().ply || byId("sequel") ? ply : null);

if (isPast()) setAside();
stepThrough({
  lastPly: () => room().ply,
  inAddress,
  has(ply) {
    isWanted = false;
    if (ply === room().ply) showPresent();
    return ply === room().ply;
  },
});
