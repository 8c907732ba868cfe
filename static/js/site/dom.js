export const byId = (id) => document.getElementById(id);

// Each element in `html` replaces the one with its id. Listeners of htmx's swap events find `context` in their `ctx`.
export function swapParts(html, context = {}) {
  return htmx.swap({ text: html, sourceElement: document.body, target: document.body, swap: "none", ...context });
}

// Writing the same text again would make a screen reader repeat it, and would clear a selection.
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export const siteName = () => document.querySelector('[property="og:site_name"]').content;
