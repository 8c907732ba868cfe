// Arrows move between the board's targets, and focus outlives the element that held it.
import { byId } from "../site/http.js";
import { tap, turn } from "./turn.js";

const board = byId("board");
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
let byKeyboard = false;
let focused = null;
let lastPoint = null;

const targets = () => [...board.querySelectorAll("#targets button[aria-label]")];

function centre(element) {
  const [box, frame] = [element, board].map((each) => each.getBoundingClientRect());
  return [box.x + box.width / 2 - frame.x, box.y + box.height / 2 - frame.y];
}

function cheapest(cost) {
  const [x, y] = lastPoint ?? centre(board);
  const costs = targets().map((target) => [cost(centre(target)[0] - x, centre(target)[1] - y), target]);
  return costs.filter(([value]) => value < Infinity).sort(([a], [b]) => a - b)[0]?.[1];
}

const nearest = () => cheapest(Math.hypot);

function towards([dx, dy]) {
  return cheapest((x, y) => {
    const [along, across] = [x * dx + y * dy, Math.abs(x * dy + y * dx)];
    // A slight bias to the straight line, but not so much that the half step up a level is passed over.
    return along > 8 && across < 3 * along ? along + 0.75 * across : Infinity;
  });
}

document.addEventListener(
  "keydown",
  (event) => {
    byKeyboard = true;
    if (event.key === "Escape" && turn().stage) tap("cancel");
    const direction = DIRECTIONS[event.key];
    if (!board.contains(event.target) || event.altKey || event.metaKey) return;
    if (event.repeat && !direction && event.key !== "Tab") return event.preventDefault();
    // While a player waits on the board, an arrow is one pressed early, not a wish to look back.
    const isWaiting = document.querySelector("[data-phase=playing].seated") && !("past" in byId("position").dataset);
    if (!targets().length) return direction && isWaiting && event.preventDefault();
    if (event.target === board && (direction || event.key === "Enter")) nearest().focus();
    else if (direction) towards(direction)?.focus();
    else return;
    event.preventDefault();
  },
  true,
);

document.addEventListener("pointerdown", () => (byKeyboard = false));
// A click on the bare board should leave the arrows to the replay.
byId("surface").addEventListener("mousedown", (event) => event.preventDefault());
document.addEventListener("focusin", ({ target }) => {
  focused = target;
  if (target.matches("[data-target]")) lastPoint = centre(target);
});
document.addEventListener("painted", () => {
  const isLost = [document.body, focused].includes(document.activeElement) && focused;
  if (!byKeyboard || !isLost || (focused.isConnected && !focused.disabled && focused.checkVisibility?.() !== false)) return;
  ((focused.matches("[data-target]") && (turn().isWhole ? byId("done") : nearest())) || board).focus({ preventScroll: true });
});
