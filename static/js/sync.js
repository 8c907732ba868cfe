// Decides which fragments of a push or a reply reach the page.
const byId = (id) => document.getElementById(id);
const notice = byId("notice");
let fading;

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

  function wanted({ target }) {
    const held = target.dataset.held;
    if (target === notice || target.matches(".presence, .watching")) return true;
    // A reply that a push has overtaken is still good for the board, if no move came in between.
    if (older) return Boolean(ctx.response && samePosition && held);
    if (ctx.response || !held?.includes(showing)) return true;
    return showing === "draft" && !samePosition;
  }
  tasks.splice(0, tasks.length, ...tasks.filter(wanted));
});

document.addEventListener("htmx:after:swap", () => {
  document.title = byId("status").dataset.title;
});
document.addEventListener("htmx:error", unreachable);
fadeNotice();
