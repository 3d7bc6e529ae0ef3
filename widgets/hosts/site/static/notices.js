// The messages that float at the foot of a page. Each has a name, and replaces its namesake.

export function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

// It is there from the start, since a screen reader announces only changes.
const stack = document.body.appendChild(element("div", { id: "notices" }));
stack.setAttribute("aria-live", "polite");

// `buttons` has what each does, by its label. Any of them dismisses the message.
export function notify(name, title, words, buttons = {}) {
  const shown = document.getElementById(name);
  if (shown?.querySelector("p").textContent === `${title} ${words}`) return;
  const made = Object.entries(buttons).map(([label, act]) => {
    const onclick = () => (dismiss(name), act?.());
    return element("button", { type: "button", className: "button", onclick }, label);
  });
  const text = element("p", {}, element("strong", {}, title), ` ${words}`);
  shown?.remove();
  stack.append(element("div", { id: name, className: "toast" }, text, ...made));
  placeStack();
}

export function dismiss(name) {
  document.getElementById(name)?.remove();
}

// Nothing outside an open dialog can be seen or pressed.
function placeStack() {
  const home = document.querySelector("#house-rules[open]") ?? document.body;
  if (stack.parentElement !== home) home.append(stack);
}

const rules = document.getElementById("house-rules");
if (rules) new MutationObserver(placeStack).observe(rules, { attributeFilter: ["open"] });
