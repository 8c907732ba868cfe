// Keeps what Share offers in step with the position on show.
import { byId } from "../site/dom.js";
import { publicUrl } from "../site/share.js";
import { currentUrl } from "../site/url.js";

function atThisPosition({ dataset: { base } }) {
  const url = publicUrl(base);
  const follows = byId("sharing").dataset.follows.split(" ");
  for (const [name, value] of currentUrl().searchParams) if (follows.includes(name)) url.searchParams.set(name, value);
  return url;
}

function writeEmbedCode() {
  const [code, theme] = [byId("embed-code"), byId("embed-theme")?.value];
  if (!code) return;
  // A game that is still on has no ply in its address, and is embedded live.
  const url = code.dataset.base.includes("ply=") ? atThisPosition(code) : publicUrl(code.dataset.base);
  if (theme) url.searchParams.set("theme", theme);
  const frame = Object.assign(document.createElement("iframe"), { src: url, title: code.dataset.title, width: 400, height: 560 });
  frame.setAttribute("frameborder", 0);
  // A browser paints a frame white if its colour scheme is not that of its element.
  const outer = frame.outerHTML;
  code.value = theme === "transparent" ? outer.replace("></", ' style="color-scheme: light"></') : outer;
}

function update() {
  if (!byId("sharing")?.open) return;
  for (const link of byId("sharing").querySelectorAll("a[data-base]")) {
    const { pathname, search } = atThisPosition(link);
    link.setAttribute("href", pathname + search);
  }
  // A live game's picture has one address for all its positions, which a browser would not fetch again.
  const picture = new URL(byId("share-picture").href);
  picture.searchParams.set("at", byId("position").dataset.key);
  byId("sharing").querySelector("img").src = picture;
  writeEmbedCode();
}

// It opens as a modal, since a tap beside a popover would reach the board.
document.addEventListener("click", (event) => {
  if (event.target.id === "sharing") return event.target.close();
  if (!event.target.closest("[popovertarget=sharing]")) return;
  event.preventDefault();
  // The dialog gives the focus back when it closes, which an item of a closed menu can't take.
  const menu = document.querySelector("#more[open]");
  menu?.firstElementChild.focus();
  menu?.removeAttribute("open");
  byId("sharing").showModal();
  update();
});
document.addEventListener("change", ({ target }) => target.id === "embed-theme" && writeEmbedCode());
document.addEventListener("ply:changed", update);
