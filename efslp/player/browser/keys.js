// Space and the arrow keys work anywhere on the page, unless another control needs them.

function listenForKeys(root, actions, signal) {
  // A button that was clicked keeps the focus, but only one reached by Tab should keep the keys.
  let tabbed = false;
  document.addEventListener("pointerdown", () => (tabbed = false), { capture: true, signal });

  const onKey = (event) => {
    tabbed ||= event.key === "Tab";
    const action = actions[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey || !root.offsetWidth) return;
    const target = event.composedPath()[0];
    const typing = target.matches(
      "input:not([type=range], [aria-expanded=false]), textarea, select",
    );
    const inWidget = target.closest(
      "[role=dialog], [role=listbox], [role=menu], [data-testid=stSlider], [data-testid=stDataFrame]",
    );
    const focused =
      tabbed && target !== root && target.matches("a, button, input, summary, [role]");
    if (typing || inWidget || focused) return;
    event.preventDefault();
    event.stopPropagation();
    root.focus({ preventScroll: true });
    action();
  };
  document.addEventListener("keydown", onKey, { capture: true, signal });
}
