// The bearer token, which stays in this tab.

const KEY = 'taintd.token';

export const token = () => sessionStorage.getItem(KEY);

/** People paste the header's whole value too, and quotes from a chat. */
export const bare = (text) => text.replace(/^[\s"'‘’“”]*(Bearer\s+)?[\s"'‘’“”]*|[\s"'‘’“”]+$/gi, '');

/** Whether a browser can put it in a header. */
export const isSendable = (text) => /^[ -~]+$/.test(text);

export const storeToken = (text) => sessionStorage.setItem(KEY, text);
export const forgetToken = () => sessionStorage.removeItem(KEY);
