// The least value of one input that carries the demand.

import { forms } from "./api.js";
import { byId, fill, html, list, setOptions } from "./dom.js";
import { digits, inUnits, unitOf, withUnit } from "./units.js";

export function offerSizing(member) {
  const names = [...member.required, ...member.optional].filter((name) => forms.fields[name].can_be_sized);
  setOptions(byId("solve"), [["", "choose an input"], ...names.map((name) => [name, forms.fields[name].label])]);
  setOptions(byId("by"),
    [["design", "learned design value"], ["lower", "learned lower bound"], ...Object.entries(member.equations)]);
  resetStep();
}

/** A step belongs to one input in one unit. */
export function resetStep() {
  byId("step").value = "";
  fill(byId("step-unit"), byId("solve").value && `(${unitOf(byId("solve").value)})`);
}

export function sizingRequest() {
  const solve = byId("solve").value;
  return solve ? { solve, by: byId("by").value, step: withUnit(solve, byId("step").value) || null } : {};
}

export function showSizing({ sizing, assessment }, useValue) {
  const place = byId("sizing");
  if (sizing === null) {
    const missing = assessment.demand_kn === null ? "Give a shear demand in the form." : "Choose an input.";
    fill(place, html("p", { class: "muted" }, `${missing} The other inputs stay as they are typed.`));
  } else if (sizing.message) {
    fill(place, html("p", { class: "notice" }, sizing.message));
  } else {
    const { solve, value, found, summary, warnings } = sizing;
    const answer = found && `${digits(inUnits(solve, value), 8)} ${unitOf(solve)}`;
    fill(place,
      html("p", { class: found ? "answer" : "notice" }, summary),
      list("remarks", warnings),
      found && html("button", { type: "button", onclick: () => useValue(solve, answer.replace(" ", "")) },
        `Use ${solve} = ${answer}`));
  }
}
