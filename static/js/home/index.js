import { ask, byId, show } from "../site/line.js";
import { follow } from "../site/socket.js";

const probe = () => ask(document.querySelector("[rel=icon]").href, { method: "HEAD", cache: "no-store" });
follow(byId("socket").dataset.path, (message) => message.startsWith("{") || show(message), probe);
