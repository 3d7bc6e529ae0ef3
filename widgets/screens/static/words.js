// Poker words link to their meanings. GLOSSARY has each term's name, spellings and meaning.
/* global GLOSSARY */
/* exported markWords */

const markWords = (() => {
  const ANY_WORD = new RegExp(GLOSSARY.map(([, spelt]) => `\\b(${spelt})\\b`).join("|"), "gi");
  const NO_LINKS = "a, button, summary, label, svg, code, pre, [role=status], [role=alert]";

  // Only a word's first use in each paragraph, or a page would be all underlines.
  function mark(content) {
    for (const paragraph of content.querySelectorAll("p, li, td")) {
      const [walker, texts, marked] = [document.createTreeWalker(paragraph, NodeFilter.SHOW_TEXT), [], new Set()];
      while (walker.nextNode()) texts.push(walker.currentNode);
      for (const text of texts.filter((node) => !node.parentElement.closest(NO_LINKS))) {
        const pieces = [];
        let from = 0;
        for (const match of text.data.matchAll(ANY_WORD)) {
          const term = match.slice(1).findIndex(Boolean);
          if (marked.has(term)) continue;
          marked.add(term);
          pieces.push(text.data.slice(from, match.index), linkTo(term, match[0]));
          from = match.index + match[0].length;
        }
        if (from) text.replaceWith(...pieces, text.data.slice(from));
      }
    }
  }

  function linkTo(term, word) {
    const link = element("a", { className: "kt-term", href: "#" }, element("span", {}, word));
    link.dataset.term = term;
    link.setAttribute("aria-haspopup", "dialog");
    return link;
  }

  function element(name, properties, ...children) {
    const made = Object.assign(document.createElement(name), properties);
    made.append(...children);
    return made;
  }

  function explain(event) {
    const link = event.target.closest?.("a.kt-term");
    if (!link || event.defaultPrevented) return; // every screen has a copy of this script
    event.preventDefault();
    const [name, , meaning] = GLOSSARY[link.dataset.term];
    const words = element("p", {}, element("b", {}, name), meaning);
    const card = element("dialog", { className: "kt-meaning" }, words, element("button", {}, "Got it"));
    card.setAttribute("aria-label", `${name}: ${meaning}`);
    card.onclick = ({ detail }) => detail > 1 || card.close();
    card.onclose = () => card.remove();
    document.body.appendChild(card).showModal();
  }

  document.addEventListener("click", explain, true);
  return mark;
})();
