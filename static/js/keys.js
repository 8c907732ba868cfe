// Arrows move between the board's targets, and focus outlives the element that held it.
const board = document.getElementById("board");
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
let byKeyboard = false;
let focused = null;
let lastPoint = null;

const targets = () => [...board.querySelectorAll(".target button")];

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
    if (event.key === "Escape") document.getElementById("cancel")?.click();
    const direction = DIRECTIONS[event.key];
    if (!board.contains(event.target) || !targets().length || event.altKey || event.metaKey) return;
    if (event.target === board && (direction || event.key === "Enter")) nearest().focus();
    else if (direction) towards(direction)?.focus();
    else return;
    event.preventDefault();
  },
  true,
);

document.addEventListener("pointerdown", () => (byKeyboard = false));
// A click on the bare board should leave the arrows to the replay.
board.parentElement.addEventListener("mousedown", (event) => event.preventDefault());
document.addEventListener("focusin", ({ target }) => {
  if (target.matches(".target button")) lastPoint = centre(target);
});
document.addEventListener("htmx:before:swap", () => (focused = document.activeElement));
document.addEventListener("htmx:after:swap", () => {
  if (!byKeyboard || focused === document.body || document.activeElement !== document.body) return;
  const same = focused.isConnected && focused.checkVisibility?.() ? focused : null;
  (same ?? (focused.matches("[data-target]") ? nearest() : null) ?? board).focus({ preventScroll: true });
});
