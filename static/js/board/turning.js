// Turns and tilts a board by a drag, or by Shift and the arrow keys. A board that is played on springs back.
import { byId } from "../site/dom.js";
import { cellAt, isASphereToDrag } from "./aim.js";
import { cameraOf } from "./camera.js";
import { sceneOf } from "./scene.js";

export const DRAG_THRESHOLD = 16;
const RADIANS_PER_PIXEL = 0.009;
const [MIN_TILT, LEAN, MAX_TILT] = [0, 0.85, 1.12];
const KEY_STEP = Math.PI / 12;
const KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
// Each of these milliseconds, the board covers about two thirds of the way that is left.
const EASING = 70;
const [SLOW_FRAME, TOO_MANY_SLOW_FRAMES] = [25, 3];
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
let board;
let draw;
// These are null while the board is as the server drew it, and while it is on its way back there.
let shown = null;
let wanted = null;
let drag = null;
let isKeyHeld = false;
let wasDragged = false;
let frame = 0;
let slowFrames = 0;

const clampTilt = (tilt) => Math.max(MIN_TILT, Math.min(MAX_TILT, tilt));
const isPlayedOn = () => board.id !== "board" || byId("position").dataset.plan || document.querySelector(".room:not(:has([data-past])) .seated[data-phase=playing]");

// How far, in radians, the board is from the view in which its targets are drawn.
export function turnedAway() {
  if (!shown || board.id !== "board") return 0;
  const [home, yaw] = [cameraOf(board), shown.yaw - cameraOf(board).yaw];
  return Math.hypot(Math.atan2(Math.sin(yaw), Math.cos(yaw)), shown.tilt - home.tilt);
}

function show(isMoving) {
  draw(shown, isMoving, slowFrames >= TOO_MANY_SLOW_FRAMES);
  if (!isMoving && board.id === "board") byId("turn-back").hidden = !wanted || Boolean(isPlayedOn());
}

function step(elapsed) {
  const from = shown ?? cameraOf(board);
  const to = wanted ?? cameraOf(board);
  const yaw = Math.atan2(Math.sin(to.yaw - from.yaw), Math.cos(to.yaw - from.yaw));
  const isThere = drag?.from || reducedMotion.matches || Math.hypot(yaw, to.tilt - from.tilt) < 0.02;
  const share = 1 - Math.exp(-elapsed / EASING);
  shown = isThere ? wanted : { tilt: from.tilt + share * (to.tilt - from.tilt), yaw: from.yaw + share * yaw };
  show(Boolean(shown && (drag?.from || !isThere)));
  if (!isThere) requestStep();
}

function requestStep() {
  const requestedAt = performance.now();
  frame ||= requestAnimationFrame((began) => {
    frame = 0;
    step(performance.now() - requestedAt);
    if (slowFrames >= TOO_MANY_SLOW_FRAMES) return;
    requestAnimationFrame((ended) => (slowFrames = Math.max(0, slowFrames + (ended - began > SLOW_FRAME ? 1 : -0.25))));
  });
}

function turnTo(angles) {
  wanted = angles;
  requestStep();
}

function takeHold(svg) {
  if (svg !== board) {
    draw?.(null, false, false);
    [board, shown, wanted] = [svg, null, null];
  }
  if (!shown) draw = sceneOf(svg);
  return wanted ?? shown ?? cameraOf(board);
}

function letGo() {
  if (wanted && !drag?.from && !isKeyHeld && isPlayedOn()) turnTo(null);
}

// A turn from overhead shows little, so moving sideways also leans the board. A finger's first move up or down scrolls.
function turnedBy({ tilt, yaw }, across, up) {
  const lean = Math.min(Math.max(0, LEAN - tilt), Math.abs(across) / 1.5);
  return { tilt: clampTilt(tilt + lean + up), yaw: yaw + across };
}

document.addEventListener("pointerdown", ({ target, button, isPrimary, pointerType, clientX, clientY }) => {
  const svg = target.closest?.("#surface") ? byId("board") : target.closest?.("svg[data-camera]");
  wasDragged = false;
  const dragsASphere = pointerType === "mouse" && target.matches?.("#targets button") && isASphereToDrag(cellAt(clientX, clientY));
  drag = svg && isPrimary && button === 0 && !dragsASphere ? { svg, x: clientX, y: clientY } : null;
  letGo();
});

document.addEventListener("pointermove", ({ clientX, clientY, pointerType, isPrimary }) => {
  if (!drag || !isPrimary) return;
  if (!drag.from) {
    const [across, up] = [Math.abs(clientX - drag.x), Math.abs(clientY - drag.y)];
    if (Math.hypot(across, up) < DRAG_THRESHOLD) return;
    wasDragged = true;
    if (pointerType === "touch" && up > across) return;
    drag.from = takeHold(drag.svg);
    document.dispatchEvent(new Event("board:turned"));
  }
  turnTo(turnedBy(drag.from, (clientX - drag.x) * RADIANS_PER_PIXEL, (drag.y - clientY) * RADIANS_PER_PIXEL));
});

for (const type of ["pointerup", "pointercancel"]) {
  document.addEventListener(type, () => {
    if (drag?.from) requestStep();
    drag = null;
    letGo();
  });
}

// This runs before every other listener, since the click that ends a drag is no tap.
addEventListener(
  "click",
  (event) => {
    if (event.target.closest("#turn-back")) turnTo(null);
    if (!wasDragged || !event.detail) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

addEventListener(
  "keydown",
  (event) => {
    if (event.key === "Escape" && wanted) turnTo(null);
    if (!event.shiftKey || !KEYS[event.key] || !byId("board") || event.target.matches("input:not([type=checkbox]), select")) return;
    event.preventDefault();
    event.stopPropagation();
    isKeyHeld = true;
    const [across, up] = KEYS[event.key];
    turnTo(turnedBy(takeHold(byId("board")), across * KEY_STEP, up * KEY_STEP));
  },
  true,
);

for (const type of ["keyup", "blur"]) {
  addEventListener(type, ({ shiftKey }) => {
    isKeyHeld &&= Boolean(shiftKey);
    letGo();
  });
}

// An update puts back the server's places and order, and a copy of the live board may bring turned ones.
document.addEventListener("htmx:after:swap", () => {
  if (board?.id !== "board") return;
  draw = sceneOf(board);
  show(Boolean(shown && (drag?.from || frame)));
  letGo();
});
