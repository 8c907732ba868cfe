// One socket, replaced when it closes or goes quiet.
import { headers, pause, reached, unreached } from "./http.js";

const SILENCE = 12_000; // the server speaks every 5 seconds
let page;
let socket;
let heardAt;
let isHidden;
let failures = 0;

// A game in a hidden tab is not open: its chat stays unread, and its news comes as a notification.
function tellIfHidden() {
  if (socket?.readyState === WebSocket.OPEN && isHidden !== document.hidden) socket.send((isHidden = document.hidden) ? "hidden" : "shown");
}

function open() {
  const url = new URL(page.path, location.origin.replace("http", "ws"));
  if ((isHidden = document.hidden)) url.searchParams.set("hidden", "");
  socket = new WebSocket(url.href);
  socket.onopen = tellIfHidden;
  heardAt = Date.now();
  let first = true;
  socket.onmessage = ({ data }) => {
    [heardAt, failures, headers["Pylos-Live"]] = [Date.now(), 0, "yes"];
    reached();
    page.hear(data, first);
    first = false;
  };
  socket.onclose = ({ code }) => (code === 4404 ? location.reload() : reconnect());
}

function drop() {
  if (socket) socket.onmessage = socket.onclose = null;
  socket?.close();
  socket = null;
  delete headers["Pylos-Live"];
}

// Firefox makes each socket wait longer after a failed one, so none is opened until a plain request gets through.
export async function reconnect() {
  if (!socket) return;
  drop();
  if (!failures) unreached(2500);
  do await pause(failures++);
  while (!(await page.probe()));
  open();
}

function check(patience) {
  if (Date.now() - heardAt > patience) reconnect();
}

export function follow(path, hear, probe) {
  page = { path, hear, probe };
  open();
  setInterval(() => check(SILENCE), 1000);
  document.addEventListener("visibilitychange", () => document.hidden || check(SILENCE / 2));
  document.addEventListener("visibilitychange", tellIfHidden);
  addEventListener("online", reconnect);
  addEventListener("pagehide", () => socket?.close());
  addEventListener("pageshow", ({ persisted }) => persisted && reconnect());
}
