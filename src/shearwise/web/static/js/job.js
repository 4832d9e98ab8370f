// One job on the server: its progress, and then its files or the reason that there are none.

import { forms, get, post, upload } from "./api.js";
import { byId, capital, fill, html, list } from "./dom.js";
import { proposals } from "./proposals.js";

const POLL_MILLISECONDS = 250;
const STATES = { running: "Running", done: "Done", refused: "Needs a change", crashed: "Failed", cancelled: "Cancelled" };
const FILES = { results: "Download the results", report: "Open the report", study: "Download all files (.zip)" };
const BULK_NOTICE = "The learned design value is not code compliance. Columns marked “unchecked” "
  + "hold equations that no outside value confirms.";

const count = (number) => number.toLocaleString("en");

/** Of the whole study, whose steps are named as in "3/9 Tuning the leaders". */
function shareDone({ step, done, total }) {
  const [, number, steps] = /^(\d+)\/(\d+)/.exec(step) ?? [];
  return steps ? (number - 1 + (total > 0 ? done / total : 0)) / steps : 0;
}

function summaryOf({ assessed, failed, skipped, warnings, problems }) {
  const reasons = Object.entries(problems).map(([place, reason]) => `${capital(place)}: ${reason}`);
  if (failed > reasons.length) reasons.push("The column “problem” of the results has the others.");
  return [
    html("p", { class: "answer" }, `Rows: ${count(assessed)} assessed, ${count(failed)} failed`,
      skipped > 0 && `, ${count(skipped)} skipped as notes or totals`, "."),
    list("warnings", [...reasons,
      ...Object.entries(warnings).map(([warning, rows]) => `In ${count(rows)} of them: ${warning}.`)]),
    html("p", { class: "muted" }, BULK_NOTICE),
  ];
}

export class JobPanel {
  constructor(task, onAnswer) {
    Object.assign(this, { task, onAnswer, panel: byId(`${task}-job`), status: null, isCancelled: false });
    // These stay in place while the job runs, so that focus and announcements are not disturbed.
    this.title = html("h2");
    this.badge = html("span", { class: "status", role: "status" });
    this.step = html("span");
    this.bar = html("progress", { "aria-label": "Progress" });
    const cancel = html("button", { type: "button", onclick: () => (this.isCancelled = true) }, "Cancel");
    this.progress = html("div", { class: "progress" }, this.step, this.bar, cancel);
    this.outcome = html("div", { "aria-live": "polite" });
    fill(this.panel, html("header", {}, this.title, this.badge), this.progress, this.outcome);
    const { id, name } = JSON.parse(sessionStorage.getItem(task)) ?? {};
    if (id) this.follow(name, get(`api/jobs/${id}`));
  }

  start(query, file) {
    if (this.status?.state === "running") {
      this.badge.textContent = "Still running: wait or cancel first";
    } else {
      this.isCancelled = false;
      this.show({ name: file.name, state: "running", step: "Sending the table" });
      this.follow(file.name, this.send(query, file));
    }
    this.panel.scrollIntoView({ block: "nearest" });
  }

  /** Its proposals were for the file chosen before. */
  dropRefusal() {
    if (this.status?.state !== "refused") return;
    this.panel.hidden = true;
    sessionStorage.removeItem(this.task);
  }

  async send(query, file) {
    if (file.size > forms.max_upload_bytes) {
      throw new Error(`The file is larger than ${forms.max_upload_bytes / 1e6} MB. Split it, or use the command line.`);
    }
    const content = await file.arrayBuffer().catch(() => {
      throw new Error("The file has changed or moved since it was chosen. Choose it again.");
    });
    return upload(`api/${this.task}?${query}`, content);
  }

  async follow(name, firstStatus) {
    try {
      let status = await firstStatus;
      sessionStorage.setItem(this.task, JSON.stringify({ id: status.id, name }));
      for (this.show(status); status.state === "running"; this.show(status)) {
        await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
        const address = `api/jobs/${status.id}`;
        status = await (this.isCancelled ? post(`${address}/cancel`) : get(address));
      }
    } catch (error) {
      sessionStorage.removeItem(this.task);
      this.show({ name, state: "crashed", problem: { message: error.message } });
    }
  }

  show(status) {
    const { name, state, step, problem, summary, notes = [], files = {} } = status;
    const isNews = state !== this.status?.state || notes.length !== (this.status.notes ?? []).length;
    this.status = status;
    this.panel.hidden = false;
    this.progress.hidden = state !== "running";
    this.step.textContent = step;
    if (this.task === "study") this.bar.value = shareDone(status);
    if (!isNews) return;

    this.title.textContent = `${this.task === "study" ? "Study" : "Assessment"} of ${name}`;
    this.badge.textContent = STATES[state];
    this.badge.classList.toggle("alert", Boolean(problem));
    if (state === "refused" && problem.message.includes("--")) byId("reading").open = true;
    fill(this.outcome,
      problem && html("p", { class: "notice" }, problem.message),
      summary && summaryOf(summary),
      list("warnings", Object.entries(status.skipped_steps ?? {}).map(([each, why]) => `Skipped (${each}): ${why}`)),
      html("div", { class: "actions" },
        state === "refused" && proposals(problem.message).map(({ text, options }) =>
          html("button", { type: "button", onclick: () => this.onAnswer(options) }, "Try with ", html("code", {}, text))),
        Object.entries(files).map(([label, href], index) => html("a", {
          href, class: index === 0 ? "button primary" : "button", target: label === "report" && "_blank",
        }, FILES[label]))),
      notes.length > 0 && [html("h3", {}, "How the file was read"), list("remarks", notes)]);
  }
}
