
// Taking in pasted text and files, with their progress and what was skipped. The rest of the page stays usable.

// Cases a request. Few enough that the progress moves, and that a stop is quick.
const BATCH = 10;
// After these, the next file would fail in the same way.
const FATAL = [undefined, 401, 507];
const progress = byId("progress");
let intake = Promise.resolve();
let tally;

const chosenModel = () => byId("model").value || null;

async function takeText(name, text) {
  const { added, problems } = await store.add([{ name, text: text.toWellFormed() }], chosenModel());
  if (problems.length) throw new Refusal(problems[0]);
  location.hash = `#/case/${added[0].number}`;
}

// Files that are dropped meanwhile wait their turn.
function takeFiles(kind, files, answers = {}) {
  const taken = intake.then(() => takeAll(kind, files, answers));
  intake = taken.catch(say);
}

async function takeAll(kind, files, answers) {
  const address = location.hash;
  tally = { added: 0, known: 0, skipped: 0, numbers: [], isStopped: false };
  // What the last files left goes, but for questions that are still open.
  if (!Object.keys(answers).length) for (const row of byId("problems").querySelectorAll(":scope > :not(:has(form))")) row.remove();
  showProgress(true);
  progress.scrollIntoView({ block: "nearest" });
  try {
    for (const [done, own] of files.entries()) {
      if (tally.isStopped) break;
      const report = (share) => {
        const values = { name: own.name, file: done + 1, files: files.length, added: tally.added };
        progress.querySelector("[role=status]").replaceChildren(phrase("reading", values));
        Object.assign(progress.querySelector("progress"), { max: files.length, value: done + share });
      };
      report(0);
      await takeFile(kind, own, answers, report);
    }
  } finally {
    progress.querySelector("[role=status]").replaceChildren(phrase("read", tally));
    showProgress(false);
    if (kind !== "cases") await refreshLibrary();
  }
  if (kind === "cases" && tally.numbers.length) {
    // One case needs no summary. Someone who has gone on working meanwhile is left where they are.
    progress.hidden = tally.numbers.length === 1 && !byId("problems").firstChild;
    const isWanted = tally.numbers.length === 1 || !current;
    if (location.hash === address && isWanted) location.hash = `#/case/${tally.numbers.at(-1)}`;
  }
}

async function takeFile(kind, own, answers, report) {
  const note = ({ added = [], problems }) => {
    for (const { is_new, number } of added) {
      tally[is_new ? "added" : "known"] += 1;
      tally.numbers.push(number);
    }
    for (const problem of problems) showProblem(problem, (answer) => takeFiles(kind, [own], { ...answers, ...answer }));
  };
  const query = new URLSearchParams({ name: own.name, ...answers });
  try {
    if (reasonToSkip(own)) return note({ problems: [reasonToSkip(own)] });
    const content = await own.file.arrayBuffer().catch(() => Promise.reject(new Refusal(words("unopened", own), 422)));
    if (kind === "statutes") return note(await callForJson(`workspace/statutes?${query}`, new Blob([content])));
    const { items, problems } = await callForJson(`page/read/${kind}?${query}`, new Blob([content]));
    note({ problems });
    for (let at = 0; at < items.length && !tally.isStopped; at += BATCH) {
      const batch = items.slice(at, at + BATCH);
      note(await (kind === "cases" ? store.add(batch, chosenModel()) : callForJson("workspace/precedents", { items: batch })));
      report((at + batch.length) / items.length);
      if (kind === "cases") await refreshList();
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    note({ problems: [error.en.includes(own.name) ? error : words("about", { name: own.name, message: error })] });
    tally.isStopped ||= FATAL.includes(error.status);
  }
}

function showProgress(isRunning) {
  progress.hidden = false;
  progress.querySelector("progress").hidden = byId("stop").hidden = !isRunning;
  byId("dismiss").hidden = isRunning;
}

function showProblem(problem, readAgain) {
  const { is_skipped = true, question } = problem;
  const row = element("div", { className: is_skipped ? "warning" : "warning remark" }, both(problem));
  tally.skipped += is_skipped;
  byId("problems").append(row);
  if (!question) return;
  byId("problems").prepend(row);
  const field = question.choices.length
    ? element("select", {}, ...question.choices.map((choice) => new Option(choice, choice)))
    : element("input", { required: true, maxLength: 200 });
  const label = element("label", {}, phrase(question.option), " ", field);
  row.append(element("form", { className: "controls" }, label, element("button", {}, phrase("again"))));
  row.onsubmit = (event) => {
    event.preventDefault();
    row.remove();
    readAgain({ [question.option]: field.value });
  };
}

byId("stop").onclick = () => (tally.isStopped = true);
byId("dismiss").onclick = () => {
  progress.hidden = true;
  byId("problems").replaceChildren();
};
byId("ask").onsubmit = action(async () => {
  await takeText(localTime(), byId("text").value);
  byId("text").value = "";
});
byId("text").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) byId("ask").requestSubmit();
};
on(byId("ask"), "click", ".examples button", ({ textContent, value }) => takeText(textContent, value));

let pickedKind = "cases";
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-pick]");
  if (!button) return;
  pickedKind = button.value;
  byId(button.dataset.pick).click();
});
byId("files").onchange = byId("folder").onchange = ({ target }) => {
  takeFiles(pickedKind, chosenFiles(target.files));
  target.value = "";
};

// On the library's screen, a file goes to the panel that it is dropped on. Anywhere else it is a case.
const dropZone = ({ target }) =>
  byId("library").querySelector("[data-drop]")?.checkVisibility() ? target.closest("[data-drop]") : document.body;
const hasFiles = (event) => event.dataTransfer.types.includes("Files");
document.ondragleave = () => document.querySelector(".dropping")?.classList.remove("dropping");
document.ondragover = (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  document.ondragleave();
  dropZone(event)?.classList.add("dropping");
  event.dataTransfer.dropEffect = dropZone(event) ? "copy" : "none";
};
document.ondrop = (event) => {
  document.ondragleave();
  if (!hasFiles(event)) return;
  const zone = dropZone(event);
  action(async () => zone && takeFiles(zone.dataset.drop ?? "cases", await droppedFiles(event.dataTransfer)))(event);
};
