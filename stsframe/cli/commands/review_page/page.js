"use strict";
// Records reach the page only as text nodes, never as markup.
const $ = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const percent = (share) => `${Math.round(100 * share)}%`;
const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
let view = "ask", question = null, state = {}, page = 0, picked = null, busy = false;

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child) => child));
  return element;
}

async function call(action, given) {
  let reply;
  busy = true;
  document.body.setAttribute("aria-busy", "true");
  try {
    const headers = { "Content-Type": "application/json" };
    reply = await (await fetch(action, { method: "POST", headers, body: JSON.stringify(given) })).json();
  } catch {
    reply = { error: "The review has ended. Earlier answers are saved: start it again to go on." };
  }
  busy = false;
  document.body.removeAttribute("aria-busy");
  $("#error").textContent = reply.error || "";
  return reply.error ? null : reply;
}

async function act(action, given) {
  const reply = await call(action, given);
  if (!reply) return;
  ({ question, state } = reply);
  showProgress();
  if (view === "groups") await showGroups(); else showQuestion();
}

function showProgress() {
  const [low, high] = state.precision || [];
  const facts = {
    [`Saved in ${state.file}`]: `${count(state.answers, "answer")}: ${state.yes} same, ${state.answers - state.yes} different`,
    "What they changed": `${count(state.turned, "link")} turned round`,
    "Precision": state.precision
      ? `${percent(low)} to ${percent(high)}, from ${count(state.audited, "audit answer")}`
      : "Not known yet: audit some pairs",
    "What is left": state.enough ? "More answers would change little" : `About ${count(state.doubts, "link")} may be wrong`,
  };
  $("#progress").replaceChildren(
    ...Object.entries(facts).map(([name, fact]) => make("div", {}, make("dt", {}, name), make("dd", {}, fact))));
  for (const button of all(".undo")) button.disabled = !state.undo;
}

function showQuestion() {
  for (const button of all("[data-same]")) button.disabled = !question;
  const titles = view === "audit"
    ? ["These were joined. Are they the same?", "No joined pair is left to audit."]
    : ["Are these the same?", "No question is left."];
  $("#title").textContent = titles[question ? 0 : 1];
  if (!question) return $("#pair").replaceChildren();
  const cell = (pieces) => make("td", { dir: "auto" },
    ...pieces.map(([text, differs]) => (differs && text.trim() ? make("mark", {}, text) : text)));
  const lines = question.lines.map(({ name, compared, mark, sides }) => make("tr", { className: compared ? "" : "other" },
    make("th", { scope: "row" }, name), cell(sides[0]), make("td", { className: "sign" }, mark), cell(sides[1])));
  const head = make("tr", {}, make("td", { className: "name" }), make("th", { scope: "col" }, question.called[0]),
    make("td", { className: "sign" }), make("th", { scope: "col" }, question.called[1]));
  const evidence = `The model's chance: ${percent(question.chance)}. ${question.evidence || ""}`;
  // An audit is answered without the model's opinion.
  $("#pair").replaceChildren(make("table", {}, make("thead", {}, head), make("tbody", {}, ...lines)),
    make("p", { className: "soft" }, view === "audit" ? "A random one of the joined pairs." : evidence));
}

async function showGroups() {
  const reply = await call("groups", { search: $("#search").value, page });
  if (!reply) return;
  const hint = picked === null ? "" : " Now choose the group to join it with; search if need be.";
  $("#count").textContent = `${count(reply.total, "group")}. Page ${page + 1} of ${reply.pages || 1}.${hint}`;
  $("#back").disabled = page === 0;
  $("#next").disabled = page + 1 >= reply.pages;
  const place = all("#groups button").indexOf(document.activeElement);
  $("#groups").replaceChildren(...reply.groups.map(showGroup));
  const buttons = all("#groups button");
  if (place >= 0) buttons[Math.min(place, buttons.length - 1)]?.focus();
}

function showGroup({ size, rows }) {
  const first = rows[0].row;
  const label = picked === null ? "Join with…" : picked === first ? "Cancel" : "Join with this";
  const join = () => {
    const other = picked;
    picked = other === null ? first : null;
    return other === null || other === first ? showGroups() : act("answer", { i: other, j: first, same: true });
  };
  const button = (text, onclick) => make("button", { onclick: () => busy || onclick() }, text);
  const action = state.two
    ? size > 1 && button("Not a match", () => act("take_out", { row: first }))
    : button(label, join);
  const shown = size > rows.length ? ", of which the least sure are shown" : "";
  return make("div", { className: "group" },
    make("div", { className: "row" }, make("h2", {}, count(size, "row") + shown), action),
    ...rows.map(({ row, number, text, confidence }) => make("div", { className: "member" },
      make("span", { className: "soft" }, `row ${number}`), make("span", { dir: "auto" }, text),
      make("span", { className: "soft" }, confidence === null ? "" : percent(confidence)),
      !state.two && size > 1 && button("Take out", () => act("take_out", { row })))));
}

function show(name) {
  view = name;
  for (const button of all("[data-view]")) button.setAttribute("aria-pressed", button.dataset.view === view);
  $("#asking").hidden = view === "groups";
  $("#listing").hidden = view !== "groups";
  return act("question", { audit: view === "audit" });
}

// A key that is pressed while the last answer is on its way must not answer an unseen question.
const on = (selector, work) => all(selector).forEach((button) => { button.onclick = () => busy || work(button); });
on("[data-view]", (button) => show(button.dataset.view));
on("[data-same]", (button) => act("answer",
  { i: question.i, j: question.j, same: JSON.parse(button.dataset.same), audit: view === "audit" }));
on(".undo", () => act("undo", { audit: view === "audit" }));
on("#back", () => { page -= 1; showGroups(); });
on("#next", () => { page += 1; showGroups(); });
let typing;
$("#search").oninput = () => { page = 0; clearTimeout(typing); typing = setTimeout(showGroups, 200); };
document.onkeydown = (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (event.target === $("#search")) {
    if (event.key === "Escape") $("#search").blur();
  } else if (event.key === "/" && view === "groups") {
    event.preventDefault();
    $("#search").focus();
  } else {
    all("[data-key]").find((button) => button.dataset.key === event.key.toLowerCase() && button.offsetParent)?.click();
  }
};
show("ask");
