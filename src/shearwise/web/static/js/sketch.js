// A drawing of each member, not to scale. The input in hand lights up; a click goes to its field.

import { forms } from "./api.js";
import { byId, fill, svg, symbol } from "./dom.js";

const path = (className, d) => svg("path", { class: className, d });
const box = (className, x, y, width, height) => svg("rect", { class: className, x, y, width, height });
const dot = (className, cx, cy, r) => svg("circle", { class: className, cx, cy, r });
const caption = (x, y, text) => svg("text", { class: "caption", x, y }, text);
const repeat = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const down = (x, y) => path("load", `M${x} ${y - 20}v19m-4 -7l4 7l4 -7`);

function mark(name, x, y, ...lines) {
  const text = forms.fields[name].symbol;
  const lower = (rest) => svg("tspan", { dy: 3, class: "lower" }, rest);
  return svg("g", { class: "mark", "data-input": name, onclick: () => byId(`field-${name}`).focus() },
    lines, svg("text", { x, y }, symbol(text, lower)));
}

/** Dimension lines, with an oblique stroke at each end. `side` is where the symbol goes. */
const stroke = (x, y) => `M${x - 2.5} ${y + 2.5}l5 -5`;
const across = (name, x1, x2, y, side = -1) =>
  mark(name, (x1 + x2) / 2, y + (side < 0 ? -5 : 13), path("line",
    `M${x1} ${y}H${x2}M${x1} ${y - 4}v8M${x2} ${y - 4}v8${stroke(x1, y)}${stroke(x2, y)}`));
const upright = (name, y1, y2, x, side = 9) =>
  mark(name, x + side, (y1 + y2) / 2 + 4, path("line",
    `M${x} ${y1}V${y2}M${x - 4} ${y1}h8M${x - 4} ${y2}h8${stroke(x, y1)}${stroke(x, y2)}`));
const leader = (name, x, y, toX, toY) =>
  mark(name, x, y, path("line", `M${x} ${toY > y ? y + 5 : y - 11}L${toX} ${toY}`));

const fibres = (x, y, columns, rows) => repeat(columns * rows, (index) => {
  const [left, top] = [x + (index % columns) * 19 + (index * 7) % 6, y + Math.floor(index / columns) * 14];
  return path("fibre", `M${left} ${top}l${7 * Math.cos(index * 2.4)} ${5 * Math.sin(index * 2.4)}`);
});

function beam(hasFibres) {
  return [
    box("concrete", 8, 50, 232, 58),
    hasFibres && fibres(18, 60, 12, 3),
    path("crack", "M50 108l9 -13l16 -8l9 -12l18 -8l10 -12"),
    path("steel", "M13 99H235"),
    box("plate", 112, 46, 24, 4), down(124, 46),
    [32, 216].map((x) => [box("plate", x - 12, 108, 24, 4), path("support", `M${x} 112l-7 11h14z`)]),
    across("a", 32, 124, 20),
    leader("rho", 172, 126, 166, 101),
    dot("stone", 186, 68, 4), leader("dg", 204, 36, 189, 65),
    box("concrete", 268, 50, 36, 58), [276, 286, 296].map((x) => dot("bar", x, 99, 2.6)),
    across("b", 268, 304, 40), upright("d", 50, 99, 314), upright("h", 50, 108, 336),
    hasFibres
      ? [across("av", 44, 112, 41), across("span", 32, 216, 138, 1), leader("lf", 160, 36, 154, 60)]
      : [across("w_support", 20, 44, 131, 1), mark("w_load", 150, 40, path("line", "M112 38h24m0 -4v8m-24 0v-8"))],
    caption(286, 126, "section"),
  ];
}

function slab(values) {
  const shape = values.shape ?? (values.c2 ? "rectangle" : "square");
  const half = shape === "rectangle" ? 21 : 13;
  return [
    box("concrete", 8, 50, 184, 38), box("concrete", 82, 88, 36, 36),
    values.vf && fibres(18, 66, 9, 2),
    path("crack", "M82 88l-22 -13l-12 -12l-20 -13M118 88l22 -13l12 -12l20 -13"),
    path("steel", "M12 58H188"), down(18, 50), down(182, 50), path("axis", "M100 16V128"),
    across("rs", 100, 182, 22), across("c", 82, 118, 134, 1),
    upright("d", 58, 88, 202), upright("h", 50, 88, 224),
    leader("rho", 66, 34, 70, 56), dot("stone", 166, 77, 3.5), leader("dg", 166, 112, 166, 81),
    values.vf && leader("lf", 34, 112, 38, 82),
    box("concrete", 248, 28, 96, 96), dot("crack", 296, 76, 45),
    shape === "circle" ? dot("column", 296, 76, 14) : box("column", 283, 76 - half, 26, 2 * half),
    across("c", 283, 309, 68 - half), shape !== "circle" && upright("c2", 76 - half, 76 + half, 316, 10),
    caption(296, 142, "plan"),
  ];
}

function wall() {
  return [
    box("concrete", 62, 42, 104, 86), box("column", 62, 42, 15, 86), box("column", 151, 42, 15, 86),
    repeat(4, (index) => path("mesh", `M${90 + index * 16} 44v84M64 ${58 + index * 18}h100`)),
    path("crack", "M80 52l18 20l16 10l14 22l20 18"), box("plate", 52, 128, 124, 5),
    path("axis", "M62 42V22"), path("load", "M38 26h23m-7 -4l7 4l-7 4"),
    mark("n", 126, 24, down(114, 41)),
    upright("hw", 42, 128, 184, 13), upright("shear_span", 26, 128, 30, -16),
    across("lw", 62, 166, 141, 1), leader("rho_v", 148, 30, 138, 50), leader("rho_h", 48, 82, 66, 94),
    box("concrete", 244, 72, 62, 14), [226, 306].map((x) => box("column", x, 62, 18, 34)),
    [231, 239, 311, 319].map((x) => [68, 90].map((y) => dot("bar", x, y, 1.8))),
    across("l_be", 226, 244, 52), upright("b_be", 62, 96, 331, 12), mark("tw", 284, 63, path("line", `M270 58V92${stroke(270, 72)}${stroke(270, 86)}`)),
    leader("rho_be", 240, 120, 235, 93), caption(284, 142, "section"),
  ];
}

const DRAWINGS = { beam: () => beam(false), "sfrc-beam": () => beam(true), slab, wall };

export function drawSketch(member, values) {
  const label = `Sketch, not to scale: ${member.label}, with its dimensions`;
  fill(byId("sketch"),
    svg("svg", { viewBox: "0 0 354 160", role: "img", "aria-label": label }, DRAWINGS[member.name](values)));
  lightUp(document.activeElement?.name);
}

export function lightUp(name) {
  for (const each of byId("sketch").querySelectorAll(".mark")) {
    each.classList.toggle("lit", each.dataset.input === name);
  }
}
