// Building elements. Strings become text nodes, so nothing that a user wrote is read as markup.

export const byId = (id) => document.getElementById(id);

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(element.style, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

export const html = (tag, attributes = {}, ...children) =>
  build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const fill = (element, ...children) => element.replaceChildren(...present(children));

export const capital = (text) => text[0].toUpperCase() + text.slice(1);

export const list = (className, items) =>
  items.length > 0 && html("ul", { class: className }, items.map((item) => html("li", {}, item)));

export const legend = (entries) =>
  html("ul", { class: "legend", "aria-hidden": "true" },
    entries.filter(Boolean).map(([key, text]) => html("li", {}, html("i", { class: key }), text)));

/** Gives a select these [value, text] options, without disturbing it if it has them already. */
export function setOptions(select, options) {
  const current = [...select.options].map((option) => [option.value, option.text]);
  if (JSON.stringify(current) === JSON.stringify(options)) return;
  fill(select, options.map(([value, text]) => html("option", { value }, text)));
}

/** A symbol with its subscripts: fck, or lf/df. */
export function symbol(text, lower = (rest) => html("sub", {}, rest)) {
  return text.split("/").map((part, index) =>
    [index > 0 && "/", part[0], part.length > 1 && lower(part.slice(1))]);
}
