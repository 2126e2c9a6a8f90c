// The bearer token, and the dialog that asks for it.

import { fill } from './dom.js';

const KEY = 'taintd.token';
const dialog = document.querySelector('#token-dialog');
const form = dialog.querySelector('form');
const refusal = document.querySelector('#token-refusal');
const forget = document.querySelector('#forget-token');
let asking = null;

export const token = () => sessionStorage.getItem(KEY);

/** Resolves once there is a new token. All the calls that were refused meanwhile share one dialog. */
export function askForToken(detail) {
  asking ??= new Promise((resolve) => {
    fill(refusal, detail).hidden = !token();
    form.onsubmit = () => {
      sessionStorage.setItem(KEY, form.elements.token.value.trim());
      form.reset();
      forget.hidden = false;
      asking = null;
      resolve();
    };
    dialog.showModal();
  });
  return asking;
}

// Nothing works without a token, so Escape does not dismiss the question.
dialog.addEventListener('close', () => asking && !dialog.open && dialog.showModal());
forget.hidden = !token();
forget.addEventListener('click', () => {
  sessionStorage.removeItem(KEY);
  location.reload();
});
