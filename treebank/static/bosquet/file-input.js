// The theme copies a chosen file's name into the nearest text field, which in its own widget shows
// that name. In our forms that field is another one, so the event must not reach the theme.
document.addEventListener(
  "change",
  (event) => {
    if (/** @type {HTMLInputElement} */ (event.target).type === "file") event.stopPropagation();
  },
  { capture: true },
);
