"use strict";
// What a reader can do in a report: choose an article, go to a sentence or a section, and switch level or language.

const isBesideTheText = (analysis) => getComputedStyle(analysis.querySelector(".findings")).position === "sticky";
const chosenCard = (analysis) => analysis.querySelector('.card:has(> [aria-expanded="true"])');
const sentenceOf = (analysis, quote) => analysis.querySelector(`.text [data-start="${quote?.dataset.start}"]`);

function chooseArticle(analysis, card) {
  for (const other of analysis.querySelectorAll(".card")) {
    other.querySelector(".choose").setAttribute("aria-expanded", other === card);
  }
  for (const piece of analysis.querySelectorAll("[data-evidence]")) {
    const has = (numbers = "") => numbers.split(" ").includes(card?.dataset.number);
    piece.classList.toggle("lit", has(piece.dataset.evidence));
    piece.classList.toggle("keyword", has(piece.dataset.keyword));
  }
  if (isBesideTheText(analysis)) scrollText(sentenceOf(analysis, card?.querySelector(".quote")));
}

function chooseFirstArticle(analysis) {
  chooseArticle(analysis, analysis.querySelector(".card"));
}

function chooseLevel(analysis, level) {
  analysis.dataset.level = level;
  for (const button of analysis.querySelectorAll(".levels button")) {
    button.setAttribute("aria-pressed", button.value === level);
  }
}

// Brings a piece near the top of the text's own pane, and leaves the page where it is.
function scrollText(piece) {
  const pane = piece?.closest(".text");
  if (pane) pane.scrollTop += piece.getBoundingClientRect().top - pane.getBoundingClientRect().top - 60;
}

// The focus goes along, so that a keyboard or a screen reader reads on from there.
function goTo(element, block) {
  if (!element) return;
  scrollText(element);
  element.scrollIntoView({ block });
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

function goToPiece(analysis, piece) {
  goTo(piece, isBesideTheText(analysis) ? "nearest" : "start");
}

function jump(analysis, place) {
  const card = chosenCard(analysis);
  if (place === "answer") goTo(card?.querySelector(".choose") ?? analysis.querySelector(".findings"), "start");
  else if (place === "similar") goTo(analysis.querySelector(".similar"), "start");
  else goToPiece(analysis, sentenceOf(analysis, card?.querySelector(".quote")) ?? analysis.querySelector(".text"));
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const analysis = button?.closest(".analysis");
  if (button?.id === "language") {
    document.documentElement.lang = document.documentElement.lang === "zh" ? "en" : "zh";
  } else if (button?.matches(".choose")) {
    chooseArticle(analysis, button.closest(".card"));
    button.scrollIntoView({ block: "nearest" });
  } else if (button?.matches(".quote")) {
    goToPiece(analysis, sentenceOf(analysis, button));
  } else if (button?.matches(".sections button")) {
    goToPiece(analysis, analysis.querySelector(`[data-section="${button.value}"]`));
  } else if (button?.matches(".jumps button")) {
    jump(analysis, button.value);
  } else if (button?.matches(".levels button")) {
    chooseLevel(analysis, button.value);
  }
});

document.querySelectorAll(".analysis").forEach(chooseFirstArticle);
