// Builds elements. Strings only ever become text nodes, so nobody's text can turn into markup.

/** A function among the attributes listens for the event of its name. Empty children and attributes are left out. */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') {
      element.addEventListener(name, value);
    } else if (isShown(value)) {
      element.setAttribute(name, value === true ? '' : value);
    }
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(isShown));
  return element;
}

/** Like fill, but children that stay are not touched, which is quick and keeps the focus. */
export function arrange(parent, children) {
  const wanted = new Set(children);
  [...parent.children].filter((child) => !wanted.has(child)).forEach((child) => child.remove());
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) {
      next = next.nextElementSibling;
    } else {
      parent.insertBefore(child, next);
    }
  }
}

/** A part of a page that is drawn again only when its data changes, and then gives the focus back. */
export function region(draw) {
  const element = h('div', { class: 'region' });
  const controls = () => [...element.querySelectorAll('a, button, input')];
  const identity = (control) => control.getAttribute('aria-label') ?? control.getAttribute('href') ?? control.type;
  let drawn;
  return {
    element,
    show(data) {
      const json = JSON.stringify(data);
      if (json !== drawn) {
        drawn = json;
        const focused = element.contains(document.activeElement) ? identity(document.activeElement) : null;
        fill(element, draw(data));
        controls().find((control) => identity(control) === focused)?.focus({ preventScroll: true });
      }
    },
  };
}

function isShown(value) {
  return value !== undefined && value !== null && value !== false;
}
