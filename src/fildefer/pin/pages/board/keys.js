/**
 * A key's name on any keyboard layout. Digits go by position, since a French keyboard's need Shift, and so do
 * the letters of alphabets other than Latin.
 * @param {{key: string, code: string}} event
 */
export function keyName({ key, code }) {
  if (/^[a-z\d]$/i.test(key)) return key.toLowerCase();
  return /^(Digit|Key).$/.test(code) ? code.slice(-1).toLowerCase() : key;
}
