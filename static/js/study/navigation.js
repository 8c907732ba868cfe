// A page whose whole state is its address: moves, steps and links all change it without leaving.
import "../board/index.js";
import { goTo, isStepping, stepThrough, stopStepping, wantedPly } from "../board/stepping.js";
import { whenAnswered } from "../board/turn.js";
import { ownAddress, setAddress } from "../site/url.js";
import { byId } from "../site/http.js";

const BEYOND_ANY_LINE = 9999;
let ends;

function adopt() {
  if (isStepping()) return;
  const { address, first, last, usual } = byId("line").dataset;
  ends = { first: Number(first), last: Number(last), usual: Number(usual) };
  setAddress(address);
}

// How long another line is becomes known with its first position.
export function visit(url) {
  const query = new URL(url, location).searchParams;
  ends = { first: 0, last: query.has("ply") ? BEYOND_ANY_LINE : query.get("moves")?.split(" ").length ?? 0 };
  setAddress(url);
  goTo(Number(query.get("ply") ?? ends.last), true);
}

// What was pressed while a turn was on its way is meant for the line that the turn makes.
function when(action) {
  whenAnswered(() => {
    adopt();
    action();
  });
}

export const refresh = () => when(() => goTo(wantedPly(), true));

document.addEventListener("click", (event) => {
  const control = event.target.closest("[data-visit], [data-next], [form$=-line]");
  if (!control || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if ("next" in control.dataset) return goTo(wantedPly() + 1);
  const query = control.form && new URLSearchParams([...new FormData(control.form), [control.name, control.value]]);
  const url = query ? `${ownAddress().pathname}?${query}` : control.getAttribute("href");
  when(() => visit(url));
});

// A turn is made on the position that is shown, whatever step was on its way.
document.addEventListener("turn:sending", stopStepping);
document.addEventListener("htmx:after:swap", adopt);

adopt();
stepThrough({
  firstPly: () => ends.first,
  lastPly: () => ends.last,
  inAddress: (ply) => (ply === ends.usual ? null : ply),
  when,
  arrived: adopt,
});
