// Plays a game from its start in a few seconds, and then follows it live.
import { goTo, wantedPly } from "../board/stepping.js";
import { byId } from "../site/dom.js";
import { room } from "./sync.js";

const [A_PLY, LONGEST] = [350, 6000];
const button = byId("catch-up");
let timer;

// The ply follows the clock, so a slow line skips positions and takes no longer.
function play() {
  const [startedAt, pace] = [Date.now(), Math.min(A_PLY, LONGEST / room().ply)];
  let ply = 0;
  clearInterval(timer);
  goTo(0);
  byId("board").scrollIntoView({ block: "nearest" });
  timer = setInterval(() => {
    const hasSteppedElsewhere = wantedPly() !== ply;
    if (!hasSteppedElsewhere) {
      ply = Math.min(room().ply, Math.round((Date.now() - startedAt) / pace));
      goTo(ply);
    }
    if (hasSteppedElsewhere || ply === room().ply) clearInterval(timer);
  }, Math.max(pace, A_PLY / 2));
}

const offer = () => (button.hidden = room().ply < 2);
button.addEventListener("click", play);
document.addEventListener("htmx:after:swap", offer);
offer();
