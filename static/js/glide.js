// Flies a stand-in along each journey that the server lists, while the real sphere waits unseen.
const FLIGHT = 340;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const board = document.getElementById("board");
const read = () => ({ turn: Number(board.dataset.turn), glides: JSON.parse(board.dataset.glides) });
const name = ([, from, to]) => `${from?.[0]}>${to?.[0]}`;
let shown = read();
let running = [];

function reservePoint(seat) {
  const groove = document.querySelector(`#reserve-${seat} .groove`);
  const box = (groove.lastElementChild ?? groove).getBoundingClientRect();
  const toBoard = board.getScreenCTM().inverse();
  const { x, y } = new DOMPoint(box.left + box.height / 2, box.top + box.height / 2).matrixTransform(toBoard);
  return [null, x, y, (box.height * toBoard.a) / 100];
}

function keyframes(seat, from, to) {
  const [, x0, y0, s0] = from ?? reservePoint(seat);
  const [, x1, y1, s1] = to ?? reservePoint(seat);
  const at = (x, y, scale) => `translate(${x}px, ${y}px) scale(${scale})`;
  return [
    { transform: at(x0, y0, s0), opacity: from ? 1 : 0 },
    { opacity: 1, offset: 0.1 },
    { transform: at((x0 + x1) / 2, (y0 + y1) / 2 - 24, Math.max(s0, s1) * 1.1), offset: 0.55 },
    { transform: at(x1, y1, s1), opacity: 1 },
  ];
}

function fly(glides) {
  const gap = Math.min(FLIGHT, 2400 / glides.length);
  const landed = new Map();
  glides.forEach(([seat, from, to], index) => {
    let standIn = landed.get(from?.[0]);
    const timing = { duration: FLIGHT, delay: index * gap, easing: "ease-in-out", fill: standIn ? "forwards" : "both" };
    if (!standIn) {
      standIn = document.createElementNS(board.namespaceURI, "use");
      standIn.setAttribute("href", `#ball-${board.dataset.colours.split(" ")[seat]}`);
      board.querySelector("#flying").append(standIn);
    }
    const flight = standIn.animate(keyframes(seat, from, to), timing);
    running.push(flight);
    const leavesAgain = to && glides.slice(index + 1).some(([, later]) => later?.[0] === to[0]);
    if (leavesAgain) landed.set(to[0], standIn);
    else flight.onfinish = () => standIn.remove();
    for (const real of to ? board.querySelectorAll(`#on-${to[0]} > *`) : []) {
      running.push(real.animate({ opacity: [0, 0] }, timing.delay + FLIGHT));
    }
  });
}

document.addEventListener("htmx:after:swap", () => {
  const before = shown;
  shown = read();
  const seen = shown.turn === before.turn ? before.glides.map(name) : [];
  const fresh = shown.turn < before.turn ? [] : shown.glides.filter((glide) => !seen.includes(name(glide)));
  if (shown.turn === before.turn && !fresh.length) return;
  for (const animation of running.splice(0)) animation.cancel();
  board.querySelector("#flying").replaceChildren();
  if (!stillness.matches && !document.hidden) fly(fresh);
});
