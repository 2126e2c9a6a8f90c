// The bearer token, which stays in this tab.

const KEY = 'taintd.token';

export const token = () => sessionStorage.getItem(KEY);

/** People paste the header's whole value too. */
export const storeToken = (text) => sessionStorage.setItem(KEY, text.trim().replace(/^Bearer\s+/i, ''));

export function forgetToken() {
  sessionStorage.removeItem(KEY);
  location.reload();
}
