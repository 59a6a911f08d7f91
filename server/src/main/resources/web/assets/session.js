// What the tab remembers. A browser may forbid storage, and then values last until a reload.

const memory = new Map();

export function recall(key, otherwise) {
  try {
    return memory.get(key) ?? JSON.parse(sessionStorage.getItem(`alsoread.${key}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(key, value) {
  memory.set(key, value);
  try {
    sessionStorage.setItem(`alsoread.${key}`, JSON.stringify(value));
  } catch {
    // The value is still in memory.
  }
}
