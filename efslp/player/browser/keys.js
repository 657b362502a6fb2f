// Space and the arrow keys work anywhere on the page, unless another control needs them.

const TEXT =
  "textarea, input:not([type=range], [type=number], [type=checkbox], [aria-expanded=false])";
const NUMBER = "input[type=number]";
const WIDGET = "[role=dialog], [role=listbox], [role=menu], [data-testid=stDataFrame]";
const SLIDER = "[data-testid=stSlider]";

export function listenForKeys(root, actions, signal) {
  // A control keeps the focus after it is used. It keeps the keys only if it was reached by Tab,
  // or while a number is being typed into it.
  let [tabbed, typing] = [false, false];
  const targetOf = (event) => event.composedPath()[0];
  const listen = (type, handle) =>
    document.addEventListener(type, handle, { capture: true, signal });

  listen("pointerdown", (event) => ([tabbed, typing] = [false, targetOf(event).matches(NUMBER)]));
  listen("input", (event) => (typing = targetOf(event).matches(NUMBER)));
  listen("keydown", (event) => {
    const [target, action] = [targetOf(event), actions[event.key]];
    if (event.key === "Tab") tabbed = true;
    if (event.key === "Enter" && target.matches(NUMBER)) tabbed = typing = false;
    if (!action || event.altKey || event.ctrlKey || event.metaKey || !root.offsetWidth) return;
    if (target.matches(TEXT) || target.closest(WIDGET)) return;
    if (target.matches(NUMBER) || target.closest(SLIDER)) {
      if (event.key !== " " && (tabbed || typing || target.closest(SLIDER))) return;
    } else if (
      tabbed &&
      target !== root &&
      target.matches("a, button, input, select, summary, [role]")
    ) {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
    root.focus({ preventScroll: true });
    action();
  });
}
