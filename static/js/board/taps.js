// Handles presses on the board and on the buttons that belong to a turn.
import { byId } from "../site/dom.js";
import { forgetTap, guardLongerAfterThisTap } from "../site/tap_guard.js";
import { cellAt } from "./aim.js";
import { createSvg } from "./render.js";
import { afterPendingTurn, currentTurn, isSending, submitMove, tap, turnAfter } from "./turn.js";
import { DRAG_THRESHOLD, turnedAway } from "./turning.js";

const handheld = matchMedia("(pointer: coarse), (max-width: 600px)");
const confirmation = byId("tap-again");
// A player who taps everything twice doesn't mean to put the sphere down again.
const SECOND_TAP = 1000;
// A board that is further than this from its place shows its cells elsewhere than its targets are.
const NEARLY_BACK = 0.1;
const [AFTER_A_SWIPE, CLICK_WITHIN] = [1000, 100];
// Where the finger came down, since a browser may move its click. It is `false` once that tap has been used.
let pointer = null;
let swipedAt = -Infinity;
let selectedCell = null;
let liftedAt = 0;

// On a small board, one tap selects a cell and a second confirms it. This ignores the position, so it is predictable.
function needsTwoTaps() {
  const [size, width] = [byId("board").dataset.size, byId("surface").clientWidth];
  return handheld.matches && size > 4 && width < (size > 6 ? 600 : 320);
}

function select(cell) {
  byId(`to-${selectedCell}`)?.classList.remove("aimed");
  selectedCell = cell;
  byId(`to-${cell}`)?.classList.add("aimed");
  confirmation.hidden = !cell;
  if (cell) confirmation.lastElementChild.textContent = turnAfter(cell).notation || cell;
  if (currentTurn().stage === "must-take" && byId("done")) byId("done").disabled = !cell;
}

export function press(cell) {
  const kind = currentTurn().targets.get(cell);
  if (!needsTwoTaps() || cell === selectedCell) tap(cell);
  else if (kind === "lift" || kind === "slide") {
    // Lifting commits nothing, so one tap does it.
    liftedAt = Date.now();
    tap(cell);
  } else if (kind !== "put_down") select(cell);
  else if (Date.now() - liftedAt > SECOND_TAP) tap(cell);
}

// Done and Send include the cell that is aimed at.
function finishTurn() {
  const wasComplete = currentTurn().isComplete;
  if (selectedCell) tap(selectedCell);
  if (currentTurn().isComplete === wasComplete) tap("done");
}

// With several seats on one device, the next turn may begin before its targets have arrived.
function queuePress(x, y) {
  const point = new DOMPoint(x, y).matrixTransform(byId("board").getScreenCTM().inverse());
  byId("early").append(createSvg("circle", { cx: point.x, cy: point.y, r: 26 }));
  afterPendingTurn(() => {
    const { x, y } = point.matrixTransform(byId("board").getScreenCTM());
    const cell = cellAt(x, y);
    if (!cell) return false;
    press(cell);
  });
}

function pressOnTheBoard(snappedTo) {
  const { x, y, wasTurned } = pointer;
  pointer = false;
  const cell = cellAt(x, y, snappedTo);
  const isShared = byId("turn")?.hasAttribute("data-several");
  if (isSending()) return isShared && queuePress(x, y);
  if (!cell) return select(null);
  if (byId(`to-${cell}`).querySelector("button").disabled) return;
  const kind = currentTurn().targets.get(cell);
  if (wasTurned) {
    if (kind === "probe") return;
    forgetTap();
    return select(cell);
  }
  // The cell that a sphere was taken from is the next player's target.
  if (isShared && kind === "take") guardLongerAfterThisTap();
  press(cell);
}

document.addEventListener("pointerdown", ({ clientX, clientY }) => (pointer = { x: clientX, y: clientY, wasTurned: turnedAway() > NEARLY_BACK }), true);
// A browser takes a tap just after a swipe for stopping a fling, and sends no click.
document.addEventListener("pointerup", ({ clientX, clientY, target, timeStamp }) => {
  const own = pointer;
  if (!own || !target.closest?.("#surface")) return;
  const followsASwipe = timeStamp - swipedAt < AFTER_A_SWIPE;
  const isATap = Math.hypot(clientX - own.x, clientY - own.y) < DRAG_THRESHOLD;
  swipedAt = isATap ? -Infinity : timeStamp;
  if (isATap && followsASwipe) setTimeout(() => pointer === own && pressOnTheBoard(), CLICK_WITHIN);
});
document.addEventListener("click", (event) => {
  const button = event.target.closest("button[form=turn]");
  const isOnBoard = event.detail > 0 && event.target.closest("#surface");
  if (isOnBoard && needsTwoTaps()) forgetTap();
  if (button) event.preventDefault();
  if (isOnBoard && pointer) pressOnTheBoard(button?.value);
  else if (isOnBoard && button) pointer === null && press(button.value);
  else if (button?.name === "move") submitMove(button.value);
  else if (button?.value === "done") finishTurn();
  else if (button) tap(button.value);
  else select(null);
  pointer = null;
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && select(null));
document.addEventListener("turn:changed", () => select(null));
document.addEventListener("board:rendered", () => byId(`to-${selectedCell}`) || select(null));
document.addEventListener("turn:queue-empty", () => byId("early").replaceChildren());
