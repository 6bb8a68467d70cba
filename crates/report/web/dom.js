// Builds elements. Strings only ever become text, so no name from a scene can become markup.

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * @param {Element} parent
 * @param {...Child} children Those that are null, undefined, false or empty are left out.
 */
export function fill(parent, ...children) {
  parent.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<HTMLElementTagNameMap[Tag]>} properties A string is the class.
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
  fill(element, ...children);
  return element;
}

/**
 * @param {string} label
 * @param {() => unknown} act
 * @param {string} [className]
 */
export function button(label, act, className = "") {
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    event.stopPropagation();
    act();
  };
  return h("button", { type: "button", className, onclick }, label);
}

/** @param {string} text */
export function hint(text) {
  return h("p", "hint", text);
}

/**
 * Names and values in two columns.
 * @param {[string, string][]} pairs
 */
export function facts(pairs) {
  return h("dl", "facts", ...pairs.flatMap(([name, value]) => [h("dt", "", name), h("dd", "", value)]));
}

/**
 * Fills a list in which a click, the arrows, Home and End choose a row.
 * @param {HTMLElement} list
 * @param {HTMLElement[]} rows
 * @param {number} chosen -1 is none.
 * @param {(index: number) => unknown} choose
 */
export function fillList(list, rows, chosen, choose) {
  rows.forEach((row, index) => {
    Object.assign(row, { role: "option", id: `${list.id}-${index}`, ariaSelected: `${index === chosen}` });
    // A click in the chosen row may be selecting its text.
    if (index !== chosen) row.onclick = () => choose(index);
  });
  list.onkeydown = (event) => {
    const moves = { ArrowDown: chosen + 1, ArrowUp: chosen - 1, PageDown: chosen + 10, PageUp: chosen - 10, Home: 0, End: rows.length, Enter: chosen };
    const wanted = new Map(Object.entries(moves)).get(event.key);
    if (wanted === undefined || rows.length === 0 || event.target !== list) return;
    event.preventDefault();
    choose(Math.max(0, Math.min(wanted, rows.length - 1)));
  };
  const [hadFocus, before] = [list.contains(document.activeElement), list.getAttribute("aria-activedescendant")];
  list.replaceChildren(...rows);
  list.hidden = rows.length === 0;
  list.setAttribute("aria-activedescendant", rows[chosen]?.id ?? "");
  if (hadFocus) list.focus({ preventScroll: true });
  if (rows[chosen] && rows[chosen].id !== before) scrollTo(rows[chosen], "nearest");
}

/**
 * A list shrinks when its pane does, or when text appears around it, and that would hide its chosen row.
 * @param {Element} list
 */
export function keepChosenInView(list) {
  const reveal = () => list.querySelectorAll("[aria-selected=true]").forEach((row) => scrollTo(row, "nearest"));
  new ResizeObserver(reveal).observe(list.closest(".scroll") ?? list);
}

/** Gives text that is cut off a tooltip with all of it. */
export function explainCutText() {
  addEventListener("pointerover", ({ target }) => {
    for (let it = target; it instanceof HTMLElement; it = it.parentElement) {
      if (getComputedStyle(it).textOverflow !== "ellipsis") continue;
      const own = (it.dataset.title ??= it.title);
      it.title = it.scrollWidth > it.clientWidth ? it.textContent : own;
      if (!it.title) it.removeAttribute("title");
    }
  });
}

/**
 * Scrolls a row's list, but not the page, which scrolls too in a narrow window.
 * @param {Element} row
 * @param {ScrollLogicalPosition} block
 */
export function scrollTo(row, block) {
  const { scrollX, scrollY } = window;
  row.scrollIntoView({ block });
  window.scrollTo(scrollX, scrollY);
}

/**
 * Calls an action when its key is pressed in an element, unless an element inside it has used the key.
 * @param {HTMLElement} element
 * @param {Record<string, (event: KeyboardEvent) => unknown>} actions
 */
export function onKeys(element, actions) {
  element.addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.matches("input[type=search]");
    // Some keyboards need AltGr for brackets, and Windows reports that as Ctrl and Alt.
    const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
    if (isTyping || isShortcut || event.defaultPrevented || !Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key](event);
  });
}

/**
 * The actions of the four arrows.
 * @param {(right: number, down: number, event: KeyboardEvent) => unknown} move
 * @returns {Record<string, (event: KeyboardEvent) => unknown>}
 */
export function arrows(move) {
  return {
    ArrowLeft: (event) => move(-1, 0, event),
    ArrowRight: (event) => move(1, 0, event),
    ArrowUp: (event) => move(0, -1, event),
    ArrowDown: (event) => move(0, 1, event),
  };
}

/**
 * Calls `act` for a click that was no drag.
 * @param {HTMLElement} element
 * @param {(x: number, y: number) => unknown} act Takes the place in the element.
 */
export function onTap(element, act) {
  let start = [0, 0];
  element.addEventListener("pointerdown", (event) => (start = [event.clientX, event.clientY]));
  element.addEventListener("pointerup", ({ button, clientX, clientY }) => {
    const { left, top } = element.getBoundingClientRect();
    if (button === 0 && Math.hypot(clientX - start[0], clientY - start[1]) < 4) act(clientX - left, clientY - top);
  });
}

/**
 * However often the result is called, it calls `draw` once before the next frame.
 * @param {() => void} draw
 */
export function oncePerFrame(draw) {
  let isDue = false;
  return () => {
    if (isDue) return;
    isDue = true;
    requestAnimationFrame(() => {
      isDue = false;
      draw();
    });
  };
}
