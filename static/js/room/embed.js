import "./stage.js";
import { enableStepping } from "../board/stepping.js";
import { byId } from "../site/dom.js";
import { connect } from "../site/live_page.js";

const isLive = Boolean(byId("socket"));
const lastPly = () => Number(byId("caption").dataset.lastPly);
let hasSteps = false;

// A live game gets its steps when it ends. Its address has no ply for as long as it should follow a rematch.
function offerSteps() {
  if (hasSteps || (isLive && !("ended" in byId("caption").dataset))) return;
  hasSteps = true;
  document.querySelector("main").classList.add("replay");
  enableStepping({ lastPly, plyForUrl: (ply) => (isLive && ply === lastPly() ? null : ply) });
}

document.addEventListener("htmx:after:swap", offerSteps);
offerSteps();
byId("not-live")?.remove();
if (isLive) connect({ redirects: false });
