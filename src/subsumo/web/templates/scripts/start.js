
// Starting the page, and showing the screen that its address names.

async function showScreen() {
  const [, name = "home", number] = location.hash.match(/^#\/(library|learning|case(?=\/\d{1,15}$))\/?(\d*)$/) ?? [];
  byId("precedent").close();
  for (const part of document.querySelectorAll("[data-screen]")) {
    part.hidden = !part.dataset.screen.split(" ").includes(name);
  }
  for (const link of document.querySelectorAll("nav a")) {
    markIf(link, link.hash === (byId("desk").hidden ? `#/${name}` : "#/"));
  }
  markInList();
  window.scrollTo(0, 0);
  if (name === "case") return Promise.all([openCase(Number(number)), refreshList()]);
  closeCase();
  await saving;
  return { home: refreshList, library: refreshLibrary, learning: refreshLearning }[name]();
}

async function start() {
  const { models } = await callForJson("models");
  const offered = [...byId("model").options].map(({ value }) => value);
  for (const own of [...byId("model").options]) if (own.value && !models.includes(own.value)) own.remove();
  byId("model").append(...models.filter((name) => !offered.includes(name)).map((name) => new Option(name, name)));
  await showScreen();
}

window.addEventListener("hashchange", () => action(showScreen)());
// Another tab may have added or reviewed cases meanwhile.
window.addEventListener("focus", () => isKept && !byId("desk").hidden && refreshList().catch(say));
byId("unlock").onsubmit = action(({ target }) => {
  sessionStorage.token = target.token.value;
  target.reset();
  return start();
});
byId("language").addEventListener("click", () => {
  localStorage.language = document.documentElement.lang === "zh" ? "en" : "zh";
});

new MutationObserver(labelOptions).observe(document.documentElement, { attributeFilter: ["lang"] });
document.documentElement.lang = (localStorage.language ?? navigator.language).startsWith("zh") ? "zh" : "en";
action(start)();
