/** Building elements. Strings only ever become text nodes, never markup. */

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | (Leaf | (Leaf | Leaf[])[])[]} Child */
/** @typedef {string | Record<string, unknown>} Attributes A string stands for `class`. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * A drawing from `symbols.svg`.
 * @param {string} id
 * @param {string} className
 */
export function symbol(id, className) {
  return svg("svg", { class: className, "aria-hidden": true }, svg("use", { href: `#${id}` }));
}

/** @param {string} name */
export const icon = (name) => symbol(`icon-${name}`, "icon");

/**
 * Replace an element's children. If one had the focus, its successor takes it.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  keepingFocus(parent, () => parent.replaceChildren(...nodes(children)));
}

/**
 * Like `fill`, but a child that would look the same stays, with whatever is being pressed, typed
 * or read in it. It keeps its listeners too, so they must depend on nothing that it does not show.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function update(parent, ...children) {
  const unused = new Set(parent.childNodes);
  const wanted = nodes(children).map((child) => {
    const fresh = typeof child === "string" ? new Text(child) : child;
    const same = [...unused].find((old) => old.isEqualNode(fresh));
    return same && unused.delete(same) ? same : fresh;
  });
  keepingFocus(parent, () => {
    for (const old of unused) old.remove();
    for (const [index, child] of wanted.entries()) {
      const there = parent.childNodes.item(index);
      if (there !== child) parent.insertBefore(child, there);
    }
  });
}

/** @param {Element} parent @param {() => void} change */
function keepingFocus(parent, change) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  change();
  const mark = ["id", "href"].find((name) => focused?.hasAttribute(name));
  const twin =
    mark && parent.querySelector(`[${mark}="${CSS.escape(`${focused?.getAttribute(mark)}`)}"]`);
  if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
}

/**
 * Whether this is the second click of a double click. The first may have redrawn the page, so
 * the second can land on anything.
 * @param {MouseEvent} event
 */
export const isRepeatClick = (event) => event.detail > 1;

/** @param {MouseEvent} event */
export const cancelRepeatClick = (event) => isRepeatClick(event) && event.preventDefault();

/**
 * Through the CSSOM, because the security policy forbids `style` attributes.
 * @param {HTMLElement | SVGElement} element
 * @param {object} properties
 */
export function setStyle(element, properties) {
  for (const [name, value] of Object.entries(properties)) element.style.setProperty(name, value);
}

/**
 * @template {HTMLElement | SVGElement} Built
 * @param {Built} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  const named = typeof attributes === "string" ? { class: attributes } : attributes;
  for (const [name, value] of Object.entries(named)) {
    if (value === null || value === undefined) continue;
    if (typeof value === "function") element.addEventListener(name.slice(2), (e) => value(e));
    else if (name === "style") setStyle(element, value);
    else if (typeof value !== "boolean" || name.startsWith("aria-"))
      element.setAttribute(name, `${value}`);
    else element.toggleAttribute(name, value);
  }
  element.append(...nodes(children));
  return element;
}

/** @param {Child[]} children */
function nodes(children) {
  return children
    .flat(3)
    .filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : `${child}`));
}
