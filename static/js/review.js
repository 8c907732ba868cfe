// Stepping through a review without leaving the page.
document.addEventListener("click", (event) => {
  const url = event.target.closest("[data-ply-link]")?.getAttribute("href");
  if (!url || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  history.replaceState(null, "", url);
  htmx.ajax("GET", url, { source: "#looker", swap: "none" });
});

document.addEventListener("keydown", (event) => {
  const id = { ArrowLeft: "previous", ArrowRight: "next" }[event.key];
  if (id && !event.altKey && !event.metaKey && !event.target.matches("select")) document.getElementById(id).click();
});
