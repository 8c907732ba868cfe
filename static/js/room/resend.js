// Sends a move or a command again if it may not have arrived, also after a reload.
import { resumeTurn } from "../board/turn.js";
import { clearNotice, showNotice } from "../site/alerts.js";
import { byId, swapParts } from "../site/dom.js";
import { request, retry } from "../site/http.js";
import { load, save } from "../site/storage.js";

const form = byId("command");
let latest = null;
const keyOf = (kind) => `unsent-${kind}-${location.pathname}`;
const keepUnsent = (kind, value) => save("sessionStorage", keyOf(kind), value);
const unsent = (kind) => load("sessionStorage", keyOf(kind));

function keepCommand(command) {
  latest = command;
  keepUnsent("command", command);
}

// A command may mean something else once the room has changed, so then the player is asked to press again.
async function tryAgain({ command, version }) {
  // Without the socket's header, the response is always the whole room.
  const room = await request(byId("socket").dataset.whole, { headers: { "HX-Request": "true" } });
  if (!room?.ok) return room?.status === 503 ? null : room;
  const now = new DOMParser().parseFromString(room.html, "text/html");
  await swapParts(room.html);
  clearNotice();
  if (now.getElementById("sync").dataset.version !== version) {
    if (now.querySelector(`#${command}:enabled`)) showNotice(byId("notice").dataset.unreachable);
    return room;
  }
  const response = await request(form.getAttribute("action"), { method: "POST", body: new URLSearchParams({ command }) });
  if (response?.html) await swapParts(response.html);
  return response;
}

async function resend(command) {
  latest = command;
  if (await retry(() => tryAgain(command), () => latest === command)) keepCommand(null);
}

form.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  ctx.command = { command: ctx.request.submitter.value, version: byId("sync").dataset.version };
  keepCommand(ctx.command);
});
form.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (latest !== ctx.command) return;
  if (ctx.response?.status < 500) keepCommand(null);
  else resend(latest);
});

document.addEventListener("turn:sent", ({ detail }) => keepUnsent("turn", { position: byId("sync").dataset.position, ...detail }));
for (const name of ["turn:answered", "turn:new"]) document.addEventListener(name, () => keepUnsent("turn", null));

document.addEventListener("DOMContentLoaded", () => {
  const [turn, command] = [unsent("turn"), unsent("command")];
  keepUnsent("turn", null);
  if (turn?.position === byId("sync").dataset.position) resumeTurn(turn);
  if (command) resend(command);
});
