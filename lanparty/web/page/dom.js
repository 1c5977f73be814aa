// Builds the screens from elements and text nodes alone, so that players' text stays text.

import { colourOf } from "./looks.js";

/** @typedef {Node | string | false | null | undefined} Child */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} kind A tag and its classes, as in "p.dim". @param {Child[]} children */
export function el(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag);
  element.className = classes.join(" ");
  element.append(...children.flatMap((child) => child || []));
  return element;
}

/** @param {string} style @param {(() => unknown) | null} action @param {Child[]} children */
export function button(style, action, ...children) {
  const element = el(`button.${style}`, ...children);
  element.setAttribute("type", "button");
  element.toggleAttribute("disabled", !action);
  element.onclick = action && (() => void action());
  return element;
}

/** A member's id on their seat's colour. @param {number} id @param {number | null} seat */
export function badge(id, seat) {
  const element = el("b.badge", `${id}`);
  element.style.background = colourOf(seat ?? "dim");
  return element;
}

/**
 * Keeps the elements that stay, so that news from the room never swallows a tap in progress.
 * @param {Element} parent @param {Child[]} children
 */
export function show(parent, ...children) {
  const wanted = [...el("div", ...children).childNodes];
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
  for (const [index, node] of wanted.entries()) {
    const old = parent.childNodes[index];
    if (old instanceof HTMLElement && node instanceof HTMLElement && old.tagName === node.tagName) {
      for (const name of ["class", "disabled", "aria-label"]) {
        const value = node.getAttribute(name);
        if (value === null) old.removeAttribute(name);
        else if (value !== old.getAttribute(name)) old.setAttribute(name, value);
      }
      [old.onclick, old.style.cssText] = [node.onclick, node.style.cssText];
      show(old, ...node.childNodes);
    } else if (!old) {
      parent.append(node);
    } else if (!old.isEqualNode(node)) {
      old.replaceWith(node);
    }
  }
}
