// Decides which fragments of a push or a reply reach the page.
const byId = (id) => document.getElementById(id);
const notice = byId("notice");
let fading;
let versionAtConnection = 0;
let hadSequel = byId("sync").dataset.sequel;

function fadeNotice() {
  clearTimeout(fading);
  fading = setTimeout(() => (notice.textContent = ""), 8000);
}

function unreachable() {
  notice.textContent = notice.dataset.unreachable;
  fadeNotice();
}

document.addEventListener("htmx:before:swap", ({ detail: { ctx, tasks } }) => {
  const task = (id) => tasks.find(({ target }) => target?.id === id);
  if (task("notice")) fadeNotice();
  else if (ctx.response) unreachable();

  const incoming = task("sync")?.fragment.firstElementChild.dataset;
  if (!incoming) return;
  const current = byId("sync").dataset;
  const samePosition = incoming.stamp === current.stamp;
  const older = Number(incoming.version) < Number(current.version);
  const showing = byId("table").dataset.showing;
  if (!ctx.response) {
    // A new socket starts from the database, so only a restored backup can be behind what we knew before it opened.
    if (Number(incoming.version) < versionAtConnection) location.reload();
    versionAtConnection = 0;
  }

  // Only these ask for another view of the board; the reply to a chat line or an offer does not.
  const asked = ctx.response && ctx.sourceElement.matches("#turn, #typed, #hinting, #looker");

  function wanted({ target }) {
    const held = target.dataset.held;
    if (target.matches("#notice, #claim, .presence, .watching")) return true;
    // A reply that a push has overtaken is still good for the board, if no move came in between.
    if (older) return Boolean(asked && held && (samePosition || ctx.sourceElement.id === "looker"));
    if (asked || !held?.includes(showing)) return true;
    return showing === "draft" && !samePosition;
  }
  tasks.splice(0, tasks.length, ...tasks.filter(wanted));
});

document.addEventListener("htmx:after:swap", () => {
  const { showing, url } = byId("table").dataset;
  const { sequel } = byId("sync").dataset;
  document.title = byId("status").dataset.title;
  if (sequel && !hadSequel && !showing) location.replace(byId("sequel").href);
  else if (url !== location.pathname + location.search) history.replaceState(null, "", url);
  hadSequel = sequel;
});
document.addEventListener("htmx:ws:after:connection", () => (versionAtConnection = Number(byId("sync").dataset.version)));
document.addEventListener("htmx:error", unreachable);
fadeNotice();
