// htmx reconnects a socket that closes. This also replaces one that has merely gone quiet.
const SILENCE = 12_000; // the server speaks every 5 seconds
const socket = document.getElementById("socket");
const offline = document.getElementById("offline");
let heardAt = Date.now();
let announce;

function reconnect() {
  heardAt = Date.now();
  htmx.process(socket, true);
  htmx.trigger(socket, "connect");
}

function lost() {
  // Not at once: leaving the page closes its socket too.
  announce ??= setTimeout(() => (offline.hidden = false), 300);
}

function check(patience) {
  if (Date.now() - heardAt < patience) return;
  lost();
  reconnect();
}

socket.addEventListener("htmx:ws:before:message:incoming", () => {
  heardAt = Date.now();
  announce = clearTimeout(announce);
  offline.hidden = true;
});
socket.addEventListener("htmx:ws:close", ({ detail }) => {
  if (detail.code === 4404) location.reload();
  else if (detail.reason === "closed") lost();
});

// Only now are the socket extension and every listener sure to be there.
reconnect();
setInterval(() => check(SILENCE), 1000);
document.addEventListener("visibilitychange", () => document.hidden || check(SILENCE / 2));
addEventListener("offline", lost);
addEventListener("online", reconnect);
addEventListener("pageshow", (event) => event.persisted && reconnect());
