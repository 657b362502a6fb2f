// Asks routes.py. Streamlit takes one script for a component, so this is put before each.

/** The window's event for "the list has more photos". */
export const CHANGED = "efslp-photos-changed";

/** Rejects with the server's words. The error is `offline` if no answer came. */
export async function ask(token, action, message, files = []) {
  const response = await fetch(`_photos/${action}`, {
    method: "POST",
    headers: { "X-Photo-List": token },
    body: new Blob([JSON.stringify(message), "\n", ...files]),
  }).catch(() => null);
  if (!response || response.status > 500) {
    throw Object.assign(new Error("The server cannot be reached."), { offline: true });
  }
  if (!response.ok) throw new Error(await response.text());
  return response.headers.get("Content-Type") === "image/jpeg" ? response.blob() : response.json();
}
