// Keeps the position in the address, so that a reload, Back and a change of language all find it.
import { currentUrl, setUrl } from "../site/url.js";

const form = document.querySelector(".set-up form");

form.addEventListener("change", () => {
  const cells = (colour) => [...form.querySelectorAll(`.grid [value=${colour}]:checked`)].map((input) => input.name);
  const position = ["light", ...cells("light"), "dark", ...cells("dark"), "turn", form.elements.turn.value].join(" ");
  const options = [...form.querySelectorAll("[type=hidden]")].map(({ name, value }) => [name, value]);
  setUrl(`${currentUrl().pathname}?${new URLSearchParams([...options, ["position", position]])}`);
});
