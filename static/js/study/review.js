import "../board/turn.js";
import { stepThrough } from "../board/steps.js";

stepThrough({ lastPly: () => Number(document.querySelector("[data-plies]").dataset.plies) });
