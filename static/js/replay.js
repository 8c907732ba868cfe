// Stepping through a game without leaving the page.
const board = document.getElementById("board");
const moves = document.getElementById("moves");
let heading = null; // the ply last asked for, so that quick presses add up

async function look(url, ply = null) {
  heading = ply;
  await htmx.ajax("GET", url, { source: "#looker", swap: "none" });
  if (heading === ply) heading = null;
}

function step(to) {
  const last = moves.querySelectorAll("a").length;
  const from = heading ?? Number(board.dataset.ply);
  const ply = Math.max(0, Math.min(last, to(from, last)));
  if (ply !== from) look(document.getElementById("nav").dataset.plyUrl + ply, ply);
}

const STEPS = { ArrowLeft: (ply) => ply - 1, ArrowRight: (ply) => ply + 1, Home: () => 0, End: (_, last) => last };

document.addEventListener("keydown", (event) => {
  const busy = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
  if (busy || !STEPS[event.key] || event.target.matches("input:not([type=checkbox])")) return;
  event.preventDefault();
  step(STEPS[event.key]);
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-look], #moves a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.id === "previous") step(STEPS.ArrowLeft);
  else if (link.id === "next") step(STEPS.ArrowRight);
  else look(link.getAttribute("href"));
});

// A pushed move list marks the latest move, which may not be the one on the board.
let marked;
function markShownMove() {
  const shown = moves.querySelectorAll("a")[board.dataset.ply - 1];
  moves.querySelector("[aria-current]")?.removeAttribute("aria-current");
  shown?.setAttribute("aria-current", "step");
  if (!shown || marked === board.dataset.ply) return;
  marked = board.dataset.ply;
  const [line, pane] = [shown, moves.parentElement].map((element) => element.getBoundingClientRect());
  moves.parentElement.scrollTop += Math.min(0, line.top - pane.top) + Math.max(0, line.bottom - pane.bottom);
}
document.addEventListener("htmx:after:swap", markShownMove);
markShownMove();
