// The page of `loopless exercise play`. Workbench.java describes the requests and their answers.

const byId = (id) => document.getElementById(id);
const grammar = byId("grammar");
const text = byId("text");

/** What the file held when it was last read or written; undefined if it does not exist. */
let saved;
/** The grammar that the page opened with or last saved, which leaving would not lose. */
let kept = "";

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function badge(id, label, tone = "") {
  byId(id).textContent = label;
  byId(id).className = `badge ${tone}`;
}

/** The server's answer, or undefined after showing why there is none. */
async function ask(action) {
  try {
    const response = await fetch(action, {
      method: "POST",
      headers: { "Loopless-Key": location.hash.slice(1) },
      body: JSON.stringify({ grammar: grammar.value, text: text.value, saved }),
    });
    if (response.ok) return await response.json();
    byId("trouble").textContent = await response.text();
  } catch {
    byId("trouble").textContent = "loopless does not answer. Copy your work, and start it again.";
  }
}

/**
 * Gives a function that asks once typing has paused. One request is out at a time, and an answer is
 * dropped if the typing has gone on since.
 */
function whenIdle(action, pause, show) {
  let timer, busy = false, outdated = false;
  async function send() {
    if (busy) return;
    busy = true;
    outdated = false;
    const answer = await ask(action);
    busy = false;
    if (outdated) schedule();
    else if (answer) show(answer);
  }
  function schedule() {
    outdated = true;
    clearTimeout(timer);
    timer = setTimeout(send, pause);
  }
  return schedule;
}

/** A railroad diagram's track, made of the parts that railroad.js defines. */
function track({ kind, label, parts }) {
  const inner = parts.map(track);
  switch (kind) {
    case "SEQUENCE": return inner.length ? Sequence(...inner) : Skip();
    case "CHOICE": return Choice(0, ...inner);
    case "OPTIONAL": return Optional(inner[0]);
    case "ZERO_OR_MORE": return ZeroOrMore(inner[0]);
    case "ONE_OR_MORE": return OneOrMore(inner[0]);
    case "RULE": return NonTerminal(label);
    case "TERMINAL": return Terminal(label);
  }
}

function diagram({ rule, track: shape }) {
  return element("div", "", element("h3", "", rule), Diagram(track(shape)).format(8, 2).toSVG());
}

function token({ type, text: written }) {
  const visible = written.replaceAll("\n", "↵").replaceAll("\t", "⇥").replaceAll(" ", "·");
  return element("span", "token", visible, element("small", "", type));
}

/** A tree is shrunk to fit, unless that would make it too small to read. */
function tree(svg) {
  const picture = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  picture.classList.toggle("wide", picture.getAttribute("width") > 1.6 * byId("trees").clientWidth);
  return picture;
}

function showAnalysis(analysis) {
  byId("grammar-messages").textContent = analysis.grammarMessages;
  // While a rule is half typed, the last good pictures stay, faded.
  byId("diagrams").classList.toggle("stale", !analysis.diagrams.length);
  if (analysis.diagrams.length) byId("diagrams").replaceChildren(...analysis.diagrams.map(diagram));
  for (const id of ["tokens", "trees", "text-messages"]) byId(id).classList.toggle("stale", !analysis.runs);
  if (!analysis.runs) return badge("reading", "the grammar has errors");
  byId("tokens").replaceChildren(...analysis.tokens.map(token));
  byId("trees").replaceChildren(...analysis.trees.map(tree));
  byId("text-messages").textContent = analysis.textMessages;
  const count = analysis.trees.length;
  badge("reading", ["rejected", "accepted", "ambiguous"][count], count === 1 ? "good" : "bad");
}

function showVerdict(verdict) {
  badge("verdict", verdict.passed ? "passed" : "failed", verdict.passed ? "good" : "bad");
  byId("feedback").textContent = verdict.feedback;
  byId("feedback").classList.remove("stale");
  byId("witnesses").replaceChildren(
    ...verdict.texts.map((witness) => tryButton(witness, `Try ${JSON.stringify(witness.slice(0, 60))}`)));
}

const analyse = whenIdle("analyse", 120, showAnalysis);
const check = whenIdle("check", 700, showVerdict);

function tryButton(example, label = example) {
  const button = element("button", "text", label);
  button.onclick = () => {
    text.value = example;
    analyse();
  };
  return button;
}

/** The server has escaped the task's own HTML. Its examples become buttons. */
function showTask(html) {
  byId("task").innerHTML = html;
  for (const [tag, heading] of [["accept", "Must be accepted"], ["reject", "Must be rejected"]]) {
    for (const code of byId("task").querySelectorAll(`code.language-${tag}`)) {
      const buttons = code.textContent.split("\n").slice(0, -1).map((line) => tryButton(line));
      code.parentElement.replaceWith(element("div", `examples ${tag}`, element("h3", "", heading), ...buttons));
    }
  }
}

function offerHints(hints) {
  byId("hint").hidden = !hints.length;
  byId("hint").onclick = () => {
    byId("hints").append(element("li", "", hints.shift()));
    offerHints(hints);
  };
}

function showWhetherSaved() {
  byId("save").disabled = grammar.value === saved;
  byId("save").textContent = grammar.value === saved ? "Saved" : "Save";
}

function grammarChanged() {
  byId("trouble").textContent = "";
  byId("lines").textContent = grammar.value.split("\n").map((_, index) => index + 1).join("\n");
  showWhetherSaved();
  badge("verdict", "checking…");
  byId("feedback").classList.add("stale");
  analyse();
  check();
}

async function save() {
  const answer = await ask("save");
  if (!answer) return;
  saved = kept = answer.saved;
  byId("trouble").textContent = "";
  showWhetherSaved();
}

// A restarted server has another key, and a browser does not reload for that part of an address.
addEventListener("hashchange", () => (grammar.disabled ? location.reload() : grammarChanged()));

const opening = await ask("open");
if (opening) {
  document.title = `${opening.title} · loopless`;
  byId("title").textContent = opening.title;
  byId("file").textContent = opening.file;
  showTask(opening.task);
  offerHints(opening.hints);
  saved = opening.saved;
  grammar.value = opening.grammar;
  kept = grammar.value;
  grammar.disabled = false;
  text.value = opening.text;

  grammar.oninput = grammarChanged;
  grammar.onscroll = () => (byId("lines").scrollTop = grammar.scrollTop);
  text.oninput = analyse;
  byId("save").onclick = save;
  addEventListener("keydown", (event) => {
    if ((event.ctrlKey || event.metaKey) && event.key === "s") {
      event.preventDefault();
      save();
    }
  });
  addEventListener("beforeunload", (event) => {
    if (grammar.value !== kept) event.preventDefault();
  });
  grammarChanged();
}
