// Where targets are too small for a finger, a move takes two taps: one to aim, one to play.
const FINGER = 44;
const board = document.getElementById("board");
const hint = document.getElementById("tap-again");
const handheld = matchMedia("(pointer: coarse), (max-width: 600px)");

function cramped() {
  if (!handheld.matches) return false;
  // A large board always asks, so that the habit doesn't change from move to move.
  if (board.dataset.size > 6 && board.clientWidth < 600) return true;
  return [...board.querySelectorAll("button")].some((button) => button.getBoundingClientRect().width < FINGER);
}

function disarm() {
  board.querySelector(".armed")?.classList.remove("armed");
  hint.hidden = true;
}

document.addEventListener("click", (event) => {
  const button = event.target.closest(".target [data-target]");
  const target = button?.closest(".target");
  const confirmed = target?.classList.contains("armed");
  disarm();
  if (!button || confirmed || event.detail === 0) return;
  if (button.name === "move" && cramped()) {
    event.preventDefault();
    target.classList.add("armed");
    hint.lastElementChild.textContent = button.dataset.target;
    hint.hidden = false;
  } else if (event.detail > 1 && event.pointerType !== "touch") {
    // The second half of a double click would land on whatever the first half put there.
    event.preventDefault();
  }
});

document.addEventListener("htmx:after:swap", () => {
  if (!board.querySelector(".armed")) hint.hidden = true;
});
