import "../board/turning.js";
import { showDates } from "../site/dates.js";
import { byId } from "../site/dom.js";
import { swapAndLockMoved } from "../site/layout_shift.js";
import { connect } from "../site/live_page.js";
import { syncTime } from "../site/server_time.js";

connect({ swap: (html) => swapAndLockMoved(html).then(showDates), titleAlert: "#waiting em", maxSilence: 115_000 });
syncTime(Number(byId("socket").dataset.now));
showDates();
