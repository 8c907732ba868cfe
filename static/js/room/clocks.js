// The server keeps the time. This only counts down to the moment that it names.
import { byId } from "../site/line.js";
import { isSent } from "../board/turn.js";

const LOW = 10;
// Delay only ever makes the server's time look earlier, so the largest recent offset is the truest.
let offsets = [];
let synced;
let sentAt;

const now = () => Date.now() / 1000 + Math.max(...offsets);

function note(serverTime, afresh) {
  offsets = [...(afresh ? [] : offsets.slice(-2)), serverTime - Date.now() / 1000];
}

function reading(left) {
  if (left < LOW) return `0:0${(Math.floor(left * 10) / 10).toFixed(1)}`;
  const parts = [left / 3600, (left / 60) % 60, left % 60].map(Math.floor);
  if (!parts[0]) parts.shift();
  return parts.map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
}

function tick() {
  const { now: serverTime, stamp, since } = byId("sync").dataset;
  // A turn is timed from when its position got here. And after an outage, older offsets are wrong.
  if (serverTime !== synced?.serverTime) note(Number(serverTime), !since || stamp !== synced?.stamp);
  synced = { serverTime, stamp };
  for (const clock of document.querySelectorAll(".clock, .countdown")) {
    const { until, left: atLastMove } = clock.dataset;
    const left = Math.max(0, until ? Math.min(until - (isSent() ? sentAt : now()), atLastMove) : Number(atLastMove));
    if (clock.textContent !== reading(left)) clock.textContent = reading(left);
    clock.classList.toggle("low", left < LOW);
    if (until && left < LOW) clock.dispatchEvent(new Event("low-time", { bubbles: true }));
  }
}

if (document.querySelector(".clock")) {
  document.addEventListener("heartbeat", ({ detail }) => note(detail));
  document.addEventListener("turn:sending", ({ detail: fields }) => fields.set("clock", (sentAt = now()).toFixed(3)));
  document.addEventListener("htmx:after:swap", tick);
  setInterval(tick, 100);
  tick();
}
