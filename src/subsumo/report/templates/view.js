"use strict";
// What a reader can do in a report: choose an article, go to a sentence, and switch the level or the language.

function chooseArticle(analysis, card) {
  for (const other of analysis.querySelectorAll(".card")) {
    other.querySelector(".choose").setAttribute("aria-expanded", other === card);
  }
  for (const piece of analysis.querySelectorAll("[data-evidence]")) {
    const has = (numbers = "") => numbers.split(" ").includes(card?.dataset.number);
    piece.classList.toggle("lit", has(piece.dataset.evidence));
    piece.classList.toggle("keyword", has(piece.dataset.keyword));
  }
}

function chooseLevel(analysis, level) {
  analysis.dataset.level = level;
  for (const button of analysis.querySelectorAll(".switch button")) {
    button.setAttribute("aria-pressed", button.value === level);
  }
}

function goToSentence(analysis, quote, block) {
  analysis.querySelector(`.text [data-start="${quote?.dataset.start}"]`)?.scrollIntoView({ block });
}

function chooseFirstArticle(analysis) {
  chooseArticle(analysis, analysis.querySelector(".card"));
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const analysis = button?.closest(".analysis");
  if (button?.id === "language") {
    document.documentElement.lang = document.documentElement.lang === "zh" ? "en" : "zh";
  } else if (button?.matches(".choose")) {
    chooseArticle(analysis, button.closest(".card"));
    button.scrollIntoView({ block: "nearest" });
    // Beside the text, the articles stay in view while it scrolls. Above it, they would not.
    if (getComputedStyle(button.closest(".findings")).position === "sticky") {
      goToSentence(analysis, button.closest(".card").querySelector(".quote"), "nearest");
    }
  } else if (button?.matches(".quote")) {
    goToSentence(analysis, button, "center");
  } else if (button?.matches(".switch button")) {
    chooseLevel(analysis, button.value);
  }
});

document.querySelectorAll(".analysis").forEach(chooseFirstArticle);
