import "../room/stage.js";
import { connect } from "../site/live_page.js";

connect({});
