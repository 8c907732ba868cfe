// Dragging a sphere onto a dot with the mouse is the same as typing that move.
const board = document.getElementById("board");
const typed = document.getElementById("typed");
const cellOf = (event, kind) => event.target.closest?.(`.${kind} [data-target]`)?.dataset.target;
let source;

document.addEventListener("mousedown", (event) => {
  source = cellOf(event, "lift");
  board.classList.toggle("dragging", Boolean(source));
});

document.addEventListener("mouseup", (event) => {
  const target = cellOf(event, "place");
  board.classList.remove("dragging");
  if (!source || !target) return;
  typed.elements.typed.value = `${source}-${target}`;
  typed.requestSubmit();
  typed.reset();
});
