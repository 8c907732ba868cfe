import { byId } from "../site/dom.js";
import { persistCheckbox } from "../site/saved_checkbox.js";

persistCheckbox(byId("facing"));
