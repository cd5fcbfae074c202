// A form's choices, kept for as long as the tab is open, so that Back and a reload lose nothing. They are not
// kept longer: next week's game should not inherit today's handicap.

const PREFIX = "fildefer.setup.";

/** @type {Map<string, string>} Stands in where storage is blocked or full. */
const unstored = new Map();

/**
 * @param {string} form
 * @returns {Record<string, any>} Empty if nothing readable was saved.
 */
export function loadDraft(form) {
  try {
    return { ...JSON.parse(unstored.get(form) ?? sessionStorage.getItem(PREFIX + form) ?? "{}") };
  } catch {
    return {};
  }
}

/**
 * @param {string} form
 * @param {object} draft
 */
export function saveDraft(form, draft) {
  const text = JSON.stringify(draft);
  try {
    sessionStorage.setItem(PREFIX + form, text);
    unstored.delete(form);
  } catch {
    unstored.set(form, text);
  }
}
