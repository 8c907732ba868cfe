// Stepping through a review without leaving the page.
document.addEventListener("click", (event) => {
  const url = event.target.closest("[data-ply-link]")?.getAttribute("href");
  if (!url || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  history.replaceState(null, "", url);
  htmx.ajax("GET", url, { source: "#looker", swap: "none" });
});

const KEYS = { ArrowLeft: "#previous", ArrowRight: "#next", Home: ".graph a", End: ".graph a:last-child" };

document.addEventListener("keydown", (event) => {
  if (!KEYS[event.key] || event.altKey || event.metaKey || event.target.matches("select")) return;
  event.preventDefault();
  document.querySelector(KEYS[event.key])?.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
});
