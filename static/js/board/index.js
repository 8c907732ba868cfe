import "./taps.js";
import "./drag.js";
import "./keyboard.js";
import "./turning.js";
import "./turning_hint.js";
import { enableAlerts } from "../site/alerts.js";
import { byId } from "../site/dom.js";
import { persistCheckbox } from "../site/saved_checkbox.js";

enableAlerts();
persistCheckbox(byId("numerals"));
