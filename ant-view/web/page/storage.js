// Keeps settings in the tab's session storage, so that they survive a reload.

/** @template T @param {string} key @param {T} fallback @returns {T} */
export function recall(key, fallback) {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/** @type {(key: string, value: unknown) => void} */
export function remember(key, value) {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // Storage may be full or forbidden, and the page works without it.
  }
}

/** Restores each control that has `data-kept`, and remembers its changes. */
export function persistControls() {
  for (const control of document.querySelectorAll("[data-kept]")) {
    if (!(control instanceof HTMLInputElement || control instanceof HTMLSelectElement)) continue;
    const name = control.id || control.name;
    if (control instanceof HTMLInputElement && control.type === "checkbox") {
      const key = `${name} ${control.value}`;
      control.checked = recall(key, control.checked);
      control.addEventListener("change", () => remember(key, control.checked));
    } else {
      control.value = recall(name, control.value);
      control.addEventListener("change", () => remember(name, control.value));
    }
  }
}
