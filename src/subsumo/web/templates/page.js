
// The page: taking cases in, showing one, and sending the results out.

const AUTOMATIC = "/"; // No model or index can have this name.
const reviews = [];
const view = byId("view");
let current;
let asked = 0;
let running = 0;

function say(english, chinese = english) {
  const message = byId("message").content.firstElementChild.cloneNode(true);
  [message.firstChild.textContent, message.lastChild.textContent] = [english, chinese];
  byId("messages").append(message);
}

// An event handler that shows that it is working, and why it failed.
const action = (work) => async (event) => {
  event?.preventDefault();
  byId("messages").replaceChildren();
  byId("working").hidden = !++running;
  try {
    await work(event);
  } catch (error) {
    say(error.message, error.chinese);
  } finally {
    byId("working").hidden = !--running;
  }
};

function question({ id, text }) {
  const choice = (name) => (byId(name).value === AUTOMATIC ? null : byId(name).value);
  return { id, text, model: choice("model"), precedents: choice("precedents") };
}

async function show(review) {
  const turn = ++asked;
  const level = view.querySelector(".switch [aria-pressed=true]")?.value;
  current = review;
  view.inert = true;
  paint();
  let html = "";
  try {
    html = await (await call("view", question(review))).text();
  } finally {
    if (turn === asked) {
      view.innerHTML = html; // The server has escaped every text in it.
      view.inert = false;
      if (html) {
        chooseFirstArticle(view.firstElementChild);
        if (view.querySelector(`.switch [value="${level}"]`)) chooseLevel(view.firstElementChild, level);
      }
      paint();
    }
  }
}

function paint() {
  const label = (review) => `${review.decisions.size ? "✓ " : ""}${review.id}`;
  byId("cases").replaceChildren(...reviews.map((review) => new Option(label(review), "", false, review === current)));
  byId("reviewed").textContent = toExport().length;
  byId("export").disabled = !reviewed().length;
  byId("report").disabled = view.inert || !view.firstElementChild;
  byId("desk").hidden = false;
  if (!view.inert) current.paint(view);
}

const reviewed = () => reviews.filter((review) => review.decisions.size);
const pending = () => reviews.filter((review) => review.isPending);
// Each case is exported once, so that the files can be trained on together. With nothing new, all go again.
const toExport = () => (pending().length ? pending() : reviewed());

function take(given, isPasted) {
  const same = reviews.find((review) => review.text === given.text && (isPasted || review.id === given.id));
  return same ?? reviews[reviews.push(new Review(given)) - 1];
}

async function takeFiles(files) {
  let first;
  for (const file of files) {
    try {
      const { documents, warnings } = await readFile(file);
      const taken = documents.map((given) => take(given));
      first ??= taken[0];
      warnings.forEach((warning) => say(warning));
    } catch (error) {
      say(error.message, error.chinese);
    }
  }
  if (first) await show(first);
}

function takeExample(button) {
  return show(take({ id: button.textContent, text: button.value }));
}

function labelOptions() {
  for (const option of document.querySelectorAll("option[data-en]")) {
    option.text = option.dataset[document.documentElement.lang];
  }
}

// The local time, as in 2024-03-09 14:05:59.
const now = () => new Date().toLocaleString("sv");

async function start() {
  const offer = await (await call("models")).json();
  byId("model").append(...offer.models.map((name) => new Option(name)));
  byId("precedents").append(...offer.precedents.map((name) => new Option(name)));
  byId("precedents").parentElement.hidden = !offer.precedents.length;
  if (offer.default_model) {
    byId("model").firstElementChild.remove();
    byId("model").value = offer.default_model;
  }
  const language = offer.languages.includes(document.documentElement.lang) ? document.documentElement.lang : offer.languages[0];
  const example = document.querySelector(`.examples [lang="${language}"]`);
  if (example && !current) await takeExample(example);
}

byId("ask").onsubmit = action(() => show(take({ id: now(), text: byId("text").value }, true)));
byId("text").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) byId("ask").requestSubmit();
};
byId("open").onclick = () => byId("files").click();
byId("files").onchange = action(({ target }) => takeFiles([...target.files]).finally(() => (target.value = "")));
byId("cases").onchange = action(({ target }) => show(reviews[target.selectedIndex]));
byId("model").onchange = byId("precedents").onchange = action(() => current && show(current));
byId("report").onclick = action(() => download("report", question(current), `${current.id}.html`));
byId("export").onclick = action(async () => {
  const sent = new Map(toExport().map((review) => [review, review.changes]));
  await download("cases", [...sent.keys()], `cases ${now()}.jsonl`);
  sent.forEach((changes, review) => (review.exportedChanges = changes));
  paint();
});
byId("unlock").onsubmit = action(({ target }) => {
  token = target.token.value;
  return start();
});
for (const button of document.querySelectorAll(".examples button")) {
  button.onclick = action(() => takeExample(button));
}

view.onclick = ({ target }) => {
  const button = target.closest(".decide button, .accept-all, .added button");
  if (!button) return;
  if (button.matches(".accept-all")) {
    for (const { dataset } of view.querySelectorAll(".suggested .card")) {
      if (!dataset.decision) current.decide(dataset.id, "accepted");
    }
  } else if (button.matches(".added button")) {
    current.decide(button.value);
    view.querySelector(".add input").focus();
  } else {
    const { id, decision } = button.closest(".card").dataset;
    current.decide(id, decision === button.value ? undefined : button.value);
  }
  paint();
};
view.onsubmit = action(async ({ target }) => {
  const [review, typed] = [current, target.article.value];
  target.reset();
  for (const article of await (await call(`ids?typed=${encodeURIComponent(typed)}`)).json()) {
    review.decide(article, "accepted");
  }
  paint();
});

const hasFiles = (event) => event.dataTransfer.types.includes("Files");
document.ondragover = (event) => {
  if (hasFiles(event)) event.preventDefault();
  byId("ask").classList.toggle("dropping", hasFiles(event));
};
document.ondragleave = () => byId("ask").classList.remove("dropping");
document.ondrop = (event) => {
  document.ondragleave();
  if (hasFiles(event)) action(() => takeFiles([...event.dataTransfer.files]))(event);
};
window.addEventListener("beforeunload", (event) => {
  if (pending().length) event.preventDefault();
});

new MutationObserver(labelOptions).observe(document.documentElement, { attributeFilter: ["lang"] });
document.documentElement.lang = navigator.language.startsWith("zh") ? "zh" : "en";
action(start)();
