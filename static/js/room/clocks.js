import { byId } from "../site/http.js";
import { LOW, note, now, reading } from "../site/server_time.js";
import { showDates } from "../site/dates.js";
import { isSent } from "../board/turn.js";

const [HOUR, DAY] = [3600, 86_400];
const isSlow = Boolean(document.querySelector(".slow"));
let synced;
let sentAt;

function inDays(left) {
  const units = left >= DAY ? { day: left / DAY, hour: (left % DAY) / HOUR } : { hour: left / HOUR, minute: (left % HOUR) / 60 };
  const written = ([unit, count]) => Math.floor(count).toLocaleString(document.documentElement.lang, { style: "unit", unit, unitDisplay: "narrow" });
  return Object.entries(units).filter(([, count]) => count >= 1).map(written).join(" ");
}

function tick() {
  const { now: serverTime, stamp, since } = byId("sync").dataset;
  // A turn is timed from when its position got here. And after an outage, older offsets are wrong.
  if (serverTime !== synced?.serverTime) note(Number(serverTime), !since || stamp !== synced?.stamp);
  synced = { serverTime, stamp };
  for (const clock of document.querySelectorAll(".clock, .countdown")) {
    const { until, left: atLastMove } = clock.dataset;
    const left = Math.max(0, until ? Math.min(until - (isSent() ? sentAt : now()), atLastMove) : Number(atLastMove));
    const words = isSlow && left >= HOUR ? inDays(left) : reading(left);
    if (clock.textContent !== words) clock.textContent = words;
    clock.classList.toggle("low", left < LOW);
    if (until && left < LOW) clock.dispatchEvent(new Event("low-time", { bubbles: true }));
  }
}

if (document.querySelector(".clock, [data-occasion]")) {
  document.addEventListener("heartbeat", ({ detail }) => note(detail));
  document.addEventListener("turn:sending", ({ detail: fields }) => fields.set("clock", (sentAt = now()).toFixed(3)));
  document.addEventListener("htmx:after:swap", tick);
  setInterval(tick, isSlow ? 1000 : 100);
  tick();
}
document.addEventListener("htmx:after:swap", showDates);
showDates();
