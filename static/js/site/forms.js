import "./files.js";
import "./register_worker.js";
import "./time_zone.js";
import { saveFormsOnUnload } from "./form_restore.js";
import { lock, unlock } from "./tap_guard.js";

// On a slow connection a submitted form shows no change, and a second press would create a second room.
const SUBMIT_TIMEOUT = 15_000;
let pendingButtons = [];

function unlockButtons() {
  pendingButtons.splice(0).forEach(unlock);
}

document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.hasAttribute("hx-post")) return;
  // Submitting while offline would show the browser's error page. The banner is checked too, because a server on
  // the same machine responds even when the browser says that it is offline.
  const isOffline = !navigator.onLine && !document.getElementById("offline").hidden;
  if (pendingButtons.length || isOffline) return event.preventDefault();
  pendingButtons = [...event.target.elements].filter((field) => field.type === "submit");
  setTimeout(() => {
    for (const button of pendingButtons) lock(button, SUBMIT_TIMEOUT);
  });
  setTimeout(unlockButtons, SUBMIT_TIMEOUT);
});
addEventListener("pageshow", ({ persisted }) => persisted && unlockButtons());

document.getElementById("language").addEventListener("submit", ({ target }) => {
  // Return to the current query string too. A page that is the response to a form keeps the URL that the server chose.
  const back = target.elements.back;
  if (new URL(back.value, location).pathname === location.pathname) back.value = location.pathname + location.search;
  saveFormsOnUnload();
});

document.addEventListener("click", ({ target }) => {
  for (const open of document.querySelectorAll("details.pop[open]")) {
    if (open === target || !open.contains(target)) open.open = false;
  }
  // A menu in the lower half of the screen opens upward, so that it fits.
  const summary = target.closest("details.pop > summary");
  summary?.parentElement.classList.toggle("upward", summary.getBoundingClientRect().top > innerHeight / 2);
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

// These describe the saved options, so they are wrong once one of them changes. Hiding them moves no control.
document.addEventListener("change", ({ target }) => {
  if (!target.closest(".options")) return;
  for (const stale of document.querySelectorAll(".options > summary small, [data-remembered]")) stale.style.visibility = "hidden";
  if (target.name === "level") document.getElementById("chosen-step").textContent = target.selectedOptions[0].text;
});

// Going back to the answer to a form would ask to send it again, so the history gets the form's own address.
if ("answersAForm" in document.body.dataset) history.replaceState(null, "", document.referrer.startsWith(location.origin) ? document.referrer : "/");

// Perfect plays only one size and set of rules, so choosing it selects those too.
for (const select of document.querySelectorAll("select[name=level]")) {
  select.addEventListener("change", () => {
    const { size, rules } = select.selectedOptions[0].dataset;
    if (!size) return;
    const fields = select.form.elements;
    [fields.game.value, fields.size.value, fields.rules.value, fields.sideways.checked, fields.handicap.value] = ["pylos", size, rules, false, 0];
  });
}
