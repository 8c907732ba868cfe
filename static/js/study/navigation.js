// Navigates a page whose whole state is in its URL. Moves, steps and links change the URL without a page load.
import "../board/index.js";
import { enableStepping, goTo, isStepping, stopStepping, wantedPly } from "../board/stepping.js";
import { afterPendingTurn } from "../board/turn.js";
import { byId } from "../site/dom.js";
import { currentUrl, setUrl } from "../site/url.js";

const UNKNOWN_LAST_PLY = 9999;
let plies;

function readPageState() {
  if (isStepping()) return;
  const { address, first, last, usual } = byId("line").dataset;
  plies = { first: Number(first), last: Number(last), usual: Number(usual) };
  setUrl(address);
}

// The length of another variation may be unknown until the server has sent one of its positions.
export function navigate(url) {
  const query = new URL(url, location).searchParams;
  plies = { first: 0, last: query.has("ply") ? UNKNOWN_LAST_PLY : query.get("moves")?.split(" ").length ?? 0 };
  setUrl(url);
  goTo(Number(query.get("ply") ?? plies.last), true);
}

// A press made while a turn is being sent applies to the variation that results from that turn.
function schedule(action) {
  afterPendingTurn(() => {
    readPageState();
    action();
  });
}

export const refresh = () => schedule(() => goTo(wantedPly(), true));

document.addEventListener("click", (event) => {
  const control = event.target.closest("[data-visit], [data-next], [form$=-line]");
  if (!control || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if ("next" in control.dataset) return goTo(wantedPly() + 1);
  const query = control.form && new URLSearchParams([...new FormData(control.form), [control.name, control.value]]);
  const url = query ? `${currentUrl().pathname}?${query}` : control.getAttribute("href");
  schedule(() => navigate(url));
});

// A turn applies to the position that is shown, so a step that is still loading is cancelled.
document.addEventListener("turn:sending", stopStepping);
document.addEventListener("htmx:after:swap", readPageState);

readPageState();
enableStepping({
  firstPly: () => plies.first,
  lastPly: () => plies.last,
  plyForUrl: (ply) => (ply === plies.usual ? null : ply),
  schedule,
  onLoaded: readPageState,
});
