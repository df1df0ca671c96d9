// Asks before a page is left while its guarded form holds something unsaved.
// `data-guarded="changed"` marks a form that came back from the server without being saved.

const guarded = /** @type {HTMLFormElement} */ (document.querySelector("form[data-guarded]"));
let isSaving = false;

function isChanged() {
  /** @type {NodeListOf<HTMLInputElement | HTMLTextAreaElement>} */
  const typed = guarded.querySelectorAll("input:not([type=hidden]), textarea");
  return guarded.dataset.guarded || [...typed].some((field) => field.value !== field.defaultValue);
}

guarded.addEventListener("submit", (event) => {
  isSaving = !event.submitter?.hasAttribute("data-discards");
});

addEventListener("beforeunload", (event) => {
  if (!isSaving && isChanged()) event.preventDefault();
  isSaving = false;
});
