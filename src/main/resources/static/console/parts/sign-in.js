// Asks for a token when the API has refused the present one.

import { session } from '../data/api.js';
import { startAfresh } from '../data/feed.js';
import { bare, isSendable, storeToken, token } from '../data/token.js';
import { html, ref } from '../lit.js';
import { when } from './basics.js';

const open = (dialog) => dialog && queueMicrotask(() => dialog.isConnected && dialog.showModal());

function signIn(event) {
  event.preventDefault();
  storeToken(bare(event.target.elements.token.value));
  startAfresh();
}

const check = ({ target }) =>
  target.setCustomValidity(isSendable(bare(target.value)) ? '' : 'A token has only plain letters, digits and signs.');

export const signInDialog = () => when(session.refusal, dialog);

/** Nothing works without a token, so Escape does not dismiss it. */
const dialog = () => html`
  <dialog aria-labelledby="token-title" ${ref(open)} @close=${({ target }) => open(target)}>
    <form class="stack" @submit=${signIn}>
      <h2 id="token-title">This taintd needs a token</h2>
      ${when(token(), () => html`<p class="problem" role="alert">${session.refusal.message}</p>`)}
      <label>Bearer token
        <input name="token" type="password" autocomplete="off" required @input=${check}>
      </label>
      <p class="quiet">It stays in this tab, until you close it. Nothing that was refused is sent again.</p>
      <button class="primary">Sign in</button>
    </form>
  </dialog>`;
