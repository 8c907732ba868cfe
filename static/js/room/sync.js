// Keeps the page at the room's newest version. An update is whole, or holds what changed since a version that it names.
import { ask, byId, headers, isOurs, notify, reached, show } from "../site/http.js";
import { follow, reconnect } from "../site/live_page.js";

const PUSH_PATIENCE = 1000;
const { path, whole } = byId("socket").dataset;
const version = () => Number(byId("sync").dataset.version);
let knownAtAsking = version();

export function room() {
  const [ply, undos, phase] = byId("sync").dataset.stamp.split(".");
  return { ply: Number(ply), undos: Number(undos), phase };
}

document.addEventListener("htmx:before:swap", ({ detail: { ctx, tasks } }) => {
  const incoming = tasks.find(({ target }) => target.id === "sync")?.fragment.firstElementChild.dataset;
  if (!incoming) return;
  // This came from the database after we knew better: a backup was restored, or the site was upgraded.
  if (incoming.version < ctx.atLeast) location.reload();
  const fits = incoming.since ? Number(incoming.since) === version() : incoming.version >= version();
  ctx.isWhole = fits && !incoming.since;
  if (fits && !ctx.response?.status && incoming.stamp !== byId("sync").dataset.stamp && !ctx.text.includes('id="notice"')) notify();
  if (fits) return;
  if (incoming.version > version()) reconnect();
  tasks.splice(0, tasks.length, ...tasks.filter(({ target }) => target.matches("#notice, #sign, #claim, .presence, #watching")));
});

// A reply only names the version that the socket is to bring. If it doesn't, it is dead.
function expect(reply) {
  const promised = reply.headers.get("pylos-version");
  setTimeout(() => promised > version() && reconnect(), PUSH_PATIENCE);
}

const unanswered = () => notify(byId("notice").dataset.unreachable);

document.addEventListener("turn:answered", ({ detail: { reply } }) => expect(reply));
document.addEventListener("turn:sending", ({ detail: fields }) => {
  fields.set("ply", room().ply);
  fields.set("undos", room().undos);
});
document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => Object.assign(ctx.request.headers, headers));
document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  if (!isOurs(ctx.response.status, ctx.text)) return unanswered();
  reached();
  notify();
  expect(ctx.response);
});
document.addEventListener("htmx:error", unanswered);

function hear(message, isFirst) {
  if (message.startsWith("{")) document.dispatchEvent(new CustomEvent("heartbeat", { detail: JSON.parse(message).now }));
  else show(message, { atLeast: isFirst ? knownAtAsking : 0 });
}

// It brings the room too, so a network that lets no socket through is slow rather than dead.
async function probe() {
  const atLeast = version();
  const reply = await ask(whole);
  if (reply?.status === 404) location.reload();
  if (!reply?.ok) return false;
  if (byId("notice").textContent === byId("notice").dataset.unreachable) notify();
  await show(reply.html, { atLeast });
  knownAtAsking = version();
  return true;
}

follow(path, hear, probe);
