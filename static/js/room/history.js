// Shows earlier positions. Meanwhile updates go to a detached copy of the live board, so that returning is instant.
import { enableStepping, goTo, wantedPly } from "../board/stepping.js";
import { byId, setText, swapParts } from "../site/dom.js";
import { saveFormsOnUnload } from "../site/form_restore.js";
import { withQuery } from "../site/url.js";
import { room } from "./sync.js";

const BOARD_PARTS = "#surface, #maps, .reserve, #lead, #lead-graph";
const isPast = () => "past" in byId("position").dataset;
let liveBoard = null;
let hasLivePosition = !isPast();
let wantsLivePosition = false;
let undos = room().undos;
let hadRematch = Boolean(byId("to-rematch"));

function goToRematch() {
  saveFormsOnUnload();
  location.replace(byId("to-rematch").href);
}

function copyLiveBoard() {
  liveBoard = document.createElement("div");
  liveBoard.append(...[...document.querySelectorAll(BOARD_PARTS)].map((part) => part.cloneNode(true)));
}

function showLiveBoard() {
  wantsLivePosition = !hasLivePosition;
  if (!liveBoard || !hasLivePosition) return;
  const parts = [...liveBoard.children];
  liveBoard = null;
  for (const part of parts) part.setAttribute("hx-swap-oob", "outerMorph");
  swapParts(parts.map((part) => part.outerHTML).join(""));
}

document.addEventListener("htmx:before:swap", ({ detail: { ctx, tasks } }) => {
  if (ctx.isPast && !liveBoard) copyLiveBoard();
  if (ctx.isPast || !liveBoard) return;
  hasLivePosition ||= ctx.isWholeRoom;
  for (const task of tasks) {
    if (task.target.closest(BOARD_PARTS) && task.target.id !== "advice") task.target = liveBoard.querySelector(`[id="${task.target.id}"]`);
  }
});

document.addEventListener("htmx:after:swap", () => {
  const wasUndone = undos !== room().undos;
  const isNewRematch = byId("to-rematch") && !hadRematch;
  [undos, hadRematch] = [room().undos, Boolean(byId("to-rematch"))];
  if (isNewRematch && (!isPast() || document.querySelector(".seated"))) {
    // A spectator who is sharing this game follows afterwards.
    if (byId("sharing").open && !document.querySelector(".seated")) byId("sharing").addEventListener("close", goToRematch);
    else goToRematch();
  }
  // After an undo, the position that is shown may no longer be part of the game.
  if (wasUndone || (wantsLivePosition && hasLivePosition)) setTimeout(() => goTo(Infinity));
});

let scrolledToPly;
document.addEventListener("ply:changed", () => {
  const [ply, moves] = [wantedPly(), byId("moves")];
  const shown = moves.getElementsByTagName("a")[ply - 1];
  for (const link of document.querySelectorAll("a[data-keeps-ply]")) {
    link.search = withQuery(new URL(link.href), { ply: plyForUrl(ply) }).search;
  }
  byId("branch").value = ply;
  moves.querySelector("[aria-current]")?.removeAttribute("aria-current");
  shown?.setAttribute("aria-current", "step");
  for (const link of document.querySelectorAll("#story a")) link.ariaCurrent = link.search.endsWith(`ply=${ply}`) ? "step" : null;
  const announcement = ply < room().ply ? `${byId("announce-past").dataset.words.replace("#", ply)} ${shown?.text ?? ""}` : "";
  setText(byId("announce-past"), announcement);
  if (scrolledToPly === ply || !moves.firstElementChild) return;
  scrolledToPly = ply;
  const [item, pane] = [shown ?? moves.firstElementChild, moves.parentElement].map((element) => element.getBoundingClientRect());
  moves.parentElement.scrollTop += Math.min(0, item.top - pane.top) + Math.max(0, item.bottom - pane.bottom);
});

// A game's URL without a ply redirects to its rematch, so the ply stays in the URL once there is one.
const plyForUrl = (ply) => (ply < room().ply || byId("to-rematch") ? ply : null);

if (isPast()) copyLiveBoard();
enableStepping({
  lastPly: () => room().ply,
  plyForUrl,
  showCached(ply) {
    wantsLivePosition = false;
    if (ply === room().ply) showLiveBoard();
    return ply === room().ply;
  },
});
