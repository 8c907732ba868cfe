import "./taps.js";
import "./drag.js";
import "./keyboard.js";
import { enableAlerts } from "../site/alerts.js";

enableAlerts();
