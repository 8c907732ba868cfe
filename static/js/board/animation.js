// Flies a stand-in along each journey that the server lists, while the real sphere waits unseen.
import { byId } from "../site/http.js";
import { colourOf, drawn, facts } from "./render.js";

const FLIGHT = 340;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const isWanted = () => !stillness.matches && !document.hidden;
let shownPly = Number(facts().at);
let running = [];

function pointOf(seat, cell) {
  if (cell) return byId(`on-${cell}`).getAttribute("transform").match(/-?[\d.]+/g).map(Number);
  const box = document.querySelector(`#reserve-${seat} rect`).getBoundingClientRect();
  const toBoard = byId("board").getScreenCTM().inverse();
  const { x, y } = new DOMPoint(box.right - box.height / 2, box.top + box.height / 2).matrixTransform(toBoard);
  return [x, y, (box.height * toBoard.a) / 100];
}

function keyframes(seat, from, to) {
  const [[x0, y0, s0], [x1, y1, s1]] = [pointOf(seat, from), pointOf(seat, to)];
  const at = (x, y, scale) => `translate(${x}px, ${y}px) scale(${scale})`;
  return [
    { transform: at(x0, y0, s0), opacity: from ? 1 : 0 },
    { opacity: 1, offset: 0.1 },
    { transform: at((x0 + x1) / 2, (y0 + y1) / 2 - 24, Math.max(s0, s1) * 1.1), offset: 0.55 },
    { transform: at(x1, y1, s1), opacity: 1 },
  ];
}

function fly(journeys, easing = "ease-in-out", wait = 0) {
  const gap = Math.min(FLIGHT, 2400 / journeys.length);
  const landed = new Map();
  journeys.forEach(([seat, from, to], index) => {
    let standIn = landed.get(from);
    const timing = { duration: FLIGHT, delay: wait + index * gap, easing, fill: standIn ? "forwards" : "both" };
    standIn ??= byId("flying").appendChild(drawn("use", { href: `#ball-${colourOf(seat)}` }));
    const flight = standIn.animate(keyframes(seat, from, to), timing);
    running.push(flight);
    if (to && journeys.slice(index + 1).some(([, later]) => later === to)) landed.set(to, standIn);
    else flight.onfinish = () => standIn.remove();
    for (const real of to ? byId(`on-${to}`).children : []) running.push(real.animate({ opacity: [0, 0] }, timing.delay + FLIGHT));
  });
}

function land() {
  for (const animation of running.splice(0)) animation.cancel();
  byId("flying").replaceChildren();
}

export function flyHome(cell) {
  if (isWanted()) fly([[facts().mover, cell, ""]], "cubic-bezier(0, .6, .4, 1)");
}

function lastTurn() {
  const [seat, ...steps] = facts().glides.split(" ");
  return steps.map((step) => [seat, ...step.split("-")]);
}

// For somebody who has just come back, and needs a moment to find the board.
export function replay() {
  land();
  if (isWanted()) fly(lastTurn(), "ease-in-out", 600);
}

// A turn that the player has watched being made is not shown again.
export function glide(wasShown) {
  const before = shownPly;
  shownPly = Number(facts().at);
  if (shownPly === before) return;
  if (!wasShown) land();
  if (shownPly < before || !isWanted()) return;
  const journeys = wasShown ? [] : lastTurn();
  const closing = [...document.querySelectorAll("#pieces [data-closing]")];
  const cells = closing.map((sphere) => sphere.parentElement.id.slice(3)).sort();
  fly([...journeys, ...cells.map((cell) => [closing[0].dataset.closing, "", cell])]);
}

// A quick player's tap must not fall on a sphere that is still in the air.
document.addEventListener("turn:tapped", ({ detail: kind }) => kind === "take" || kind === undefined || land());
