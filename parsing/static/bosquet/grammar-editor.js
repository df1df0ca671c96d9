// Shows where the caret is, types the arrows, and goes to the fault that the server found.

const editor = /** @type {HTMLTextAreaElement} */ (document.getElementById("text"));
const caret = /** @type {HTMLOutputElement} */ (document.getElementById("caret"));

function showCaret() {
  const lines = editor.value.slice(0, editor.selectionStart).split("\n");
  caret.value = String(caret.dataset.pattern)
    .replace("{line}", String(lines.length))
    .replace("{column}", String([...(lines.at(-1) ?? "")].length + 1));
}

/**
 * @param {number} line
 * @param {number} column
 */
function goTo(line, column) {
  const lines = editor.value.split("\n").slice(0, line);
  // The server counts characters, and a string here counts UTF-16 units.
  lines.push([...(lines.pop() ?? "")].slice(0, column - 1).join(""));
  const place = lines.join("\n").length;
  editor.focus({ preventScroll: true });
  editor.setSelectionRange(place, place + 1);
  const lineHeight = parseFloat(getComputedStyle(editor).lineHeight);
  editor.scrollTop = line * lineHeight - editor.clientHeight / 2;
}

/** @type {NodeListOf<HTMLElement>} */
const arrows = document.querySelectorAll("[data-insert]");
for (const button of arrows) {
  button.addEventListener("click", () => {
    editor.focus();
    // Unlike setRangeText, this can be undone.
    document.execCommand("insertText", false, button.dataset.insert);
  });
}

for (const event of ["input", "keyup", "click"]) editor.addEventListener(event, showCaret);
if (editor.dataset.line) goTo(Number(editor.dataset.line), Number(editor.dataset.column));
showCaret();
