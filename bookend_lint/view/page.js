"use strict";
// Search, "show more" and the buttons that copy. Without this script the page shows everything.

const FIRST_ROWS = 12; // of each group
const MORE_ROWS = 100;
const LONGEST_QUOTE = 300;

// The style hides the lists until they are cut to size, since laying out all of them would take long.
document.documentElement.dataset.state = "loading";

/** Text without case and accents, so that "cafe" finds "Café". */
function plain(text) {
  return text.normalize("NFKD").replace(/\p{Diacritic}/gu, "").toLowerCase();
}

function show(element, isShown) {
  if (element.hidden === isShown) element.hidden = !isShown;
}

/** A heading with its rows. */
class Group {
  constructor(element) {
    this.element = element;
    this.rows = [...element.querySelectorAll(".row")];
    this.more = element.querySelector(".more");
    this.more.addEventListener("click", () => this.showMore());
  }

  /** For each row, its words and those of the heading. They are gathered at the first search. */
  get texts() {
    const heading = this.element.querySelector("h3")?.textContent ?? "";
    const wordsOf = (row) => [...row.querySelectorAll("p:not(.source), .source > :not(.left-out)")];
    this.gathered ??= this.rows.map((row) =>
      plain([heading, ...wordsOf(row).map((part) => part.textContent)].join(" ")),
    );
    return this.gathered;
  }

  filter(words, onlyLeftOut) {
    const texts = words.length ? this.texts : [];
    this.matches = this.rows.filter(
      (row, position) =>
        words.every((word) => texts[position].includes(word)) &&
        (!onlyLeftOut || row.querySelector(".left-out")),
    );
    this.showFirst(FIRST_ROWS);
  }

  showFirst(number) {
    this.shown = number;
    const wanted = new Set(this.matches.slice(0, number));
    for (const row of this.rows) show(row, wanted.has(row));
    show(this.element, wanted.size > 0);
    const left = this.matches.length - wanted.size;
    show(this.more, left > 0);
    if (left) this.more.textContent = `Show more (${left.toLocaleString("en")} left)`;
  }

  showMore() {
    const next = this.matches[this.shown];
    this.showFirst(this.shown + MORE_ROWS);
    next.tabIndex = -1;
    next.focus({ preventScroll: true }); // so that the keyboard goes on where the new rows start
  }
}

function search(groups) {
  const words = plain(document.getElementById("query").value).split(/\s+/).filter(Boolean);
  const onlyLeftOut = document.getElementById("only-left-out").checked;
  const isSearching = words.length > 0 || onlyLeftOut;
  for (const group of groups) group.filter(words, onlyLeftOut);

  const matchesIn = (part) =>
    groups.filter((group) => part.contains(group.element)).reduce((sum, group) => sum + group.matches.length, 0);
  for (const section of document.querySelectorAll("section")) {
    show(section, !isSearching || matchesIn(section) > 0);
  }
  const retired = document.getElementById("retired-count");
  if (retired) retired.textContent = matchesIn(retired.closest("section")).toLocaleString("en");

  const total = matchesIn(document.body);
  const found = total ? `${total.toLocaleString("en")} found` : "Nothing found";
  document.getElementById("found").textContent = isSearching ? found : "";
  document.documentElement.dataset.state = isSearching ? "searching" : "ready";
}

/** What to tell the assistant. A record of what happened is not reworded, but followed by a new one. */
function messageFor(button) {
  const row = button.closest(".row");
  const text = [...row.querySelector(".text").textContent];
  const quote = text.slice(0, LONGEST_QUOTE).join("") + (text.length > LONGEST_QUOTE ? "…" : "");
  const id = button.dataset.id;
  const where = "personal" in document.body.dataset ? " --personal" : "";
  const correct =
    "past" in button.dataset
      ? `bookend note 'NEW TEXT' --replaces ${id}`
      : `bookend correct${where} 'OLD WORDS' 'NEW WORDS' --in ${id}`;
  return (
    `I want to change fact ${id} in your memory. Ask me what is true now, then correct it (\`${correct}\`) ` +
    `or forget it (\`bookend forget${where} ${id}\`). At present it says: "${quote}"`
  );
}

let noticeTimer;

async function copy(button) {
  const message = messageFor(button);
  const notice = document.getElementById("copied");
  try {
    await navigator.clipboard.writeText(message);
  } catch {
    window.prompt("Copy this, and paste it to your assistant:", message);
    return;
  }
  notice.textContent = "Copied. Paste it to your assistant, to correct or forget this.";
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.textContent = ""), 5000);
}

document.addEventListener("DOMContentLoaded", () => {
  const groups = [...document.querySelectorAll(".group")].map((element) => new Group(element));
  const query = document.getElementById("query");
  search(groups);

  document.querySelector(".search").addEventListener("input", () => {
    search(groups);
    window.scrollTo(0, Math.min(window.scrollY, document.querySelector("header").offsetHeight));
  });
  document.addEventListener("click", ({ target }) => {
    if (target.matches(".copy")) copy(target);
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && event.target !== query) {
      event.preventDefault();
      query.focus();
    }
  });
});
