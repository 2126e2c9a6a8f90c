// lit-html, from its WebJar. It turns values only into text and attributes, so nobody's text can become markup.

export { guard } from '../webjars/lit-html/directives/guard.js';
export { keyed } from '../webjars/lit-html/directives/keyed.js';
export { live } from '../webjars/lit-html/directives/live.js';
export { ref } from '../webjars/lit-html/directives/ref.js';
export { repeat } from '../webjars/lit-html/directives/repeat.js';
export { html, nothing, render } from '../webjars/lit-html/lit-html.js';
