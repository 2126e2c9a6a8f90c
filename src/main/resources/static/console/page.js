// The whole page is a function of its state, and is drawn again after any change. Nothing updates the DOM by hand.

const MOST_REMEMBERED_VISITS = 50;

const visits = new Map();
let draw = () => {};
let waiting = false;

export function drawWith(drawing) {
  draw = drawing;
  redraw();
}

export function redraw() {
  if (!waiting) {
    waiting = true;
    queueMicrotask(() => {
      waiting = false;
      draw();
    });
  }
}

/** Names the browser's history entry. */
export function visit() {
  if (!history.state) {
    history.replaceState(`${Date.now()}-${Math.random()}`, '');
  }
  return history.state;
}

/** State that belongs to this history entry, so that Back finds a form as it was left. */
export function remember(name, initial = () => ({})) {
  if (!visits.has(visit())) {
    visits.set(visit(), new Map());
    if (visits.size > MOST_REMEMBERED_VISITS) {
      visits.delete(visits.keys().next().value);
    }
  }
  const states = visits.get(visit());
  if (!states.has(name)) {
    states.set(name, initial());
  }
  return states.get(name);
}

export const forget = (name) => visits.get(visit())?.delete(name);

/** Drops what was remembered of taintd's answers. What the user has typed stays. */
export function keepOnlyForms() {
  for (const [name, states] of visits) {
    visits.set(name, new Map([...states].filter(([what]) => what === 'form')));
  }
}

export function update(state, changes) {
  Object.assign(state, changes);
  redraw();
}

/** The address of a view. Empty parameters are left out. */
export function address(path, parameters = {}) {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value)).toString();
  return `#/${path}${query && '?'}${query}`;
}

/** Changes the address without a new history entry. */
export function amend(path, parameters) {
  history.replaceState(visit(), '', address(path, parameters));
  redraw();
}
