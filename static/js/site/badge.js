// Keeps the masthead up to date on a page that has no socket of its own.
import { byId } from "./dom.js";
import { connect } from "./live_page.js";

// Most of these pages don't load htmx, so the parts are replaced by hand.
function swap(html) {
  for (const part of [...document.createRange().createContextualFragment(html).children]) {
    if (!part.isEqualNode(byId(part.id))) byId(part.id)?.replaceWith(part);
  }
}

const { path } = document.querySelector("script[data-path]").dataset;
const titleAlert = document.querySelector(".masthead [data-action=back]") ? ".masthead mark" : "#badge span";
connect({ path, swap, titleAlert, background: true });
