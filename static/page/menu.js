/** The chapter menu is a plain fold, which would otherwise stay open over the text. */

export function closeMenus() {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.removeAttribute("open");
}

export function dismissMenus() {
  document.addEventListener("click", (event) => {
    if (!(/** @type {Element} */ (event.target).closest(".menu summary"))) closeMenus();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    /** @type {HTMLElement | null} */ (document.querySelector(".menu[open] summary"))?.focus();
    closeMenus();
  });
}
