// Places the popovers, and lets the keyboard work the menus.

/** Makes each popover open under its button, and sets up those that are menus. */
export function setUpPopovers() {
  for (const button of document.querySelectorAll("button")) {
    const popover = button.popoverTargetElement;
    if (!(popover instanceof HTMLElement)) continue;
    popover.addEventListener("beforetoggle", () => {
      const { left, bottom } = button.getBoundingClientRect();
      popover.style.left = `clamp(4px, ${left}px, 100vw - 304px)`;
      popover.style.top = `${bottom + 4}px`;
    });
    if (popover.matches("menu")) setUpMenu(button, popover);
  }
}

/** @param {HTMLButtonElement} button @param {HTMLElement} menu */
function setUpMenu(button, menu) {
  const items = [...menu.querySelectorAll("button")];
  button.ariaHasPopup = "menu";
  menu.role = "menu";
  for (const item of items) item.role = "menuitem";

  /** @param {KeyboardEvent} event */
  function moveFocus(event) {
    const { key } = event;
    if (!["ArrowDown", "ArrowUp", "Home", "End"].includes(key)) return;
    event.preventDefault();
    // Opening a menu enables and disables its items, so it comes first.
    menu.togglePopover(true);
    const enabled = items.filter(({ disabled }) => !disabled);
    const index = enabled.findIndex((item) => item === document.activeElement);
    if (key === "ArrowDown") enabled[(index + 1) % enabled.length].focus();
    else if (key === "ArrowUp") enabled.at(Math.max(index, 0) - 1)?.focus();
    else enabled.at(key === "Home" ? 0 : -1)?.focus();
  }
  button.onkeydown = moveFocus;
  menu.onkeydown = moveFocus;
  // The menu closes before the item's action runs, so that the action can move the focus.
  menu.addEventListener("click", () => menu.hidePopover(), { capture: true });
  menu.addEventListener("focusout", ({ relatedTarget }) => {
    const isLeft = relatedTarget instanceof Node && relatedTarget !== button && !menu.contains(relatedTarget);
    if (isLeft) menu.togglePopover(false);
  });
}
