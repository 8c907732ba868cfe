// The server keeps the time. This only counts down to the moment that it names.
const LOW = 10;
const sync = document.getElementById("sync");
// Delay only ever makes the server's time look earlier, so the largest recent offset is the truest.
let offsets = [];
let stale = false;
let lastSynced;

function note(serverTime) {
  offsets = [...(stale ? [] : offsets.slice(-2)), serverTime - Date.now() / 1000];
  stale = false;
}

function reading(left) {
  if (left < LOW) return `0:0${(Math.floor(left * 10) / 10).toFixed(1)}`;
  const parts = [left / 3600, (left / 60) % 60, left % 60].map(Math.floor);
  if (!parts[0]) parts.shift();
  return parts.map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
}

function tick() {
  if (sync.dataset.now !== lastSynced) note(Number((lastSynced = sync.dataset.now)));
  const now = Date.now() / 1000 + Math.max(...offsets);
  for (const clock of document.querySelectorAll(".clock")) {
    const { until, left: atLastMove } = clock.dataset;
    const left = Math.max(0, until ? Math.min(until - now, atLastMove) : Number(atLastMove));
    if (clock.textContent !== reading(left)) clock.textContent = reading(left);
    clock.classList.toggle("low", left < LOW);
    if (until && left < LOW) clock.dispatchEvent(new Event("low-time", { bubbles: true }));
  }
}

if (document.querySelector(".clock")) {
  // After an outage the server's time has stood still, and older offsets are wrong.
  document.addEventListener("htmx:ws:after:connection", () => (stale = true));
  document.addEventListener("htmx:ws:before:message:incoming", ({ detail: { message } }) => {
    if (message.data.startsWith("{")) note(JSON.parse(message.data).now);
  });
  document.addEventListener("htmx:after:swap", tick);
  setInterval(tick, 100);
  tick();
}
