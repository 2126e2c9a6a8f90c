// Runs in Swagger UI's page, and shares the token between it and the console.

import { storeToken, token } from './data/token.js';

const SCHEME = 'bearer';

addEventListener('load', () => {
  const { ui } = window;
  let handedOver = false;
  ui.getStore().subscribe(() => {
    const entered = ui.authSelectors.authorized().getIn([SCHEME, 'value']);
    if (entered) {
      storeToken(entered);
    } else if (!handedOver && token() && ui.specSelectors.specJson().hasIn(['components', 'securitySchemes', SCHEME])) {
      handedOver = true;
      ui.preauthorizeApiKey(SCHEME, token());
    }
  });
});
