// Shows where the caret is, types the arrows, and goes to the fault that the server found.

const editor = document.getElementById("text");
const caret = document.getElementById("caret");

function showCaret() {
  const lines = editor.value.slice(0, editor.selectionStart).split("\n");
  caret.value = caret.dataset.pattern
    .replace("{line}", lines.length)
    .replace("{column}", [...lines.at(-1)].length + 1);
}

function goTo(line, column) {
  const lines = editor.value.split("\n").slice(0, line);
  // The server counts characters, and a string here counts UTF-16 units.
  lines.push([...lines.pop()].slice(0, column - 1).join(""));
  const place = lines.join("\n").length;
  editor.focus({ preventScroll: true });
  editor.setSelectionRange(place, place + 1);
  const lineHeight = parseFloat(getComputedStyle(editor).lineHeight);
  editor.scrollTop = line * lineHeight - editor.clientHeight / 2;
}

for (const button of document.querySelectorAll("[data-insert]")) {
  button.addEventListener("click", () => {
    editor.focus();
    // Unlike setRangeText, this can be undone.
    document.execCommand("insertText", false, button.dataset.insert);
  });
}

for (const event of ["input", "keyup", "click"]) editor.addEventListener(event, showCaret);
if (editor.dataset.line) goTo(Number(editor.dataset.line), Number(editor.dataset.column));
showCaret();
