// Runs in Swagger UI's page, and shares the token between it and the console.

import { bare, forgetToken, isSendable, storeToken, token } from './data/token.js';

const SCHEME = 'bearer';

addEventListener('load', () => {
  const { ui } = window;
  let handedOver = false;
  let authorized = false;
  ui.getStore().subscribe(() => {
    const entered = ui.authSelectors.authorized().getIn([SCHEME, 'value']);
    const loggedOut = authorized && !entered;
    authorized = Boolean(entered);
    if (loggedOut) {
      forgetToken();
    } else if (entered && entered !== bare(entered)) {
      ui.preauthorizeApiKey(SCHEME, bare(entered));
    } else if (entered && isSendable(entered)) {
      storeToken(entered);
    } else if (!handedOver && token() && ui.specSelectors.specJson().hasIn(['components', 'securitySchemes', SCHEME])) {
      handedOver = true;
      ui.preauthorizeApiKey(SCHEME, token());
    }
  });
});

// Swagger UI opens every link in a new tab, where the console would have no token.
addEventListener('click', ({ target }) => target.closest('a[href="/"]')?.removeAttribute('target'), true);
