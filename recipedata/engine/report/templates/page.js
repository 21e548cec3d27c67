// A table that is wider than its place is stacked: each cell goes under its column's name.
const tables = [...document.querySelectorAll("table:has(thead):not(.outcomes)")];
for (const table of tables) {
  const names = [...table.tHead.rows[0].cells].map((cell) => cell.textContent.trim());
  for (const cell of table.querySelectorAll("td")) cell.dataset.column = names[cell.cellIndex] ?? "";
}
const fit = () => {
  for (const table of tables) table.classList.remove("stacked");
  const wide = tables.filter((table) => table.offsetWidth > table.parentElement.clientWidth);
  for (const table of wide) table.classList.add("stacked");
  // The style sheet keeps the focus clear of the menu, which may have several rows.
  const menu = document.querySelector("nav")?.offsetHeight ?? 0;
  document.documentElement.style.setProperty("--menu", `${menu}px`);
};
addEventListener("resize", fit);
fit();

const wordsOf = (text) =>
  text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").match(/[\p{L}\p{N}]+/gu) ?? [];

// One spelling for a singular and its plural. It need not be a word: cookies → cooky.
const ENDINGS = [[/(?<=..)(ies|ie|is|i)$/, "y"], [/(?<=l|ea|oa)ves$/, "f"], [/(?<=ch|sh|ss|x|o)es?$/, ""], [/(?<=.[^s])s$/, ""]];
const stemOf = (word) => {
  const ending = ENDINGS.find(([pattern]) => pattern.test(word));
  return ending ? word.replace(...ending) : word;
};

// Each run of a few words, joined. So "Mom's", "moms" and "mom s" have "mom" in common.
const LONGEST_RUN = 4;
const runsFrom = (words, start) =>
  words.slice(start, start + LONGEST_RUN).map((_, more) => stemOf(words.slice(start, start + more + 1).join("")));

// Whether the words can be cut into runs that are all known.
const areAmong = (words, known) => {
  const reached = new Set([0]);
  words.forEach((_, start) => {
    if (!reached.has(start)) return;
    runsFrom(words, start).forEach((run, more) => known.has(run) && reached.add(start + more + 1));
  });
  return reached.has(words.length);
};

// A search box matches whole words of an article's <bdi> and .edit elements, which hold the
// source's text. A list matches the data attribute of its name.
for (const box of document.querySelectorAll("[data-filter]")) {
  const articles = [...box.querySelectorAll("article")];
  const known = articles.map((article) => {
    const texts = [...article.querySelectorAll("bdi, .edit > *")].map((one) => wordsOf(one.textContent));
    return new Set(texts.flatMap((words) => words.flatMap((_, start) => runsFrom(words, start))));
  });
  const lists = [...box.querySelectorAll("select")];
  const isChosen = ({ dataset }) =>
    lists.every(({ name, value }) => !value || !(name in dataset) || dataset[name] === value);

  const filter = () => {
    const words = wordsOf(box.querySelector("input").value);
    articles.forEach((article, index) => {
      article.hidden = !(isChosen(article) && areAmong(words, known[index]));
    });
    box.querySelector("output").value = articles.filter((article) => !article.hidden).length;
    const groups = [...box.querySelectorAll("[data-size]")].filter(isChosen);
    const total = groups.reduce((sum, group) => sum + Number(group.dataset.size), 0);
    for (const one of box.querySelectorAll("[data-total]")) one.textContent = total.toLocaleString("en");
  };
  box.addEventListener("input", () => {
    filter();
    for (const list of box.querySelectorAll(".sample")) list.scrollTop = 0;
  });
  // Browsers restore the controls after a reload.
  addEventListener("pageshow", filter);
}
