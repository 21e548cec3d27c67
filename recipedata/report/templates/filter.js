// A search box matches an article's text, and a list matches the data attribute of its name.
for (const box of document.querySelectorAll("[data-filter]")) {
  const plain = (text) => text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
  const articles = [...box.querySelectorAll("article")];
  const texts = articles.map((article) => plain(article.textContent));
  const lists = [...box.querySelectorAll("select")];

  const filter = () => {
    const words = plain(box.querySelector("input").value).split(/\s+/);
    articles.forEach((article, index) => {
      article.hidden =
        words.some((word) => !texts[index].includes(word)) ||
        lists.some(({ name, value }) => value && article.dataset[name] !== value);
    });
    box.querySelector("output").value = articles.filter((article) => !article.hidden).length;
  };
  box.addEventListener("input", filter);
  // Browsers restore the controls after a reload.
  addEventListener("pageshow", filter);
}
