// A page whose whole state is its address: moves, steps and links all change it without leaving.
import "../board/index.js";
import { goTo, isStepping, stepThrough, stopStepping, wantedPly } from "../board/steps.js";
import { whenAnswered } from "../board/turn.js";
import { ownAddress, setAddress } from "../site/address.js";
import { byId } from "../site/line.js";

let ends;

function adopt() {
  const { address, first, last, usual } = byId("line").dataset;
  ends = { first: Number(first), last: Number(last), usual: Number(usual) };
  setAddress(address);
}

// How long another line is becomes known with its first position.
export function visit(url) {
  const query = new URL(url, location).searchParams;
  ends = { first: 0, last: query.has("ply") ? Infinity : query.get("moves")?.split(" ").length ?? 0 };
  setAddress(url);
  goTo(Number(query.get("ply") ?? ends.last), true);
}

export const refresh = () => whenAnswered(() => goTo(wantedPly(), true));

document.addEventListener("click", (event) => {
  const control = event.target.closest("[data-visit], [data-next], [form$=-line]");
  if (!control || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if ("next" in control.dataset) return goTo(wantedPly() + 1);
  const query = control.form && new URLSearchParams([...new FormData(control.form), [control.name, control.value]]);
  const url = query ? `${ownAddress().pathname}?${query}` : control.getAttribute("href");
  whenAnswered(() => visit(url));
});

// A turn is made on the position that is shown, whatever step was on its way.
document.addEventListener("turn:sending", stopStepping);
document.addEventListener("htmx:after:swap", () => isStepping() || adopt());

adopt();
stepThrough({
  firstPly: () => ends.first,
  lastPly: () => ends.last,
  inAddress: (ply) => (ply === ends.usual ? null : ply),
  when: whenAnswered,
});
