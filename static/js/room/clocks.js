import { byId, setText } from "../site/dom.js";
import { formatClock, LOW_TIME, serverNow, syncTime } from "../site/server_time.js";

const [HOUR, DAY] = [3600, 86_400];
let lastSync;

function formatLongTime(left) {
  const units = left >= DAY ? { day: left / DAY, hour: (left % DAY) / HOUR } : { hour: left / HOUR, minute: (left % HOUR) / 60 };
  const format = ([unit, count]) => Math.floor(count).toLocaleString(document.documentElement.lang, { style: "unit", unit, unitDisplay: "narrow" });
  return Object.entries(units).filter(([, count]) => count >= 1).map(format).join(" ");
}

function tick(now) {
  if (!byId("sync")) return;
  const { now: serverTime, position, since } = byId("sync").dataset;
  // Older offsets are dropped for a new position, since a turn is timed from its arrival, and for a whole room, since
  // the server's time may have stopped during an outage.
  if (serverTime !== lastSync?.serverTime) syncTime(Number(serverTime), !since || position !== lastSync?.position);
  lastSync = { serverTime, position };
  for (const clock of document.querySelectorAll(".clock, .countdown")) {
    const { until, left: atLastMove } = clock.dataset;
    const left = Math.max(0, until ? Math.min(until - now(), atLastMove) : Number(atLastMove));
    setText(clock, left >= HOUR && clock.closest(".slow") ? formatLongTime(left) : formatClock(left));
    clock.classList.toggle("low", left < LOW_TIME);
    if (until && left < LOW_TIME) clock.dispatchEvent(new Event("low-time", { bubbles: true }));
  }
}

// `now` returns the server's time that the clocks should show.
export function runClocks(now = serverNow) {
  document.addEventListener("htmx:after:swap", () => tick(now));
  setInterval(() => tick(now), document.querySelector(".room.slow") ? 1000 : 100);
  tick(now);
}
