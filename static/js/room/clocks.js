import { isSending } from "../board/turn.js";
import { showDates } from "../site/dates.js";
import { byId, setText } from "../site/dom.js";
import { formatClock, LOW_TIME, serverNow, syncTime } from "../site/server_time.js";

const [HOUR, DAY] = [3600, 86_400];
const isSlow = Boolean(document.querySelector(".slow"));
let lastSync;
let sentAt;

function formatLongTime(left) {
  const units = left >= DAY ? { day: left / DAY, hour: (left % DAY) / HOUR } : { hour: left / HOUR, minute: (left % HOUR) / 60 };
  const format = ([unit, count]) => Math.floor(count).toLocaleString(document.documentElement.lang, { style: "unit", unit, unitDisplay: "narrow" });
  return Object.entries(units).filter(([, count]) => count >= 1).map(format).join(" ");
}

function tick() {
  const { now: serverTime, position, since } = byId("sync").dataset;
  // Older offsets are dropped for a new position, since a turn is timed from its arrival, and for a whole room, since
  // the server's time may have stopped during an outage.
  if (serverTime !== lastSync?.serverTime) syncTime(Number(serverTime), !since || position !== lastSync?.position);
  lastSync = { serverTime, position };
  for (const clock of document.querySelectorAll(".clock, .countdown")) {
    const { until, left: atLastMove } = clock.dataset;
    const left = Math.max(0, until ? Math.min(until - (isSending() ? sentAt : serverNow()), atLastMove) : Number(atLastMove));
    setText(clock, isSlow && left >= HOUR ? formatLongTime(left) : formatClock(left));
    clock.classList.toggle("low", left < LOW_TIME);
    if (until && left < LOW_TIME) clock.dispatchEvent(new Event("low-time", { bubbles: true }));
  }
}

if (document.querySelector(".clock, [data-in-tournament]")) {
  document.addEventListener("turn:sending", ({ detail: fields }) => {
    sentAt = serverNow();
    fields.set("clock", sentAt.toFixed(3));
  });
  document.addEventListener("htmx:after:swap", tick);
  setInterval(tick, isSlow ? 1000 : 100);
  tick();
}
document.addEventListener("htmx:after:swap", showDates);
showDates();
