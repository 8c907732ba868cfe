// Keeps the page at the room's newest version. An update holds the whole room, or the changes since a given version.
import { clearNotice, hasNotice, hideOffline } from "../site/alerts.js";
import { byId } from "../site/dom.js";
import { headers, isFromSite } from "../site/http.js";
import { connect, reconnect } from "../site/live_page.js";

const PUSH_TIMEOUT = 1000;
const UNVERSIONED_PARTS = "#notice, #badge, #claim, .presence, #watching";
const version = () => Number(byId("sync").dataset.version);

export function room() {
  const [ply, undos, phase] = byId("sync").dataset.position.split(".");
  return { ply: Number(ply), undos: Number(undos), phase };
}

document.addEventListener("htmx:before:swap", ({ detail: { ctx, tasks } }) => {
  const incoming = tasks.find(({ target }) => target.id === "sync")?.fragment.firstElementChild.dataset;
  if (!incoming) return;
  // A fresh copy can be older than the page only if the database was restored from a backup.
  if (incoming.version < ctx.minVersion) location.reload();
  const applies = incoming.since ? Number(incoming.since) === version() : incoming.version >= version();
  ctx.isWholeRoom = applies && !incoming.since;
  if (applies && !ctx.response?.status && incoming.position !== byId("sync").dataset.position && !hasNotice(ctx.text)) clearNotice();
  if (applies) return;
  if (incoming.version > version()) reconnect();
  tasks.splice(0, tasks.length, ...tasks.filter(({ target }) => target.matches(UNVERSIONED_PARTS)));
});

// A response names the version that the socket is about to bring. If that doesn't arrive, the socket is dead.
function expectPush(response) {
  const expected = response.headers.get("pylos-version");
  setTimeout(() => expected > version() && reconnect(), PUSH_TIMEOUT);
}

document.addEventListener("turn:answered", ({ detail: { response } }) => expectPush(response));
document.addEventListener("turn:sending", ({ detail: fields }) => {
  fields.set("ply", room().ply);
  fields.set("undos", room().undos);
});
document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => Object.assign(ctx.request.headers, headers));
document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  if (!isFromSite(ctx.response.status, ctx.text)) return;
  hideOffline();
  expectPush(ctx.response);
});

connect({ version });
