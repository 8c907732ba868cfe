import "./register_worker.js";
import { keepWhatIsTyped } from "./form_restore.js";
import { hold, release } from "./tap_guard.js";

// On a slow line a plain form looks as if nothing had happened, and a second press would make a second room.
const PATIENCE = 15_000;
let leaving = [];

function stay() {
  leaving.splice(0).forEach(release);
}

document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.hasAttribute("hx-post")) return;
  // The browser's error page would replace ours. A server on this very machine answers even "offline".
  const isCutOff = !navigator.onLine && !document.getElementById("offline").hidden;
  if (leaving.length || isCutOff) return event.preventDefault();
  leaving = [...event.target.elements].filter((field) => field.type === "submit");
  setTimeout(() => leaving.forEach((button) => hold(button, PATIENCE)));
  setTimeout(stay, PATIENCE);
});
addEventListener("pageshow", ({ persisted }) => persisted && stay());

document.getElementById("language").addEventListener("submit", ({ target }) => {
  // A page that answered a form keeps the way back that the server gave it.
  const back = target.elements.back;
  if (new URL(back.value, location).pathname === location.pathname) back.value = location.pathname + location.search;
  keepWhatIsTyped();
});

document.addEventListener("click", ({ target }) => {
  for (const open of document.querySelectorAll("details.pop[open]")) {
    if (open === target || !open.contains(target)) open.open = false;
  }
  // A menu opens to the side that has room for it.
  const opener = target.closest("details.pop > summary");
  opener?.parentElement.classList.toggle("upward", opener.getBoundingClientRect().top > innerHeight / 2);
});

addEventListener(
  "keydown",
  (event) => {
    const open = event.key === "Escape" && document.querySelector("details.pop[open]");
    if (!open) return;
    if (open.contains(document.activeElement)) open.firstElementChild.focus();
    open.open = false;
    event.stopPropagation();
  },
  true,
);

// It names the options as they were remembered.
document.addEventListener("change", ({ target }) => target.closest(".options")?.querySelector("summary small")?.remove());

// The computer's level is remembered, and choosing Perfect chooses the game that it is perfect at.
for (const select of document.querySelectorAll("select[name=level]")) {
  try {
    const kept = localStorage.getItem("pylos-level");
    if (!("chosen" in select.dataset) && select.querySelector(`[value="${Number(kept)}"]:not([data-size])`)) select.value = kept;
    select.addEventListener("change", () => localStorage.setItem("pylos-level", select.value));
  } catch {}
  select.addEventListener("change", () => {
    const { size, rules } = select.selectedOptions[0].dataset;
    if (!size) return;
    const fields = select.form.elements;
    [fields.game.value, fields.size.value, fields.rules.value, fields.sideways.checked] = ["pylos", size, rules, false];
  });
}
