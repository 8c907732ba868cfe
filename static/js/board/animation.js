// Animates a turn. A copy of a sphere follows each path that the server lists, while the real sphere is hidden.
import { byId } from "../site/dom.js";
import { colourOf, createSvg, position } from "./render.js";

const DURATION = 340;
// Spheres that are taken back wait until their square has been seen, and then leave slowly.
const [TAKE_BACK_PAUSE, TAKE_BACK_DURATION] = [600, 750];
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const shouldAnimate = () => !reducedMotion.matches && !document.hidden;
let shownPly = Number(position().at);
const running = [];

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

function animatePaths(paths, easing = "ease-in-out", wait = 0) {
  const gap = Math.min(DURATION, 2400 / paths.length);
  const cloneAt = new Map();
  let delay = wait;
  paths.forEach(([seat, from, to], index) => {
    const isSlow = index > 0 && !to;
    if (isSlow && index === 1) delay += TAKE_BACK_PAUSE;
    const timing = { duration: isSlow ? TAKE_BACK_DURATION : DURATION, delay, easing, fill: cloneAt.has(from) ? "forwards" : "both" };
    delay += isSlow ? TAKE_BACK_DURATION : gap;
    const clone = cloneAt.get(from) ?? byId("flying").appendChild(createSvg("use", { href: `#ball-${colourOf(seat)}` }));
    const animation = clone.animate(keyframes(seat, from, to), timing);
    running.push(animation);
    if (to && paths.slice(index + 1).some(([, later]) => later === to)) cloneAt.set(to, clone);
    else animation.onfinish = () => clone.remove();
    for (const real of to ? byId(`on-${to}`).children : []) running.push(real.animate({ opacity: [0, 0] }, timing.delay + DURATION));
  });
}

function cancelAnimations() {
  for (const animation of running.splice(0)) animation.cancel();
  byId("flying").replaceChildren();
}

export function animateTakeBack(cell) {
  if (shouldAnimate()) animatePaths([[position().mover, cell, ""]], "cubic-bezier(0, .6, .4, 1)");
}

function lastTurnPaths() {
  const [seat, ...steps] = position().glides.split(" ");
  return steps.map((step) => [seat, ...step.split("-")]);
}

// The delay gives a player who has just come back a moment to find the board.
export function replayLastTurn() {
  cancelAnimations();
  if (shouldAnimate()) animatePaths(lastTurnPaths(), "ease-in-out", 600);
}

// `wasShown` means that the player made this turn here and has seen it, so it is not animated again.
export function animateNewPosition(wasShown) {
  const before = shownPly;
  shownPly = Number(position().at);
  if (shownPly === before) return;
  if (!wasShown) cancelAnimations();
  if (shownPly < before || !shouldAnimate()) return;
  const paths = wasShown ? [] : lastTurnPaths();
  const closing = [...document.querySelectorAll("#pieces [data-closing]")];
  const cells = closing.map((sphere) => sphere.parentElement.id.slice(3)).sort();
  animatePaths([...paths, ...cells.map((cell) => [closing[0].dataset.closing, "", cell])]);
}

// A tap ends the animations, so that a quick player sees the real position.
document.addEventListener("turn:tapped", ({ detail: kind }) => kind === "take" || kind === undefined || cancelAnimations());
