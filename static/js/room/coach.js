// A warning that has been seen counts as help, even if the coach is turned off before the move.
import { byId } from "../site/dom.js";
import { persistCheckbox } from "../site/saved_checkbox.js";

const coach = persistCheckbox(byId("coach"));
let wasOn = false;

coach?.addEventListener("change", () => (wasOn = true));
document.addEventListener("turn:new", () => (wasOn = false));
document.addEventListener("turn:sending", ({ detail: fields }) => wasOn && fields.set("coach", "on"));
