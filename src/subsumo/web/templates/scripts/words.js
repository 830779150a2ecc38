
// Building elements, and saying things in both languages. A user's text only ever becomes a text node.

const byId = (id) => document.getElementById(id);

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Like replaceChildren, but a child that has not changed stays in place, so a click on it is not lost.
function updateChildren(parent, children) {
  const old = new Map([...parent.children].map((child) => [child.outerHTML, child]));
  const wanted = new Set(children.map((child) => old.get(child.outerHTML) ?? child));
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  for (const [place, child] of [...wanted].entries()) {
    if (parent.children[place] !== child) parent.insertBefore(child, parent.children[place]);
  }
}

function markIf(link, isCurrent) {
  if (isCurrent) link.setAttribute("aria-current", "page");
  else link.removeAttribute("aria-current");
}

// Words are {en, zh}. The style sheet shows one of the two.
function both({ en, zh }) {
  return element("span", {}, element("span", { className: "en" }, en), element("span", { className: "zh" }, zh));
}

// The words of one of the page's phrases. A value is a number, a text, or words.
function words(name, values = {}) {
  const phrase = byId("phrases").content.querySelector(`[data-name="${name}"]`);
  const filled = (language) =>
    (phrase.querySelector(`.${language}`) ?? phrase).textContent.replace(
      /\{(\w+)\}/g,
      (_, key) => values[key][language] ?? values[key].toLocaleString("en"),
    );
  return { en: filled("en"), zh: filled("zh") };
}

const phrase = (name, values) => both(words(name, values));

// An option cannot hold two spans, so its text is set anew when the language changes.
function option(value, { en, zh }) {
  const made = new Option(document.documentElement.lang === "zh" ? zh : en, value);
  Object.assign(made.dataset, { en, zh });
  return made;
}

function labelOptions() {
  for (const own of document.querySelectorAll("option[data-en]")) {
    own.text = own.dataset[document.documentElement.lang];
  }
}

// The local time, as in 2024-03-09 14:05:59.
const localTime = (date = new Date()) => date.toLocaleString("sv");

// For a request that a newer one overtakes. Each call gives a test of whether that call is still the latest.
function turns() {
  let latest = 0;
  return () => {
    const own = ++latest;
    return () => own === latest;
  };
}

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
// Long enough for the next key of someone who is typing.
const TYPING_PAUSE = 150;
