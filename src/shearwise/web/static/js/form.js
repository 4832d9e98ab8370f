// The form, built from the member's declaration.
//
// `values` keeps each entry with the unit in which it was typed. Fields show it converted, so
// switching units back and forth never changes the member.

import { forms } from "./api.js";
import { byId, capital, fill, html, symbol } from "./dom.js";
import { bare, forField, unitOf, withUnit } from "./units.js";

const STRENGTHS = { fck: "Characteristic", fc: "Measured" };
export const CHECKS = ["demand", "beta"];

const control = (name) => byId(`field-${name}`);

export class Form {
  constructor(member, values, onChange) {
    Object.assign(this, { member, values, onChange });
    this.names = [...member.required, ...member.optional, ...CHECKS];
    this.strength = values.fc && !values.fck ? "fc" : "fck";
    const others = member.required.filter((name) => !(name in STRENGTHS));
    fill(byId("fields"),
      this.group("Member", others),
      this.group("Concrete", Object.keys(STRENGTHS), this.strengthSwitch()),
      this.group("Check", CHECKS),
      this.group("Optional", member.optional,
        html("span", { class: "muted" }, "Left empty, the grey value is assumed")));
    control("beta").placeholder = forms.default_beta;
    this.showValues();
  }

  group(title, names, extra) {
    return html("div", { class: "group", role: "group", "aria-label": title },
      html("header", {}, html("h3", {}, title), extra), names.map((name) => this.row(name)));
  }

  row(name) {
    const field = forms.fields[name];
    const attributes = {
      id: `field-${name}`,
      name,
      "aria-describedby": `error-${name}`,
      "aria-required": String(this.member.required.includes(name)),
      oninput: (event) => this.store(name, withUnit(name, event.target.value)),
      onchange: () => this.showValue(name),
    };
    const isChoice = field.choices.length > 0;
    const options = ["", ...field.choices].map((value) => html("option", { value }, value));
    return html("div", { class: "row", id: `row-${name}` },
      html("label", { for: attributes.id },
        html("span", { class: "symbol" }, !isChoice && symbol(field.symbol)), " ",
        html("span", {}, capital(field.label)),
        html("span", { class: "unseen", id: `spoken-unit-${name}` })),
      isChoice
        ? html("select", attributes, options)
        : html("div", { class: "entry" },
          html("input", { ...attributes, maxlength: 40, spellcheck: "false", autocapitalize: "off" }),
          html("span", { id: `unit-${name}`, "aria-hidden": "true" })),
      html("p", { class: "error", id: `error-${name}` }));
  }

  strengthSwitch() {
    return html("fieldset", { class: "segments small" },
      html("legend", { class: "unseen" }, "Kind of concrete strength"),
      Object.entries(STRENGTHS).map(([name, text]) => html("label", {},
        html("input", {
          type: "radio", name: "strength", value: name, checked: name === this.strength,
          onchange: () => this.set(name, this.values[this.strength] ?? ""),
        }),
        html("span", {}, text))));
  }

  store(name, text) {
    if (text) this.values[name] = text;
    else delete this.values[name];
    this.onChange();
  }

  /** Sets an input from outside its field. One kind of concrete strength replaces the other. */
  set(name, text) {
    if (name in STRENGTHS) {
      for (const each in STRENGTHS) delete this.values[each];
      this.strength = byId("form").elements.strength.value = name;
    }
    this.store(name, text);
    this.showValues();
  }

  showValue(name) {
    control(name).value = forField(name, this.values[name] ?? "");
  }

  showValues() {
    for (const name of this.names) {
      this.showValue(name);
      byId(`unit-${name}`)?.replaceChildren(unitOf(name));
      fill(byId(`spoken-unit-${name}`), unitOf(name) && ` in ${unitOf(name)}`);
    }
    for (const name in STRENGTHS) {
      byId(`row-${name}`).hidden = name !== this.strength && !this.values[name];
    }
  }

  showAssumed(assumed) {
    for (const name of this.member.optional) {
      const text = assumed[name] ? bare(name, assumed[name].value) : "";
      if (control(name).options) control(name).options[0].text = text && `(${text})`;
      else control(name).placeholder = text;
    }
  }

  /** Puts each problem at its field. Returns the field's name for each, or null if it has none. */
  showProblems(problems) {
    const places = problems.map(({ field }) => {
      if (!this.names.includes(field)) return null;
      return byId(`row-${field}`).hidden ? this.strength : field;
    });
    for (const name of this.names) {
      const problem = problems[places.indexOf(name)];
      byId(`error-${name}`).textContent = problem?.message ?? "";
      control(name).setAttribute("aria-invalid", String(Boolean(problem)));
    }
    return places;
  }
}
